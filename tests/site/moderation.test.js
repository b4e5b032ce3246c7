import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { eventually, filesUnder, PASSWORD, sample, useSite, within } from "../support/site.js";

let author, members, moderator, admin;
const site = useSite({}, async () => {
  [moderator, admin, author, ...members] = await Promise.all([
    site.staff("moderator"),
    site.staff("admin"),
    ...[1, 2, 3, 4].map(() => site.member()),
  ]);
});

const act = async (name, post, fields) =>
  (await moderator.post("/mod/post", { act: name, post, ...fields })).expect(303);
const report = (member, { ref }, fields) =>
  member.post("/report", { post: ref, reason: "spam", ...fields });
const queue = async () =>
  (await moderator.get("/mod")).findAll(/form="chosen" name="post" value="(.*?)"/g);
const open = async (fields = "opening") => author.write(`/${await site.board()}/`, fields);
const housekeep = async (days) => {
  await site.sql(
    `UPDATE posts SET hidden_at = hidden_at - interval '${days} days' WHERE hidden IS NOT NULL; UPDATE files SET deleted_at = deleted_at - interval '${days} days' WHERE deleted_at IS NOT NULL`,
  );
  await site.command("job", "housekeeping");
};

test("the queue groups reports by post, shows it in context, and resolves it in one click", async () => {
  const opened = await open("THE OPENING");
  const [mild, naming] = [
    await author.write(opened.path, "THE ONE BEFORE"),
    await author.write(opened.path, "It was Jo Bloggs"),
  ];
  await report(members[0], mild);
  await report(members[0], naming);
  await report(members[0], naming, { reason: "private_person", note: "A NOTE" });
  await report(members[1], naming, { reason: "private_person" });
  assert.deepEqual(await queue(), [naming.ref, mild.ref]);
  assert.match(
    (await moderator.get("/mod")).text,
    /Names a private person ×2.*Jo Bloggs.*A NOTE.*THE OPENING.*THE ONE BEFORE/s,
  );
  await act("delete", naming.ref);
  await act("keep", mild.ref);
  assert.deepEqual(await queue(), []);
  assert.deepEqual([await author.read(naming), (await author.read(mild)).id], [undefined, 2]);
});

test("reports from three established members hide a post until staff look, and only once", async () => {
  const { path } = await open();
  const written = await author.write(path, { text: "disputed", file: sample("grey.png") });
  const [{ url }] = (await author.read(written)).files;
  await site.configure({ "limits.enabled": true, "limits.post_seconds": 0 });
  for (const member of members) (await report(member, written)).expect(200);
  assert.ok(await author.read(written), "new accounts hide nothing");
  await site.sql("DELETE FROM reports; UPDATE accounts SET created_on = created_on - 7");
  for (const member of [members[0], members[0], members[1]]) await report(member, written);
  assert.ok(await author.read(written));
  await report(members[2], written);
  await site.configure({ "limits.enabled": false });
  assert.equal(await author.read(written), undefined);
  (await site.visitor.get(url)).expect(404);
  (await moderator.get((await moderator.get("/mod")).find(/href="(\/mod\/file\/.*?)"/))).expect(
    200,
  );

  await act("keep", written.ref);
  for (const member of members) await report(member, written);
  assert.ok(await author.read(written));
  (await site.visitor.get(url)).expect(200);
  await act("keep", written.ref);
});

test("a post that reports hid stays in the queue when its reporters delete their accounts", async () => {
  const leavers = await Promise.all([1, 2, 3].map(() => site.member()));
  const opened = await open();
  for (const leaver of leavers) (await report(leaver, opened)).expect(200);
  for (const leaver of leavers)
    (await leaver.post("/account/delete", { password: PASSWORD })).expect(303);
  assert.deepEqual([await author.read(opened), await queue()], [undefined, [opened.ref]]);
  await act("keep", opened.ref);
  assert.deepEqual([(await author.read(opened)).id, await queue()], [1, []]);
});

test("false reporters can be muted", async () => {
  const [opened, liar] = await Promise.all([open(), site.member()]);
  await report(liar, opened);
  await act("keep_and_mute", opened.ref);
  assert.match(
    (await report(liar, opened, { note: "my note" })).expect(403, /muted/).text,
    /my note/,
  );
  assert.deepEqual(await queue(), []);
});

test("someone with no account asks for a takedown, and learns nothing of private boards", async () => {
  const [opened, inside] = [
    await open(),
    await author.write(`/${await site.board("--members")}/`, "inside"),
  ];
  const ask = (post) => site.visitor.post("/takedown", { post, note: "THAT IS ME" });
  assert.match((await ask(`${opened.board}/1/9`)).expect(400, /no such post/).text, /THAT IS ME/);
  const locations = [];
  for (const post of [
    ` ${site.url}${opened.path}#p1 `,
    inside.ref,
    `${inside.board}/1/9`,
    "missing/1/1",
  ])
    locations.push((await ask(post)).expect(303).location);
  assert.equal(new Set(locations).size, 1);
  assert.deepEqual(await queue(), [opened.ref, inside.ref]);
  await act("keep", [opened.ref, inside.ref]);
});

test("a deleted post leaves every page within three seconds, its bump is undone, and a restore brings both back", async () => {
  const first = await open();
  const { board } = first;
  await author.write(`/${board}/`, "second");
  const bump = await author.write(first.path, ">>2#1 DOOMED");
  const pages = [
    first.path,
    first.api,
    `/${board}/`,
    `/api/v1/boards/${board}`,
    "/all",
    `${first.path}/feed.atom`,
    `/${board}/2`,
    "/search?q=doomed",
  ];
  const shows = async (page) =>
    new RegExp(`DOOMED|/${board}/1#p2`).test((await site.visitor.get(page)).text);
  const order = async () =>
    (await site.visitor.get(`/api/v1/boards/${board}`)).json.threads.map(({ id }) => id).join();
  for (const page of pages) await within(3, () => shows(page));

  await act("delete", bump.ref);
  await Promise.all([
    ...pages.map((page) => within(3, async () => !(await shows(page)))),
    within(3, async () => (await order()) === "2,1"),
  ]);
  assert.match((await moderator.get("/mod/deleted")).text, /DOOMED/);
  await act("restore", bump.ref);
  await Promise.all([
    ...pages.map((page) => within(3, () => shows(page))),
    within(3, async () => (await order()) === "1,2"),
  ]);
});

test("a deleted thread or file can be restored for seven days, and a purged one never", async () => {
  const [thread, withFile, purged] = await Promise.all(
    ["RESTORABLE", "stays", "PURGEDTEXT"].map((text) => open({ text, file: sample("grey.png") })),
  );
  const [ofThread, ofPost, ofPurged] = await Promise.all(
    [thread, withFile, purged].map(async (post) => (await author.read(post)).files[0].url),
  );
  const onDisk = (url) =>
    filesUnder(site.file("media")).some((file) => file.endsWith(url.split("/").pop()));
  const remove = () => Promise.all([act("delete", thread.ref), act("delete_file", withFile.ref)]);
  await act("warn", purged.ref, { reason: "keeps a copy" });
  await author.get("/account");
  await Promise.all([remove(), act("purge", purged.ref)]);
  assert.deepEqual([(await author.read(withFile)).files, onDisk(ofPurged)], [[], false]);
  for (const url of [ofThread, ofPost]) (await site.visitor.get(url)).expect(404);
  (await moderator.post("/mod/post", { act: "restore", post: purged.ref })).expect(404);

  await housekeep(6);
  await Promise.all([act("restore", thread.ref), act("restore_file", withFile.ref)]);
  for (const url of [ofThread, ofPost]) (await site.visitor.get(url)).expect(200);
  await remove();
  await housekeep(8);
  assert.doesNotMatch(await site.dump(), /restorab|purgedtext/i);
  assert.deepEqual(
    [onDisk(ofThread), onDisk(ofPost), (await author.read(withFile)).html],
    [false, false, "stays"],
  );
});

test("a blocked file cannot come back, renamed or as the site served it", async () => {
  const opened = await open({ file: [sample("cmyk.jpg"), sample("paint.bmp")] });
  const [blocked, other] = (await author.read(opened)).files;
  const served = (await site.visitor.get(blocked.url)).bytes;
  await act("block_file", opened.ref, { file: blocked.url.match(/(\w+)\.\w+$/)[1] });
  assert.deepEqual((await author.read(opened)).files, [other]);
  for (const bytes of [
    sample("cmyk.jpg").bytes,
    Buffer.concat([sample("cmyk.jpg").bytes, Buffer.from("padding")]),
    served,
  ]) {
    assert.equal(
      (
        await members[0].post(opened.path, { text: "kept", file: { name: "new.jpg", bytes } })
      ).expect(403, /^new\.jpg: .*blocked/).typed,
      "kept",
    );
  }
  await members[0].write(opened.path, { file: sample("paint.bmp") });
});

test("blocking a file that the disk has lost still deletes it, and is logged", async () => {
  const opened = await open({ text: "lost", file: sample("grey.png") });
  for (const file of filesUnder(site.file("media/boards", opened.board))) fs.rmSync(file);
  await act("block_file", opened.ref);
  assert.deepEqual((await author.read(opened)).files, []);
  assert.match((await site.visitor.get(`/${opened.board}/log`)).text, /blocked a file/);
});

test("staff lock a thread, mark a spoiler, and post with their mark past the lock", async () => {
  const opened = await open({ text: "heated", file: sample("grey.png") });
  await Promise.all([act("lock", opened.ref), act("spoiler", opened.ref)]);
  assert.equal((await author.read(opened)).files[0].spoiler, true);
  assert.equal(
    (await author.post(opened.path, { text: "one more" })).expect(403, /locked/).typed,
    "one more",
  );
  (await author.post(opened.path, { text: "pretending", staff: "1" })).expect(403, /staff/);
  assert.equal(
    (await author.read(await moderator.write(opened.path, { text: "Enough.", staff: "1" }))).staff,
    true,
  );
  await act("unlock", opened.ref);
  assert.equal((await author.read(await moderator.write(opened.path, "as a member"))).staff, false);
});

test("a name is blacked out everywhere in a post, for good", async () => {
  const opened = await open({
    title: "On Йоханн Quux",
    text: "**ЙОХАНН** quux did it. йоханн\nQuux! (a.b)",
    poll: "Йоханн Quux\nno",
  });
  (await moderator.post("/mod/post", { act: "black_out", post: opened.ref, name: "a.*" })).expect(
    400,
    /not in the post/,
  );
  await act("warn", opened.ref, { reason: "no names" });
  await author.get("/account");
  await act("black_out", opened.ref, { name: " йоханн  QUUX " });
  assert.equal((await author.fresh(opened.api)).json.title, "On █████");
  assert.match((await author.read(opened)).html, /█████ did it\. █████! \(a\.b\)$/);
  assert.doesNotMatch(await site.dump(), /quux|йоханн/i);
});

test("an act on several posts happens to all of them or to none", async () => {
  const opened = await open();
  const refs = [
    (await author.write(opened.path, "a")).ref,
    (await author.write(opened.path, "b")).ref,
  ];
  const count = async () => (await author.fresh(opened.api)).json.posts.length;
  (await moderator.post("/mod/post", { act: "delete", post: [...refs, "missing/1/1"] })).expect(
    404,
  );
  assert.equal(await count(), 3);
  await act("delete", refs);
  assert.equal(await count(), 1);
});

test("a filter refuses a post or holds it for review", async () => {
  const [opened, elsewhere] = [await open(), await open()];
  for (const filter of [
    { pattern: " Buy  NOW ", verdict: "refuse" },
    { pattern: "https://Spam.example/x", kind: "link", verdict: "hold" },
  ]) {
    (await admin.post("/admin/filters", { ...filter, board: opened.board })).expect(303);
  }
  for (const text of ["BUY **now**!", "b\u200buy\nnow"])
    assert.equal(
      (await author.post(opened.path, { text })).expect(400, /does not allow/).typed,
      text,
    );
  for (const text of ["rebuy nowhere", "https://notspam.example"])
    await author.write(opened.path, text);
  await author.write(elsewhere.path, "buy now");

  for (const text of ["GOOD at www.spam.example.", "BAD at http://spam.example/a"])
    assert.match((await author.post(opened.path, { text })).location, /^\/account\/posts/);
  assert.doesNotMatch((await author.fresh(opened.path)).text, /GOOD|BAD/);
  const [good, , bad] = (await moderator.get("/mod")).findAll(/name="id" value="(\d+)"/g);
  (await moderator.post("/mod/held", { act: "approve", id: good })).expect(303);
  (await moderator.post("/mod/held", { act: "reject", id: bad })).expect(303);
  assert.match((await eventually(() => author.read({ ...opened, post: 4 }))).html, /^GOOD/);
  assert.match((await author.get("/account/posts")).text, /turned it down.*BAD at/s);
  (await moderator.post("/mod/held", { act: "approve", id: bad })).expect(409);
});

test("a board can be slowed or made read-only", async () => {
  const { board, path } = await open();
  await site.configure({ "limits.enabled": true });
  (await moderator.post("/mod/boards", { board, slow_seconds: " 600 " })).expect(303);
  await members[0].write(path, "one");
  assert.equal(
    (await members[0].post(path, { text: "two" })).expect(429, /one post in 600 seconds/).typed,
    "two",
  );
  await site.configure({ "limits.enabled": false });
  (await moderator.post("/mod/boards", { board, read_only: "1" })).expect(303);
  for (const target of [path, `/${board}/`])
    (await members[1].post(target, { text: "three" })).expect(403, /read-only/);
  (await moderator.post("/mod/boards", { board })).expect(303);
  await members[1].write(path, "three");
});

test("a board's log is open to its readers, without the moderator or the text", async () => {
  const opened = await open("DELETED WORDS");
  await act("pin", opened.ref);
  await act("warn", opened.ref, { reason: "PRIVATE REASON" });
  await act("delete", opened.ref);
  const log = (await site.visitor.get(`/${opened.board}/log`)).expect(200).text;
  assert.match(log, /Deleted <a href="\/\w+\/1#p1".*Warned an author.*Pinned/s);
  assert.doesNotMatch(log, /DELETED WORDS|PRIVATE REASON|staff-/);
  assert.match((await admin.get("/admin/history")).text, /Deleted <a.*?staff-\w{4}/s);
  await author.get("/account");
});

test("an act that cannot be logged does not happen", async () => {
  const opened = await open();
  await site.sql("ALTER TABLE moderation_log ADD CONSTRAINT shut CHECK (false) NOT VALID");
  (await moderator.post("/mod/post", { act: "purge", post: opened.ref })).expect(500);
  (await admin.post("/admin/site", { closed: "1" })).expect(500);
  await site.sql("ALTER TABLE moderation_log DROP CONSTRAINT shut");
  assert.ok(await site.visitor.read(opened));
});
