import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { ROOT, useSite } from "../support/site.js";

let member, admin;
const site = useSite(
  {},
  async () => ([member, admin] = await Promise.all([site.member(), site.staff("admin")])),
);

async function listing(board, page = 1) {
  await site.settled();
  return (await member.fresh(`/api/v1/boards/${board}?page=${page}`)).expect(200).json;
}
const order = async (board) => (await listing(board)).threads.map((thread) => thread.id);
const act = async (name, post) => (await admin.post("/mod/post", { act: name, post })).expect(303);

test("a board page has threads by last bump, pinned first, fifteen to a page", async () => {
  const board = await site.board();
  for (let i = 1; i <= 17; i++) await member.write(`/${board}/`, `thread ${i}`);
  await member.write(`/${board}/3`, "bump");
  await member.write(`/${board}/4`, { text: "no bump", sage: "on" });
  await act("pin", `${board}/1/1`);
  assert.deepEqual(await order(board), [1, 3, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5]);
  const second = await listing(board, 2);
  assert.deepEqual([second.pages, second.threads.map((thread) => thread.id)], [2, [4, 2]]);
  assert.deepEqual(
    (await site.visitor.get(`/${board}/?page=2`)).findAll(/data-post="\w+\/(\d+)\/1"/g),
    ["4", "2"],
  );
  for (const page of ["3", "0", "-1", "x", "99999999999999999999"])
    (await site.visitor.get(`/${board}/?page=${page}`)).expect(404);
});

test("a preview has the opening post, the last three surviving replies and a count of the rest", async () => {
  const board = await site.board();
  const { path } = await member.write(`/${board}/`, "opening");
  for (let i = 2; i <= 8; i++) await member.write(path, `reply ${i}`);
  await site.command("post", "delete", `${board}/1/7`);
  assert.deepEqual(
    (await listing(board)).threads[0].posts.map((post) => post.id),
    [1, 5, 6, 8],
  );
  assert.match((await site.visitor.get(`/${board}/`)).text, /3 more replies/);
});

test("past the bump limit a reply does not bump, and past the post limit it is refused", async () => {
  const board = await site.board("--bump-limit", 3, "--post-limit", 5);
  await member.write(`/${board}/`, "one");
  await member.write(`/${board}/1`, "second post");
  await member.write(`/${board}/`, "two");
  await member.write(`/${board}/1`, "third post");
  assert.deepEqual(await order(board), [1, 2]);
  await member.write(`/${board}/2`, "bump");
  const replies = await Promise.all(
    [4, 5, 6, 7].map((i) => member.post(`/${board}/1`, { text: `post ${i}` })),
  );
  assert.deepEqual(replies.map((reply) => reply.status).sort(), [303, 303, 409, 409]);
  assert.match(
    replies.find((reply) => reply.status === 409).expect(409, /limit of 5 posts/).typed,
    /^post \d$/,
  );
  assert.deepEqual(await order(board), [2, 1]);
});

test("a new board has the stated limits", async () => {
  assert.equal(
    await site.sql(
      `SELECT max_threads, bump_limit, post_limit FROM boards WHERE name = '${await site.board()}'`,
    ),
    "500|500|1000",
  );
});

test("the thread cap holds exactly under fifty parallel new threads, and spares the pinned", async () => {
  const board = await site.board("--max-threads", 10, "--archive-days", 0);
  await act("pin", (await member.write(`/${board}/`, "pinned")).ref);
  const count = () =>
    site.sql(
      `SELECT count(*) FROM threads t JOIN boards b ON b.id = board_id WHERE b.name = '${board}'`,
    );
  const writes = Promise.all(
    Array.from({ length: 50 }, (_, i) => member.write(`/${board}/`, `racing ${i}`)),
  );
  assert.ok(Number(await count()) <= 10);
  assert.equal(new Set((await writes).map((written) => written.thread)).size, 50);
  assert.deepEqual(await order(board), [1, 51, 50, 49, 48, 47, 46, 45, 44, 43]);
  (await site.visitor.get(`/${board}/2`)).expect(404, /make room for newer ones/);
});

test("a board of pinned threads refuses one more", async () => {
  const board = await site.board("--max-threads", 1);
  await act("pin", (await member.write(`/${board}/`, "pinned")).ref);
  assert.equal(
    (await member.post(`/${board}/`, { text: "more" })).expect(409, /limit is 1 thread/).typed,
    "more",
  );
});

test("parallel replies are numbered without a gap", async () => {
  const { path } = await member.write(`/${await site.board()}/`, "opening");
  const written = await Promise.all(
    Array.from({ length: 30 }, (_, i) => member.write(path, `>>1 racing ${i}`)),
  );
  assert.deepEqual(
    written.map(({ post }) => post).sort((a, b) => a - b),
    Array.from({ length: 30 }, (_, i) => i + 2),
  );
});

test("backlinks cross threads and boards, and go when their post goes", async () => {
  const [one, two] = [
    await site.board(),
    await site.board("--max-threads", 1, "--archive-days", 0),
  ];
  const target = await member.write(`/${one}/`, "target");
  const near = await member.write(target.path, ">>1 >>1");
  await member.write(`/${one}/`, ">>1#1");
  await member.write(`/${two}/`, `>>/${one}/1#1`);
  const links = [
    { board: one, thread: 1, post: 2 },
    { board: one, thread: 2, post: 1 },
    { board: two, thread: 1, post: 1 },
  ];
  assert.deepEqual((await member.read(target)).replies, links);
  assert.deepEqual((await listing(one)).threads.find(({ id }) => id === 1).posts[0].replies, links);
  for (const path of [target.path, `/${one}/`])
    assert.ok((await site.visitor.fresh(path)).text.includes(`href="/${two}/1#p1"`));

  await site.command("post", "delete", near.ref);
  await site.command("post", "delete", `${one}/2/1`, "--purge");
  await member.write(`/${two}/`, "prunes the quoting thread");
  assert.deepEqual((await member.read(target)).replies, []);
});

test("a form sent twice makes one post", async () => {
  const board = await site.board();
  const threads = await Promise.all(
    [1, 2, 3].map(() => member.write(`/${board}/`, { title: "Twice", text: "same" })),
  );
  assert.deepEqual(
    threads.map(({ thread }) => thread),
    [1, 1, 1],
  );
  const replies = [
    await member.write(`/${board}/1`, "+1"),
    await member.write(`/${board}/1`, "+1"),
    await admin.write(`/${board}/1`, "+1"),
  ];
  assert.deepEqual(
    replies.map(({ post }) => post),
    [2, 2, 3],
  );
});

test("emoji and right-to-left text come back whole", async () => {
  const text = "👩‍👩‍👧 🏳️‍🌈 1️⃣ שלום می‌خواهم";
  const written = await member.write(`/${await site.board()}/`, { title: text, text });
  assert.equal((await member.read(written)).html, text);
  assert.equal((await member.fresh(written.api)).json.title, text);
});

test("every markup case passes through the site", async () => {
  for (const name of ["b", "job"]) await site.command("board", "add", name, "--title", name);
  await site.command("seed", "b", "--threads", 7, "--posts", 1);
  await site.command("seed", "job", "--threads", 5, "--posts", 4);
  await member.write("/b/7", "second");
  const cases = fs
    .readFileSync(`${ROOT}/tests/prose/markup-cases.jsonl`, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.ok(cases.length > 50);
  for (const { text, html } of cases) {
    if (html === undefined) {
      assert.equal(
        (await member.postJson("/api/v1/boards/b/threads/7/posts", { text })).expect(400).json.error
          .code,
        "empty",
      );
    } else {
      const written = await member.write("/b/7", text);
      assert.equal(
        (await member.read(written)).html.replace(/(<a href="[^"]*")[^>]*/g, "$1"),
        html,
        text,
      );
      await site.sql(
        `DELETE FROM posts WHERE thread_id IN (SELECT id FROM threads WHERE number = 7) AND number = ${written.post}`,
      );
    }
  }
});

test("the admin command names what is wrong, and takes names as people type them", async () => {
  await site.command("board", "add", " /Typed/ ", "--title", "  Typed ");
  await member.write("/typed/", "to delete");
  for (const [args, message] of [
    [["board", "add", "typed", "--title", "Again"], /exists already/],
    [["board", "add", "no way", "--title", "x"], /1 to 20 Latin letters/],
    [
      ["board", "add", "x", "--title", "x", "--max-threads", "0"],
      /--max-threads.*whole number from 1/,
    ],
    [["board", "add", "x", "--title", "x", "--members", "--domain", "a.example"], /only one of/],
    [["post", "delete", "typed/1/9"], /no such post/],
    [["post", "delete", "nonsense"], /board\/thread\/post/],
    [["role", "set", "nobody", "admin"], /no account/],
  ]) {
    const { status, stderr } = await site.attempt(...args);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  await site.command("post", "delete", `${site.url}/typed/1?new=1#p1`);
  (await site.visitor.fresh("/typed/1")).expect(404);
});
