// What a member sees, takes along and erases of their own.
import assert from "node:assert/strict";
import { test } from "node:test";

import { formOn, formsTo } from "../support/forms.js";
import { eventually, PASSWORD, sample, useSite } from "../support/site.js";
import { totpCode, turnTotpOn } from "../support/totp.js";

let board, other, admin;
const site = useSite({}, async () => {
  [board, other, admin] = await Promise.all([site.board(), site.member(), site.staff("admin")]);
  await admin.post("/admin/filters", { pattern: "suspect" });
});

const RICH = { text: "Lunch?", poll: "North\nSouth", file: sample("grey.png") };

// Leaves a delayed and a held reply by `author`, runs `erase`, and returns the replies that go out.
async function publishedAfter(author, erase, { unlinks = true } = {}) {
  const thread = await other.write(`/${board}/`, `For ${author.login}`);
  await author.post(thread.path, { text: "delayed", delay: "day", file: sample("grey.png") });
  await author.post(thread.path, { text: "suspect" });
  (await erase()).expect(303);
  await site.sql("UPDATE pending_posts SET due_at = now()");
  await eventually(
    async () => (await site.sql("SELECT count(*) FROM pending_posts WHERE NOT held")) === "0",
  );
  const queue = await admin.get("/mod");
  if (formsTo(queue, "/mod/held").length > 0)
    (await admin.post("/mod/held", { ...formOn(queue, "/mod/held"), act: "approve" })).expect(303);
  const { posts } = (await other.fresh(thread.api)).json;
  for (const { id } of unlinks ? posts.slice(1) : []) {
    const ban = await site.attempt("ban", `${board}/${thread.thread}/${id}`, "--reason", "x");
    assert.match(ban.stderr, /no longer linked/);
  }
  return posts.slice(1).map(({ html, files }) => `${html} ${files.length}`);
}

test("erasing all links reaches the posts that wait, which go out linked to nobody", async () => {
  const author = await site.member();
  const unlink = () => author.post("/account/posts", { act: "unlink_all" });
  assert.deepEqual(await publishedAfter(author, unlink), ["delayed 1", "suspect 0"]);
  const { posts, pending } = (await author.get("/account/export")).json;
  assert.deepEqual([posts, pending], [[], []]);
});

for (const [with_posts, published] of [
  ["", ["delayed 1", "suspect 0"]],
  ["1", []],
]) {
  test(`posts that wait ${with_posts ? "go with" : "outlast"} a deleted account, as its form says`, async () => {
    const author = await site.member();
    const leave = () => author.post("/account/delete", { password: PASSWORD, with_posts });
    assert.deepEqual(await publishedAfter(author, leave, { unlinks: false }), published);
  });
}

test("a ban is not escaped by unlinking the posts that wait", async () => {
  const author = await site.member();
  const { ref } = await author.write(`/${board}/`, "rude");
  const published = await publishedAfter(author, async () => {
    await admin.post("/mod/post", { act: "ban", post: ref, reason: "Rude" });
    return author.post("/account/posts", { act: "unlink_all" });
  });
  assert.deepEqual(published, []);
});

test("a warned post's text is gone once its author deletes it", async () => {
  const author = await site.member();
  const { ref } = await author.write(`/${board}/`, "REGRETTED");
  await admin.post("/mod/post", { act: "warn", post: ref, reason: "Rude" });
  assert.match((await author.get("/account")).text, /REGRETTED/);
  (await author.post("/account/posts", { act: "delete", post: ref })).expect(303);
  assert.doesNotMatch((await author.get("/account")).text, /REGRETTED/);
  assert.doesNotMatch(await site.dump(), /regrett/i);
});

test("My posts and the export have the pictures and polls of shown and waiting posts", async () => {
  const author = await site.member();
  await author.write(`/${board}/`, RICH);
  await author.post(`/${board}/`, { ...RICH, delay: "day" });
  const page = await author.get("/account/posts");
  assert.deepEqual(page.findAll(/○ (.*?)</g), ["North", "South", "North", "South"]);
  const pictures = page.findAll(/class="file" href="(.*?)"/g);
  const { pending, posts } = (await author.get("/account/export")).json;
  for (const [index, { poll, attachments }] of [pending[0], posts[0]].entries()) {
    assert.deepEqual(poll, ["North", "South"]);
    const { bytes } = (await author.get(pictures[index])).expect(200);
    assert.equal(attachments[0].base64, bytes.toString("base64"));
    (await other.get(pictures[index])).expect(404);
  }
  for (const thumb of page.findAll(/<img src="(\/account.*?)"/g))
    (await author.get(thumb)).expect(200);
});

async function banned(author) {
  const written = await author.write(`/${board}/`, RICH);
  await site.command("ban", written.ref, "--reason", "Rude");
  return written;
}

test("a banned member exports and deletes their data with their password", async () => {
  const author = await site.member();
  const written = await banned(author);
  const client = site.client();
  const page = await client.post("/login", { login: author.login, password: PASSWORD });
  const form = { ...formOn(page.expect(403), "/login/export"), with_posts: "1" };
  for (const path of ["/login/export", "/login/delete"]) {
    const refused = (await client.post(path, { ...form, password: "a wrong guess" })).expect(401);
    assert.deepEqual({ ...formOn(refused, path), once: form.once }, form);
  }
  const { posts, sanctions } = (await client.post("/login/export", { ...form, password: PASSWORD }))
    .json;
  assert.deepEqual([posts[0].text, sanctions[0].reason], ["Lunch?", "Rude"]);
  assert.ok(posts[0].attachments[0].base64);
  assert.equal(client.cookies.size, 0);

  (await client.post("/login/delete", { ...form, password: PASSWORD })).expect(303);
  assert.equal(await other.read(written), undefined);
  (await client.post("/login", { login: author.login, password: PASSWORD })).expect(401);
  (await client.post("/login/export", { ...form, password: PASSWORD })).expect(401);
});

test("a banned member's second factor guards their data too", async () => {
  const author = await site.member();
  const key = await turnTotpOn(author);
  await banned(author);
  const fields = { login: author.login, password: PASSWORD };
  for (const path of ["/login/export", "/login/delete"]) {
    const page = (await site.visitor.post(path, fields)).expect(401, /second factor/);
    assert.match(page.text, /name="totp"/);
  }
  const totp = await totpCode(key, 30);
  (await site.visitor.post("/login/export", { ...fields, totp })).expect(200);
});
