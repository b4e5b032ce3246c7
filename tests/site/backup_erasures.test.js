// What a restore carries over from a later state of the site.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { emptySite } from "../support/backups.js";
import { formOn } from "../support/forms.js";
import { filesUnder, PASSWORD, ROOT, sample, useSite } from "../support/site.js";

let author, moderator;
const site = useSite({}, async () => {
  [author, moderator] = await Promise.all([site.member(), site.staff("moderator")]);
});
const spare = useSite();

const restore = (backup, live) =>
  spare.attempt("restore", backup, "--keys", site.file("keys.toml"), "--erasures-from", live);
const picture = sample("one-pixel.png");

async function act(name, { ref }, fields) {
  const reply = await moderator.post("/mod/post", { act: name, post: ref, ...fields });
  // What cannot be undone is asked about first.
  if (reply.status !== 200) return reply.expect(303);
  return (await moderator.post("/mod/post", formOn(reply, "/mod/post"))).expect(303);
}

async function restoreAfresh(backup, ...flags) {
  await emptySite(spare);
  return spare.command("restore", backup, "--keys", site.file("keys.toml"), ...flags);
}

const html = async (written) => (await spare.visitor.read(written))?.html;
const isOnDisk = (url) =>
  filesUnder(spare.file("media")).some((file) => file.endsWith(url.split("/").pop()));

test("a restore erases again what members have erased since the backup, and nothing else", async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  const board = await site.board();
  const [ann, bob, cy, dee] = await Promise.all(
    ["ann", "bob", "cy", "dee"].map((name) => site.colleague(`${name}@acme.example`)),
  );
  await dee.write(`/${board}/`, "unlinked before the backup");
  (await dee.post("/account/posts", { act: "unlink_all" })).expect(303);
  const kept = await dee.write(`/${board}/`, "kept");
  const deleted = await ann.write(kept.path, { text: "regret-1", file: sample("one-pixel.png") });
  const unlinked = await ann.write(kept.path, "unlinked");
  await bob.write(kept.path, "regret-2");
  const ofCy = await cy.write(kept.path, "all unlinked");
  await dee.post(kept.path, { text: "regret-3", delay: "day" });
  const id = await site.sql("SELECT id FROM pending_posts");
  await dee.post(kept.path, { text: "regret-4", delay: "day" });
  await cy.post(kept.path, { text: "waits without its author", delay: "day" });
  const backup = await site.command("backup");
  // On the site's own host the files are still there, and a move has put them under another board.
  fs.cpSync(site.file("media/boards", board), spare.file("media/boards/moved"), {
    recursive: true,
  });

  (await ann.post("/account/posts", { act: "delete", post: deleted.ref })).expect(303);
  // The next erasure then names a post that the backup has at another address.
  await site.command("thread", "move", kept.path, await site.board());
  (await ann.post("/account/posts", { act: "unlink", post: unlinked.ref })).expect(303);
  (await bob.post("/account/delete", { password: PASSWORD, with_posts: "1" })).expect(303);
  (await cy.post("/account/posts", { act: "unlink_all" })).expect(303);
  (await dee.post("/account/posts", { act: "withdraw", id })).expect(303);
  const waiting = await site.sql("SELECT id FROM pending_posts WHERE source = 'regret-4'");
  const edit = { id: waiting, text: "mended" };
  (await dee.postJson("/api/v1/posts/edit", edit)).expect(200);

  for (const wrong of ["host=/no/such/folder", spare.connection])
    assert.match((await restore(backup, wrong)).stderr, /nothing was restored/);
  const { stdout, stderr } = await restore(backup, site.connection);
  assert.equal(
    stdout.match(/^Carried over.*\n( .*\n)*/m)?.[0],
    `Carried over from the last database:
  accounts erased: 1
  posts unlinked from their authors: 2
  posts erased: 2
  waiting posts dropped or changed: 3
`,
    stderr,
  );

  assert.doesNotMatch(await spare.dump(), /regret/);
  assert.equal(
    await spare.sql("SELECT source FROM pending_posts ORDER BY 1"),
    "mended\nwaits without its author",
  );
  const ownPosts = async ({ login }) => {
    const client = spare.client();
    (await client.post("/login", { login, password: PASSWORD })).expect(303);
    return (await client.get("/account/posts")).expect(200).text;
  };
  assert.match(await ownPosts(dee), /mended/);
  assert.doesNotMatch(await ownPosts(cy), /waits without/);
  assert.deepEqual(
    filesUnder(spare.file("media")).filter((name) => /\.(png|jpg|webp)$/.test(name)),
    [],
  );
  assert.equal(await spare.sql("SELECT count(sealed) FROM mailboxes"), "3");
  const disclose = async ({ ref }) =>
    (await spare.attempt("disclose", ref, ...site.order())).stdout;
  assert.match(await disclose(kept), /dee@acme/);
  for (const post of [unlinked, ofCy]) assert.doesNotMatch(await disclose(post), /@/);
});

// The tests below share these posts, and two backups: from before and after what became of them.
const posts = {};
const urls = {};
let older, newer;

async function assertCarriedOver() {
  assert.doesNotMatch(await spare.dump(), /regret|Quux/i);
  assert.deepEqual(
    await Promise.all(
      ["edited", "named", "noted", "untouched", "deleted", "purged", "withdrawn"].map((name) =>
        html(posts[name]),
      ),
    ),
    ["mended", "ask █████", "ask him", "untouched", undefined, undefined, undefined],
  );
  assert.equal((await spare.visitor.read(posts.edited)).edited, true);
  assert.match((await spare.visitor.fresh(posts.thread.path)).text, /A better title/);
  assert.equal(
    await spare.sql("SELECT note FROM reports WHERE note <> '' ORDER BY 1"),
    "I am █████\nhe is █████",
  );
  for (const name of ["deleted", "purged", "deletedFile", "purgedFile"])
    (await spare.visitor.get(urls[name])).expect(404);
  (await spare.visitor.get(urls.untouched)).expect(200);
  assert.deepEqual(
    ["deleted", "deletedFile", "purged", "purgedFile"].map((name) => isOnDisk(urls[name])),
    [true, true, false, false],
  );
}

async function assertNoIdIsUsedAgain() {
  const member = spare.client({ token: author.token });
  const { board } = posts.thread;
  assert.equal((await member.write(posts.thread.path, "after")).post, posts.laterReply.post + 1);
  assert.equal((await member.write(`/${board}/`, "after")).thread, posts.laterThread.thread + 1);
  await spare.command("board", "add", "fresh", "--title", "Fresh");
  const lastBoard = async (host) => Number(await host.sql("SELECT max(id) FROM boards"));
  assert.equal(await lastBoard(spare), (await lastBoard(site)) + 1);
}

test("the newest backup beside it keeps away what staff removed and authors edited away", async () => {
  const board = await site.board();
  posts.thread = await author.write(`/${board}/`, { title: "regret-title", text: "opening" });
  for (const [name, text] of Object.entries({
    edited: "regret-edit",
    named: "ask Quux",
    noted: "ask him",
    withdrawn: "regret-own",
  }))
    posts[name] = await author.write(posts.thread.path, text);
  for (const name of ["untouched", "deleted", "purged", "deletedFile", "purgedFile"]) {
    const text = name === "purged" ? "regret-purged" : name;
    posts[name] = await author.write(posts.thread.path, { text, file: picture });
    urls[name] = (await author.read(posts[name])).files[0].url;
  }
  await site.visitor.post("/takedown", { post: posts.named.ref, note: "I am Quux" });
  await site.visitor.post("/takedown", { post: posts.noted.ref, note: "he is Quux" });
  older = await site.command("backup");

  const edit = { post: posts.edited.ref, text: "mended" };
  (await author.postJson("/api/v1/posts/edit", edit)).expect(200);
  (await author.post("/account/posts", { act: "delete", post: posts.withdrawn.ref })).expect(303);
  await act("retitle", posts.thread, { title: "A better title" });
  await act("black_out", { ref: [posts.named.ref, posts.noted.ref] }, { name: "Quux" });
  await act("delete", posts.deleted);
  await act("purge", posts.purged);
  await act("delete_file", posts.deletedFile);
  await act("purge_file", posts.purgedFile);
  posts.laterReply = await author.write(posts.thread.path, "later");
  posts.laterThread = await author.write(`/${board}/`, "later");
  await site.board();
  newer = await site.command("backup");

  const said = await restoreAfresh(`${older}/`);
  assert.ok(said.includes(`Carried over from the backup ${path.basename(newer)}:`), said);
  await assertCarriedOver();
  await assertNoIdIsUsedAgain();
});

test("staff can still restore what they had only deleted", async () => {
  const staff = spare.client({ token: moderator.token });
  (await staff.post("/mod/post", { act: "restore", post: posts.deleted.ref })).expect(303);
  assert.equal(await html(posts.deleted), "deleted");
  (await spare.visitor.get(urls.deleted)).expect(200);
});

test("a restored site's own backup passes the erasures on", async () => {
  const shelf = fs.mkdtempSync(site.file("shelf-"));
  const [first, later] = [older, await spare.command("backup")].map((backup) => {
    const copy = path.join(shelf, path.basename(backup));
    fs.cpSync(backup, copy, { recursive: true });
    return copy;
  });
  assert.ok((await restoreAfresh(first)).includes(path.basename(later)));
  assert.doesNotMatch(await spare.dump(), /regret|Quux/i);
});

test("the last database carries over the same", async () => {
  const said = await restoreAfresh(older, "--erasures-from", site.connection);
  assert.match(said, /Carried over from the last database/);
  await assertCarriedOver();
  await assertNoIdIsUsedAgain();
});

test("--as-it-was brings everything back, and still uses no id again", async () => {
  assert.match(await restoreAfresh(older, "--as-it-was"), /erased since the backup is back/);
  assert.deepEqual(
    await Promise.all(["edited", "named", "deleted", "purged"].map((name) => html(posts[name]))),
    ["regret-edit", "ask Quux", "deleted", "regret-purged"],
  );
  (await spare.visitor.get(urls.purgedFile)).expect(200);
  await assertNoIdIsUsedAgain();
});

test("a damaged backup, another site's, an emptied site's and a misnamed one are passed over", async () => {
  const shelf = fs.mkdtempSync(site.file("shelf-"));
  const shelve = (backup, year) => {
    const copy = path.join(shelf, `${year}-01-01T033000Z`);
    fs.cpSync(backup, copy, { recursive: true });
    return copy;
  };
  const own = shelve(older, 2001);
  assert.match(await restoreAfresh(own), /Nothing was carried over/);
  assert.equal(await html(posts.edited), "regret-edit");

  // Its list of erasures opens without the rest.
  fs.rmSync(`${shelve(newer, 2002)}/database.dump.age`);
  shelve(older, 2003);
  fs.appendFileSync(`${shelve(newer, 2004)}/erasures.age`, "rot");
  shelve(`${ROOT}/tests/fixtures/backups/0.2.0/backup`, 2005);
  await emptySite(spare);
  shelve(await spare.command("backup"), 2006);
  const said = await restoreAfresh(own);
  assert.match(said, /Passed over the backup 2006\S+ it is not of a later state of this site/);
  assert.match(said, /Passed over the backup 2005\S+ .*keys/);
  assert.match(said, /Passed over the backup 2004\S+ \S+erasures.age is missing or damaged/);
  assert.match(said, /Carried over from the backup 2002/);
  await assertCarriedOver();
});

test("what was deleted or edited away in a thread stays away after the thread is pruned", async () => {
  const board = await site.board("--max-threads", 1);
  await site.command("board", "set", board, "--archive-days", 0);
  const thread = await author.write(`/${board}/`, { text: "opening", file: picture });
  const { url } = (await author.read(thread)).files[0];
  const deleted = await author.write(thread.path, "regret-deleted");
  const edited = await author.write(thread.path, "regret-edited");
  const backup = await site.command("backup");
  (await author.postJson("/api/v1/posts/edit", { post: edited.ref, text: "mended" })).expect(200);
  await act("delete", deleted);
  await act("delete_file", thread);
  await author.write(`/${board}/`, "pushes it off");
  assert.equal(await author.read(thread), undefined);
  await site.command("backup");

  await restoreAfresh(backup);
  assert.equal(await html(thread), "opening");
  assert.doesNotMatch(await spare.dump(), /regret/);
  assert.equal(isOnDisk(url), false);
});
