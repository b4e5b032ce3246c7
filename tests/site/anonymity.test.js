import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, PASSWORD, sample, useSite } from "../support/site.js";

let board, admin;
const site = useSite({ config: { "accounts.badge_members": 3 } }, async () => {
  for (const domain of ["acme.example", "acme.test"])
    await site.command("domain", "add", domain, "--company", "Acme");
  [board, admin] = await Promise.all([site.board(), site.staff("admin")]);
});

const comeDue = () => site.sql("UPDATE pending_posts SET due_at = now()");

test("a delayed post is its author's alone, and takes its number and time when published", async () => {
  const [author, other] = await Promise.all([site.member(), site.member()]);
  const opened = await other.write(`/${board}/`, "opening");
  assert.match(
    (
      await author.post(opened.path, {
        text: ">>1 NOT YET",
        delay: "hour",
        file: sample("grey.png"),
      })
    ).expect(303).location,
    /^\/account\/posts/,
  );
  assert.match((await author.get("/account/posts")).text, /NOT YET/);
  const name = await site.sql(
    "SELECT name || '.' || extension FROM files WHERE pending_id IS NOT NULL",
  );
  for (const path of [
    opened.path,
    "/account/posts",
    "/mod",
    `/mod/thread?post=${opened.ref}`,
    "/search?q=yet",
  ])
    assert.doesNotMatch((await admin.fresh(path)).text, /NOT YET/);
  for (const path of [`/_media/${board}/${name}`, `/mod/file/${name}`])
    (await admin.get(path)).expect(404);
  assert.deepEqual((await other.read(opened)).replies, []);
  assert.equal((await other.write(opened.path, "meanwhile")).post, 2);

  await site.sql("UPDATE pending_posts SET due_at = now() - interval '3 hours'");
  const post = await eventually(() => other.read({ ...opened, post: 3 }));
  assert.ok(Date.now() - Date.parse(post.time) < 120000);
  await eventually(async () => (await site.visitor.get(post.files[0].url)).status === 200);
});

test("delays are spread over the window that the author picks", async () => {
  const author = await site.member();
  for (const [delay, window] of [
    ["hour", 3600],
    ["day", 86400],
  ]) {
    await site.sql("DELETE FROM pending_posts");
    for (let i = 0; i < 40; i++)
      (await author.post(`/${board}/`, { text: `${delay} ${i}`, delay })).expect(303);
    const waits = (await site.sql("SELECT extract(epoch FROM due_at - now()) FROM pending_posts"))
      .split("\n")
      .map(Number);
    assert.ok(
      Math.min(...waits) > 0 &&
        Math.min(...waits) < window / 2 &&
        Math.max(...waits) > window / 2 &&
        Math.max(...waits) <= window,
    );
  }
  await site.sql("DELETE FROM pending_posts");
});

test("an author withdraws a delayed post, and keeps the text of one that finds its thread gone", async () => {
  const [author, other] = await Promise.all([site.member(), site.member()]);
  const opened = await other.write(`/${board}/`, "short-lived");
  await author.post(opened.path, { text: "SECOND THOUGHTS", delay: "day" });
  const id = (await author.get("/account/posts")).find(/name="id" value="(\d+)"/);
  (await other.post("/account/posts", { act: "withdraw", id })).expect(409);
  (await author.post("/account/posts", { act: "withdraw", id })).expect(303);
  assert.doesNotMatch(await site.dump(), /SECOND THOUGHTS/);

  await author.post(opened.path, { text: "TOO LATE", delay: "day" });
  await site.command("post", "delete", opened.ref);
  await comeDue();
  await eventually(async () =>
    /its thread is gone.*TOO LATE/s.test((await author.get("/account/posts")).text),
  );
});

test("pages, JSON and the database give times to the minute", async () => {
  // In the minute of a new board, dates count on from the second at which it was made.
  await site.sql("UPDATE site SET pages_since = pages_since - 120");
  const written = await (await site.member()).write(`/${board}/`, "when?");
  assert.match((await admin.read(written)).time, /^\d{4}-\d\d-\d\dT\d\d:\d\dZ$/);
  assert.doesNotMatch((await site.visitor.fresh(written.path)).text, /\d\d:\d\d:\d\d/);
  assert.equal(await site.sql("SELECT max(extract(second FROM created_at))::int FROM posts"), "0");
  const { headers } = await eventually(async () => {
    const reply = await site.visitor.get(written.path);
    return reply.headers["last-modified"] && reply;
  });
  assert.match(headers["last-modified"], /:00 GMT$/);
});

test("invisible marks and tracking parameters reach neither the page nor the stored source", async () => {
  const marked =
    "pay\u200b\u2060roll\u{e0041} https://example.org/a?id=7&utm_source=MARK&fbclid=MARK";
  const written = await admin.write(`/${board}/`, {
    title: marked,
    text: marked,
    poll: `${marked}\nno`,
  });
  const clean = "payroll https://example.org/a?id=7";
  assert.equal(
    await site.sql(
      `SELECT source, title, options[1] FROM posts p JOIN threads t ON t.id = p.thread_id JOIN polls USING (thread_id) WHERE t.number = ${written.thread}`,
    ),
    [clean, clean, clean].join("|"),
  );
  assert.doesNotMatch((await admin.fresh(written.path)).text, /MARK|\u200b/);
});

test("a badge needs a company with enough proven members, and shows only when asked for", async () => {
  const author = await site.colleague("one@acme.example");
  await site.colleague("two@acme.test");
  await site.colleague("two@acme.test");
  assert.equal(
    (await author.post(`/${board}/`, { text: "kept", badge: "1" })).expect(
      403,
      /3 verified members/,
    ).typed,
    "kept",
  );
  await site.colleague("three@acme.test");
  assert.equal(
    (await author.read(await author.write(`/${board}/`, { text: "with", badge: "1" }))).badge,
    "Acme",
  );
  assert.equal((await author.read(await author.write(`/${board}/`, "without"))).badge, null);
  (await admin.post(`/${board}/`, { text: "invited", badge: "1" })).expect(
    403,
    /need a verified work address/,
  );
});

test("only the opener gets the OP mark, and only when asking for it", async () => {
  const opener = await site.member();
  const { path } = await opener.write(`/${board}/`, "opening");
  assert.equal((await opener.read(await opener.write(path, { text: "marked", op: "1" }))).op, true);
  assert.equal((await opener.read(await opener.write(path, "unmarked"))).op, false);
  (await admin.post(path, { text: "pretending", op: "1" })).expect(
    403,
    /whoever started the thread/,
  );
});

test("poster ids hold for one thread, and differ across threads", async () => {
  const settings = {
    name: "ids",
    title: "Ids",
    access: "public",
    max_threads: 9,
    bump_limit: 9,
    post_limit: 9,
    poster_ids: "1",
  };
  (await admin.post("/admin/board", settings)).expect(303);
  const author = await site.member();
  const idOf = async (client, path, fields) =>
    (await client.read(await client.write(path, fields))).poster_id;
  const first = await idOf(author, "/ids/", "one");
  assert.match(first, /^\w{6}$/);
  assert.equal(await idOf(author, "/ids/1", "again"), first);
  assert.notEqual(await idOf(admin, "/ids/1", "someone else"), first);
  assert.notEqual(await idOf(author, "/ids/", "two"), first);
  assert.equal(await idOf(admin, "/ids/1", { text: "as staff", staff: "1" }), null);
  assert.equal(await idOf(author, `/${board}/`, "no ids here"), null);
});

test("a visitor from a company's network is warned on the way in and before a first post", async () => {
  const id = await site.sql("SELECT id FROM companies");
  const change = (networks) =>
    admin.post("/admin/companies", { act: "change_company", id, name: "Acme", networks });
  assert.match(
    (await change("127.8.0.0/16\nnonsense")).expect(400, /“nonsense”/).text,
    /127\.8\.0\.0\/16\nnonsense/,
  );
  (await change(" 127.8.0.9/16,\r\n2001:DB8::/32 ")).expect(303);

  const inside = site.client({ address: "127.8.200.77" });
  for (const path of ["/signup", "/login", "/invite", "/recover"]) {
    assert.match((await inside.get(path)).error, /company’s network/);
    assert.equal((await site.client({ address: "127.9.0.1" }).get(path)).error, undefined);
  }
  assert.match(
    (await inside.post("/signup", { email: "four@acme.example" })).expect(200).error,
    /company’s network/,
  );
  (
    await inside.post("/signup/confirm", {
      email: "four@acme.example",
      code: await site.code("four@acme.example"),
      password: PASSWORD,
    })
  ).expect(200);
  const warning = (await inside.post(`/${board}/`, { text: "from my desk" })).expect(
    409,
    /company’s network/,
  );
  assert.equal(warning.typed, "from my desk");
  await inside.write(`/${board}/`, {
    text: "from my desk",
    warned: warning.find(/name="warned" value="(.*?)"/),
  });
  await inside.write(`/${board}/`, "no second warning");
  assert.doesNotMatch(await site.dump(), /127\.8\.200/);
});

test("a delayed post that is sent again with other options is a second one, and both outwait a read-only board", async () => {
  const [author, own] = await Promise.all([site.member(), site.board()]);
  await site.sql("DELETE FROM pending_posts");
  for (const op of ["1", "1", ""])
    (await author.post(`/${own}/`, { text: "patient", delay: "day", op })).expect(303);
  await admin.post("/mod/boards", { board: own, read_only: "1" });
  await comeDue();
  await eventually(
    async () =>
      (await site.sql(
        "SELECT count(*) FROM pending_posts WHERE due_at > now() AND failure IS NULL",
      )) === "2",
  );
  await admin.post("/mod/boards", { board: own });
  await comeDue();
  await eventually(async () => (await site.visitor.fresh(`/${own}/2`)).status === 200);
});
