// A refused form comes back whole, with its refusal beside it.
import assert from "node:assert/strict";
import { test } from "node:test";

import { fieldsOf, formOn, formsTo, submit } from "../support/forms.js";
import { PASSWORD, useSite } from "../support/site.js";

let board, admin, member, thread;
const site = useSite({}, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  [board, admin, member] = await Promise.all([site.board(), site.staff("admin"), site.member()]);
  thread = await member.write(`/${board}/`, { text: "Opening", poll: "Yes\nNo" });
  await admin.post("/admin/filters", { pattern: "suspect" });
  for (const text of ["suspect one", "suspect two"]) await member.post(thread.path, { text });
});

const password = "not the walrus in tweed";
const ODD = `"Ann" <b> & 'Bob'`;
const LONG = `${ODD}\n\n${"x".repeat(10_001)}`;
const BAN = { reason: ODD, days: "soon", everywhere: "1" };
const POST = { text: LONG, badge: "1", spoiler: "1", mute: "1", delay: "day" };

// Who sends it, its page, its action, what is typed, and what tells it from the page's others.
const refusals = () => [
  [member, `/${board}/`, `/${board}/`, { ...POST, title: ODD, poll: "a\nb" }],
  [member, thread.path, thread.path, { ...POST, sage: "1", op: "1" }],
  [admin, `/report?post=${thread.ref}`, "/report", { reason: "abuse", note: LONG }],
  [site.visitor, "/takedown", "/takedown", { post: ODD, note: LONG }],
  [site.visitor, "/signup", "/signup", { email: ODD }],
  [
    site.visitor,
    "/signup/confirm",
    "/signup/confirm",
    { email: "ann@acme.example", code: "1234 5678", password, temporary: "1" },
  ],
  [site.visitor, "/invite", "/invite", { invite: ODD, password, temporary: "1" }],
  [site.visitor, "/login?next=/all", "/login", { login: ODD, password, temporary: "1" }],
  [site.visitor, "/recover", "/recover", { code: ODD, password, without_totp: "1" }],
  [member, "/account", "/account/prove", { email: ODD }],
  [member, "/account", "/account/password", { password, new_password: password }],
  [member, "/account", "/account/recovery", { password }],
  [member, "/account", "/account/seat", { code: ODD }],
  [member, "/account", "/account/delete", { password, with_posts: "1" }],
  [member, "/account/totp", "/account/totp", { password }],
  [member, "/account/prove/confirm", "/account/prove/confirm", { email: ODD, code: "1", password }],
  [admin, "/mod", "/mod/held", { ...BAN, act: "ban" }, 'name="reason"'],
  [admin, `/mod/post?post=${thread.ref}`, "/mod/post", { ...BAN, act: "ban" }, 'name="days"'],
  [admin, `/mod/post?post=${thread.ref}`, "/mod/post", { name: ODD, act: "black_out" }, '"name"'],
  [admin, "/mod/boards", "/mod/boards", { read_only: "1", slow_seconds: "soon" }],
  [
    admin,
    "/admin/board",
    "/admin/board",
    { name: ODD, title: ODD, rules: "a\nb", access: "domains", domains: "a\nb", poster_ids: "1" },
  ],
  [admin, "/admin/companies", "/admin/companies", { domain: ODD, company: ODD, act: "add_domain" }],
  [
    admin,
    "/admin/companies?search=acme",
    "/admin/companies",
    { name: ODD, networks: "a\nb", act: "change_company" },
    'name="networks"',
  ],
  [admin, "/admin/companies", "/admin/import", { company: ODD }],
  [
    admin,
    "/admin/companies",
    "/admin/companies",
    { moved: ODD, to: ODD, act: "move_domain" },
    '"moved"',
  ],
  [
    admin,
    "/admin/invites",
    "/admin/invites",
    { company: ODD, batch: ODD, days: "8" },
    "for_company",
  ],
  [admin, "/admin/invites", "/admin/invites", { code: ODD, act: "revoke_code" }, '"code"'],
  [admin, `/admin/name?board=${board}`, "/admin/name", { name: ODD, act: "rename" }],
  [admin, "/admin/notice", "/admin/notice", { text: ODD, hours: "soon" }],
  [admin, "/admin/invites", "/admin/invites", { batch: ODD, count: "x", uses: "7", days: "" }],
  [
    admin,
    "/admin/filters",
    "/admin/filters",
    { pattern: ODD, kind: "link", verdict: "refuse", board },
  ],
  [admin, "/admin/seats", "/admin/seats", { label: ODD, role: "admin", board }],
];

const without = (fields, ...names) =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));

test("each refused form keeps every field but its passwords, with the refusal beside it", async (t) => {
  for (const [client, path, action, typed, marker = ""] of refusals()) {
    await t.test(`${action} ${typed.act ?? ""}`, async () => {
      const sent = { ...formOn(await client.get(path), action, marker), ...typed };
      const page = await client.post(action, sent);
      assert.ok(page.status >= 400 && page.status < 500 && page.error, `${page.status}`);
      assert.ok(!page.text.includes(password));
      const html = formsTo(page, action).find((form) => form.includes(marker));
      const unkept = ["once", "act", "password", "new_password"];
      assert.deepEqual(without(fieldsOf(html), ...unkept), without(sent, ...unkept));
      // It is in the form, or else no other form stands between them.
      const between = page.text.slice(page.text.indexOf('role="alert"'), page.text.indexOf(html));
      assert.ok(html.includes('role="alert"') || (between && !between.includes("</form>")));
    });
  }
});

test("a refused ban's reason is in no other held post's form", async () => {
  const page = await submit(admin, "/mod", "/mod/held", { ...BAN, act: "ban" }, 'name="reason"');
  const bans = formsTo(page, "/mod/held").filter((html) => html.includes('name="reason"'));
  assert.deepEqual(
    bans.map(fieldsOf).map(({ reason, days, everywhere }) => [reason, days, everywhere]),
    [Object.values(BAN), ["", "", undefined]],
  );
});

test("a refusal with no form of its own leads back to the page that it came from", async () => {
  const wayBack = (page) => page.find(/class="button main" href="(.*?)"/);
  const vote = await site.visitor.post(`${thread.path}/vote`, { option: 1 });
  assert.equal(wayBack(vote.expect(401)), thread.path);
  assert.equal(vote.find(/href="\/login\?next=(.*?)"/), thread.path);
  const fields = { label: "late", rules: "Be kind" };
  for (const [referer, back] of [
    [`${site.url}/admin/board?board=${board}`, `/admin/board?board=${board}`],
    [`${site.url}/account/delete`, undefined],
    ["https://intranet.example/admin/board", undefined],
  ]) {
    const page = (await site.visitor.post("/admin/board", fields, { referer })).expect(401);
    assert.equal(wayBack(page), back);
    assert.match(page.text, /Be kind/);
  }
});

test("a change of view on the page of several posts comes back to them", async () => {
  const post = [thread.ref, (await member.write(thread.path, "Reply")).ref];
  const browser = await site.browser();
  await site.command("role", "set", browser.login, "admin");
  const chosen = await browser.post("/mod/post", { act: "choose", post, back: "/mod#held" });
  const { location } = await browser.send("/view", formOn(chosen, "/view"));
  const page = await browser.get(location);
  assert.deepEqual(page.findAll(/data-post="(.*?)"/g), post);
  assert.equal(formOn(page, "/mod/post").back, "/mod#held");
});

test("each way in, and the account page, leads to the page for a mailed code", async () => {
  for (const path of ["/login", "/signup", "/invite", "/recover"])
    assert.match((await site.visitor.get(path)).text, /href="\/signup\/confirm"/, path);
  assert.match((await member.get("/account")).text, /href="\/account\/prove\/confirm"/);
});

test("a form that closes an account, changes a login or leaves posts says so first", async () => {
  for (const [client, path, warning] of [
    [member, "/signup", /You are signed in.*closes this account/],
    [member, "/signup/confirm", /You are signed in.*closes this account/],
    [site.visitor, "/signup/confirm", /that account is closed/],
    [member, "/account/prove/confirm", /becomes your login.*that account is closed/],
    [site.visitor, "/recover", /generated login and without its company/],
    [member, "/account", /Posts older than 90 days.* stay/],
  ])
    assert.match((await client.get(path)).text, warning, path);
  assert.doesNotMatch((await site.visitor.get("/signup")).text, /You are signed in/);
});

test("after a mistyped password, the retry still deletes the posts", async () => {
  const leaver = await site.member();
  const written = await leaver.write(thread.path, "Farewell");
  const path = "/account/delete";
  const page = await submit(leaver, "/account", path, { password, with_posts: "1" });
  (await leaver.post(path, { ...formOn(page, path), password: PASSWORD })).expect(303);
  assert.equal(await member.read(written), undefined);
});
