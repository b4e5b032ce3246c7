// The admins' pages and commands: invites, lists of domains, boards, the notice and the counts.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { formOn, secretsOn, submit } from "../support/forms.js";
import { eventually, PASSWORD, useSite } from "../support/site.js";

let admin, ann;
const site = useSite({}, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  await site.command("board", "add", "acme", "--title", "Acme", "--domain", "acme.example");
  await site.command("board", "add", "b", "--title", "Talk");
  [admin, ann] = await Promise.all([site.staff("admin"), site.colleague("ann@acme.example")]);
});

const password = PASSWORD;
const landing = async (reply) => (await admin.get(reply.expect(303).location)).text;
const upload = (text) =>
  submit(admin, "/admin/companies", "/admin/import", {
    file: { name: "list.csv", bytes: Buffer.from(text) },
  });
// A Buffer makes it a multipart form, as the page's is.
const press = (page, act, typed) =>
  admin.post("/admin/import", {
    ...formOn(page, "/admin/import"),
    ...typed,
    act: Buffer.from(act),
  });

test("invites by page, command and API open a company's board, whose log has only their day", async () => {
  const marker = 'name="for_company"';
  const codes = [
    ...secretsOn(
      await submit(ann, "/account", "/account/invites", { company: "acme.example" }),
    ).slice(0, 1),
    ...secretsOn(
      await submit(admin, "/admin/invites", "/admin/invites", { company: "acme" }, marker),
    ).slice(0, 1),
    await site.command("invite", "new", "--company", "Acme", "--uses", 5),
    (await ann.postJson("/api/v1/invites", { company: "Acme" })).expect(201).json.code,
  ];
  for (const invite of codes) {
    const guest = site.client();
    (await guest.post("/invite", { invite, password })).expect(200);
    (await guest.get("/acme/")).expect(200);
    assert.match((await guest.get("/account")).text, /boards of Acme for 365 more days/);
  }
  const log = (await ann.get("/acme/log")).find(/id="invites">(.*?)<\/ul>/);
  assert.match(log, /\d-\d\d<\/span> Admins invited up to 6 people.*Members invited 2 people/);
  assert.doesNotMatch(log, /\d:\d/);
  assert.doesNotMatch((await ann.get("/b/log")).text, /invited/);
  (await submit(admin, "/admin/invites", "/admin/invites", {}, marker)).expect(400, /Company/);
  (await ann.postJson("/api/v1/invites", { company: "Acme", uses: 9 })).expect(403);
});

test("a member who opens a company's invite link is led to use it with their account", async () => {
  const made = await admin.post("/admin/invites", { company: "Acme", count: 1, uses: 1 });
  assert.match(made.text, /can read the company’s boards/);
  const guest = await site.browser();
  const page = await guest.get(`/invite?code=${secretsOn(made)[0]}`);
  const form = page.find(/href="(\/account\?invite=.*?)"/);
  (await submit(guest, form, "/account/company", { password })).expect(303);
  await guest.write("/acme/", "In at last");
});

test("an admin revokes a member's leaked invite by its code or link", async () => {
  const { code } = (await ann.postJson("/api/v1/invites", {})).json;
  const revoke = (typed) =>
    submit(
      admin,
      "/admin/invites",
      "/admin/invites",
      { act: "revoke_code", code: typed },
      '"code"',
    );
  (await revoke("aaaa-bbbb")).expect(400, /No invite has that code/);
  assert.match(
    await landing(await revoke(`Join us: ${site.url}/invite?code=${code} today`)),
    /is revoked/,
  );
  (await site.client().post("/invite", { invite: code, password })).expect(400);
  assert.match(await landing(await revoke(`/invite?code=${code}&next=/b/`)), /already stopped/);
  assert.match(await site.command("invite", "revoke", ` ${code.toUpperCase()}`), /already stopped/);
});

test("an import asks for the columns, shows its plan, and does only what it showed", async () => {
  const asked = await upload("Kunde;Domain;Land\nBeta;beta.example;DE\nAcme AG;acme.example;CH\n");
  asked.expect(400, /companies’ names.*1 “Kunde” \(Beta\), 3 “Land” \(DE\)/);
  const wrong = (await press(asked, "show", { company_column: 3 })).expect(200);
  const shown = (await press(wrong, "import", { company_column: 1 })).expect(400, /Nothing was/);
  assert.match(shown.text, /acme\.example<\/td><td><bdi>Acme AG<\/bdi>.*moves from <bdi>Acme</);
  assert.doesNotMatch(await site.command("domain", "list"), /beta/);
  assert.match(await landing(await press(shown, "import")), /1 added, 0 already listed, 1 moved/);
  assert.match((await ann.get("/account")).expect(200).text, /Acme AG/);

  const typed = { act: "move_domain", moved: "ACME.example", to: "Acme" };
  const moved = await submit(admin, "/admin/companies", "/admin/companies", typed, '"moved"');
  assert.match(await landing(moved), /acme\.example now belongs to Acme\./);
});

test("a list of nearly the largest size needs no second upload", async () => {
  const shown = await upload(`${`# ${"x".repeat(9999)}\n`.repeat(400)}large.example,Large\n`);
  assert.match(await landing(await press(shown.expect(200), "import")), /1 added/);
});

test("the command refuses a column in doubt, and its flags settle it", async () => {
  fs.writeFileSync(
    site.file("list.csv"),
    "Kunde;Domain\nGamma;gamma.example\nGamma;large.example\n",
  );
  const run = (...flags) => site.attempt("domain", "import", site.file("list.csv"), ...flags);
  assert.match((await run()).stderr, /Line 1: .*“Kunde”.*--company-column/);
  const flags = ["--company-column", "kunde"];
  assert.match((await run(...flags)).stderr, /listed for Large already.*--move/);
  assert.match(
    (await run(...flags, "--dry-run")).stdout,
    /^move\tlarge.example\tGamma\tfrom Large$/m,
  );
  assert.match((await run(...flags, "--move")).stdout, /^1 added, 0 already listed, 1 moved$/m);
});

test("a new board needs its audience chosen, and an unlisted domain is pointed out", async () => {
  const add = (typed) =>
    submit(admin, "/admin/board", "/admin/board", { name: "typo", title: "Typo", ...typed });
  (await add({})).expect(400, /Who reads it/);
  const page = await landing(
    await add({ access: "domains", domains: "acme.example acme.exmaple" }),
  );
  assert.deepEqual(page.match(/[\w.]+(?=<\/b>: this domain is not listed)/g), ["acme.exmaple"]);
});

test("a notice comes to every kind of page and expires, with no wrong 304", async () => {
  const { path } = await ann.write("/b/", "Hello");
  const paths = ["/", "/b/", path, "/about", "/login"];
  const noticeOn = (page) => page.find(/id="site-notice"[^>]*>(.*?)</);
  const becomes = async (change, notice) => {
    const old = await eventually(async () => {
      const { headers } = await site.visitor.get(path);
      return headers["last-modified"] && headers;
    });
    await change();
    for (const page of paths)
      await eventually(async () => noticeOn(await site.visitor.get(page)) === notice);
    (await site.visitor.get(path, { "if-modified-since": old["last-modified"] })).expect(200);
    (await site.visitor.get(path, { "if-none-match": old.etag })).expect(200);
    assert.equal(noticeOn(await ann.fresh("/acme/")), notice);
    assert.equal((await site.visitor.get("/api/v1/boards")).json.notice, notice ?? "");
  };
  const text = "Down <at> 5";
  await becomes(() => submit(admin, "/admin/notice", "/admin/notice", { text }), text);
  await becomes(() => site.sql("UPDATE site SET notice_until = now()"), undefined);
});

test("the counts name a board whose reports nobody sees, and its moderator's feed has no content", async () => {
  const { ref } = await ann.write("/acme/", "SECRET");
  await ann.post("/report", { post: ref, reason: "spam", note: "SECRET" });
  await site.sql("UPDATE reports SET made_on = made_on - 3");
  const page = (await admin.get("/admin/counts")).expect(200);
  assert.match(page.find(/id="oldest">(.*?)</), /3 days ago/);
  assert.match(page.text, /1 post on “Acme” waits for a moderator, and that board has none/);
  assert.deepEqual(page.findAll(/<title>[\d-]+: (\d+)</g).slice(1), ["5", "5"]);
  const siteWide = await site.staff("moderator");
  assert.doesNotMatch((await siteWide.get("/mod")).text, /acme|has none/i);
  const alerts = secretsOn(await submit(admin, "/mod/feed", "/mod/feed", { act: "renew" }))[0];
  assert.match((await site.visitor.get(new URL(alerts).pathname)).text, /<entry>/);

  const moderator = await site.staff("moderator", "--board", "acme");
  const stale = await admin.post("/admin/seats", { ...formOn(page, "/admin/seats"), act: "take" });
  assert.match((await admin.get(stale.expect(303).location)).text, /has a moderator now/);
  (await admin.get("/acme/")).expect(404);
  assert.doesNotMatch((await admin.get("/admin/counts")).text, /has none/);
  const change = (act) => submit(moderator, "/mod/feed", "/mod/feed", { act });
  const address = new URL(secretsOn(await change("renew"))[0]).pathname;
  const feed = (await site.visitor.get(address)).expect(200);
  assert.match(feed.text, /<entry>/);
  assert.doesNotMatch(feed.text, /SECRET|acme|spam/i);
  assert.equal(feed.headers["cache-control"], "private, no-store");
  await moderator.post("/mod/post", { act: "keep", post: ref });
  assert.doesNotMatch((await site.visitor.get(address)).text, /<entry>/);
  const asked = (await change("revoke")).expect(200);
  (await site.visitor.get(address)).expect(200);
  await moderator.post("/mod/feed", formOn(asked, "/mod/feed"));
  (await site.visitor.get(address)).expect(404);
});

test("an admin's contact shows as text to anyone, satisfies doctor, and can be removed", async () => {
  const save = (contact) => submit(admin, "/admin/setup", "/admin/setup/contact", { contact });
  const shown = async () => (await site.visitor.get("/contacts")).text;
  (await save("x".repeat(301))).expect(400, /limit is 300/);
  await save("<b>us</b> at https://chat.example/us");
  await eventually(async () =>
    /&lt;b&gt;us.*href="https:\/\/chat\.example\/us"/.test(await shown()),
  );
  assert.match((await site.attempt("doctor")).stdout, /names a contact/);
  assert.doesNotMatch((await admin.get("/admin/history")).text, /chat\.example/);
  await save("");
  await eventually(async () => !(await shown()).includes("chat.example"));
});

test("`board add` says who can read what it made", async () => {
  const add = (name, ...flags) => site.command("board", "add", name, "--title", "New", ...flags);
  assert.match(await add("said1"), /Anyone on the internet can read it/);
  assert.match(await add("said2", "--members"), /Every member can read it/);
  assert.match(
    await add("said3", "--domain", "a.example", "--domain", "b.example"),
    /Only members at a\.example, b\.example and its moderators.*\nNobody reads its reports/,
  );
});

test("the site's folder gives its colours, and doctor looks for a contact in each language", async () => {
  const note = async () => (await site.attempt("doctor")).stdout.match(/^note +contacts: (.*)/m)[1];
  assert.match(await note(), /names no contact.*contacts\.txt$/);
  fs.mkdirSync(site.file("site"), { recursive: true });
  fs.writeFileSync(site.file("site/contacts.txt"), "Write to team@example.org.");
  fs.writeFileSync(site.file("site/contacts.ru.txt"), `2026-01-31: ${site.url}/takedown`);
  assert.match(await note(), /names no contact.* in \S+contacts\.ru\.txt$/);
  fs.writeFileSync(site.file("site/contacts.ru.txt"), "+7 (900) 000-00-00");
  assert.match(await note(), /names a contact/);

  fs.writeFileSync(site.file("site/colours.css"), "\ufeff:root { --brand: #639; }");
  await site.configure();
  assert.match((await site.visitor.get("/login")).text, /style\.css">.*href="\/_colours\.css"/);
  const sheet = (await site.visitor.get("/_colours.css")).expect(200);
  assert.match(sheet.headers["content-type"], /^text\/css/);
  assert.equal(sheet.text, ":root { --brand: #639; }");
  assert.doesNotMatch(
    (await site.visitor.get("/login", { cookie: "view=en.office" })).text,
    /_colours/,
  );
});

test("a list of domains is imported whole or not at all, by command or by page", async () => {
  fs.writeFileSync(
    site.file("list.csv"),
    '\ufeffCompany;Domain\r\nDelta;delta.example\r\n"Delta";DELTA.test\r\nGamma;not a domain\r\n',
  );
  assert.match(
    (await site.attempt("domain", "import", site.file("list.csv"))).stderr,
    /Line 4: “not a domain”/,
  );
  assert.doesNotMatch(await site.command("domain", "list"), /delta/);
  const file = {
    name: "list.txt",
    bytes: Buffer.from(
      "\ufeffDelta\tdelta.example\r\nDelta\tDELTA.test\r\nAcme\tacme.example\r\n",
      "utf16le",
    ),
  };
  assert.match(
    (await admin.post("/admin/import", { file })).expect(200).text,
    /2 added, 1 already listed/,
  );
  assert.match(
    await site.command("domain", "list"),
    /^delta\.example\t.*\tDelta\ndelta\.test\t.*\tDelta$/m,
  );
});

test("admins make batches of invites with an expiry, and revoke them", async () => {
  const make = async (fields) =>
    (await admin.post("/admin/invites", { act: "make", count: 1, uses: 1, ...fields }))
      .expect(200)
      .findAll(/class="secret">(.*?)</g);
  const redeems = async (invite) =>
    (await site.client().postJson("/api/v1/accounts", { invite, password: PASSWORD })).status ===
    200;
  const batch = await make({ batch: "conference", count: 3, uses: 2 });
  assert.equal(new Set(batch).size, 3);
  assert.deepEqual(
    [await redeems(batch[0]), await redeems(batch[0]), await redeems(batch[0])],
    [true, true, false],
  );
  (await admin.post("/admin/invites", { act: "revoke_batch", batch: "conference" })).expect(303);
  assert.equal(await redeems(batch[1]), false);

  const [expiring] = await make({ batch: "brief", uses: 5, days: 2 });
  await site.sql("UPDATE invites SET expires_on = expires_on - 2");
  assert.equal(await redeems(expiring), true);
  await site.sql("UPDATE invites SET expires_on = expires_on - 1");
  assert.equal(await redeems(expiring), false);

  const [single] = await make({ batch: "single" });
  const id = (await admin.get("/admin/invites")).find(
    /name="id" value="(\d+)"><input type="hidden" name="batch" value="single"/,
  );
  (await admin.post("/admin/invites", { act: "revoke", id })).expect(303);
  assert.equal(await redeems(single), false);
});
