// What the operator can reveal of an author, and the keys and records behind it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { test } from "node:test";

import { eventually, PASSWORD, useSite, within } from "../support/site.js";

let board, admin;
const site = useSite({}, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  [board, admin] = await Promise.all([site.board(), site.staff("admin")]);
});

const disclose = ({ ref }) => site.command("disclose", ref, ...site.order("court order 12/26"));
const cases = async () =>
  Number((await site.visitor.get("/transparency")).find(/id="total">(\d+)/));

test("an address is disclosed only with a reason and the key, and each case is counted", async () => {
  const written = await (
    await site.colleague("whistle@acme.example")
  ).write(`/${board}/`, "a leak");
  assert.notEqual((await site.attempt("disclose", written.ref)).status, 0);
  assert.match(
    (await site.attempt("disclose", written.ref, ...site.order(" "))).stderr,
    /Reason.*missing/,
  );
  fs.renameSync(site.file("keys.toml"), site.file("keys.away"));
  const [keyless, migration] = [
    await site.attempt("disclose", written.ref, ...site.order()),
    await site.attempt("migrate"),
  ];
  fs.renameSync(site.file("keys.away"), site.file("keys.toml"));
  assert.deepEqual([keyless.status, keyless.stdout, migration.status], [1, "", 1]);
  for (const key of [[], ["--key", site.file("keys.toml")]]) {
    const { stdout, stderr } = await site.attempt("disclose", written.ref, "--reason", "x", ...key);
    assert.equal(stdout, "");
    assert.match(stderr, /--key is required|no disclosure key of this site/);
  }
  assert.equal(await cases(), 0);

  assert.equal(await disclose(written), "whistle@acme.example");
  assert.equal(await cases(), 1);
  assert.equal(
    await site.sql("SELECT post, reason FROM disclosures"),
    `${written.ref}|court order 12/26`,
  );
  assert.doesNotMatch((await site.visitor.get("/transparency")).text, /court order/);
});

test("nothing can be disclosed of an erased link or an invited author", async () => {
  const author = await site.colleague("erased@acme.example");
  const written = await author.write(`/${board}/`, "unlinked");
  await author.post("/account/posts", { act: "unlink", post: written.ref });
  assert.equal(await disclose(written), "");
  assert.equal(await disclose(await admin.write(`/${board}/`, "invited")), "");
});

test("a key rotation can be interrupted, and the site goes on meanwhile", async () => {
  const author = await site.colleague("rotated@acme.example");
  const written = await author.write(`/${board}/`, "before the rotation");
  await site.sql(
    "INSERT INTO mailboxes (id, lookup, domain, key_id, sealed) SELECT n, n, 'x', key_id, sealed FROM (SELECT * FROM mailboxes LIMIT 1) m, generate_series(1, 600) n",
  );
  const counts = () => site.sql("SELECT key_id, count(*) > 0 FROM mailboxes GROUP BY 1 ORDER BY 1");
  await site.whileLocked("SELECT FROM mailboxes WHERE id = 500 FOR UPDATE", async () => {
    const rotation = spawn(site.file("breakroom"), ["key", "rotate"]);
    await eventually(async () => (await counts()) === "1|t\n2|t");
    rotation.kill("SIGKILL");
    await once(rotation, "exit");
  });

  const newcomer = await (
    await site.colleague("meanwhile@acme.example")
  ).write(`/${board}/`, "during the rotation");
  assert.equal(await disclose(written), "rotated@acme.example");
  assert.match(await site.command("key", "rotate"), /under key 2/);
  assert.equal(await counts(), "2|t");
  assert.deepEqual(
    [await disclose(written), await disclose(newcomer)],
    ["rotated@acme.example", "meanwhile@acme.example"],
  );
  (await author.get("/account")).expect(200);
  (await site.client().post("/login", { login: author.login, password: PASSWORD })).expect(303);
});

test("what the law obliges the operator to keep is said, kept sealed, and then erased", async () => {
  assert.doesNotMatch((await site.visitor.fresh("/privacy")).text, /law obliges/);
  await site.configure({
    "retention.client_days": 30,
    "retention.address_days": 60,
    "retention.authorship_days": 50,
  });
  const author = await site.colleague("kept@acme.example", {
    address: "127.66.0.1",
    headers: { "user-agent": "KeptBrowser" },
  });
  const written = await author.write(`/${board}/`, "under retention");
  for (const path of ["/privacy", "/account"])
    for (const days of [30, 50, 60])
      assert.match((await author.fresh(path)).text, new RegExp(`law obliges[^.]* ${days} days`));
  assert.match((await author.get("/account/posts")).text, /law obliges[^.]* 50 days/);
  (await author.post("/account/delete", { password: PASSWORD, with_posts: "1" })).expect(303);
  await site.command("job", "housekeeping");
  assert.equal(await disclose(written), "kept@acme.example\n127.66.0.1 KeptBrowser");
  assert.doesNotMatch(await site.dump(), /kept@|127\.66|KeptBrowser/);

  await site.sql("UPDATE kept_clients SET expires_at = expires_at - interval '31 days'");
  await site.command("job", "housekeeping");
  assert.equal(await disclose(written), "kept@acme.example");
});

test("no IP address is kept behind a post that was never published", async () => {
  await site.configure({ "retention.client_days": 1 });
  await admin.post("/admin/filters", { pattern: "doubtful", verdict: "hold" });
  await admin.post(`/${board}/`, { text: "doubtful" });
  const kept = () => site.sql("SELECT count(*), count(client) FROM pending_posts");
  assert.equal(await kept(), "1|1");
  (
    await admin.post("/mod/held", {
      act: "reject",
      id: await site.sql("SELECT id FROM pending_posts"),
    })
  ).expect(303);
  assert.equal(await kept(), "1|0");
});

test("a bar shuts a mailbox out at once, shows no address, and is counted", async () => {
  const members = await site.board("--members");
  const author = await site.colleague("again@acme.example");
  const { ref } = await author.write(`/${board}/`, "back again");
  await eventually(async () => (await author.get(`/${members}/`)).status === 200);
  const before = await cases();
  assert.match(
    await site.command("bar", ref, ...site.order()),
    /^The mailbox is barred until [\d-]+\.$/,
  );
  assert.equal(await cases(), before + 1);
  await within(3, async () => (await author.get(`/${members}/`)).status === 404);
  const logIn = () => site.client().post("/login", { login: author.login, password: PASSWORD });
  assert.match((await logIn()).expect(403).text, /has barred this address/);
  await assert.rejects(site.colleague(author.login), /has barred this address/);

  await site.command("bar", ref, ...site.order(), "--lift");
  (await logIn()).expect(303);
  const invited = await admin.write(`/${board}/`, "by invite");
  assert.match((await site.attempt("bar", invited.ref, ...site.order())).stderr, /no mailbox/);
});

test("a new disclosure key serves new posts, and one file holds both however it was saved", async () => {
  const author = await site.colleague("both@acme.example");
  const older = await author.write(`/${board}/`, "under the old key");
  await site.command("key", "disclosure", site.file("newer.key"));
  assert.match((await site.attempt("key", "disclosure", site.file("newer.key"))).stderr, /exists/);
  const newer = await author.write(`/${board}/`, "under the new key");
  assert.match((await site.attempt("disclose", newer.ref, ...site.order())).stderr, /another of/);

  const both = ["disclosure.key", "newer.key"]
    .map((name) => fs.readFileSync(site.file(name)))
    .join("");
  const wrapped = both.replace(/.{40}/g, "$&\r\n  ");
  for (const bytes of [
    both,
    wrapped,
    both.toUpperCase(),
    Buffer.from(`\ufeff${both}`, "utf16le"),
  ]) {
    fs.writeFileSync(site.file("disclosure.key"), bytes);
    for (const post of [older, newer]) assert.match(await disclose(post), /^both@acme.example$/m);
  }
});
