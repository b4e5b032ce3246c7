import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { useSite } from "../support/site.js";
import { grow, numbersIn, range } from "../support/threads.js";

let member;
const site = useSite({}, async () => (member = await site.member()));

const open = async (...flags) =>
  member.write(`/${await site.board("--post-limit", 10000, ...flags)}/`, "opening");
const peakMegabytes = (pid) =>
  fs.readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s+(\d+)/)[1] / 1024;

test("a thread has a view of its last 50 replies that show", async () => {
  const thread = await open();
  assert.doesNotMatch((await member.fresh(thread.path)).text, /\/last"/);
  assert.deepEqual(numbersIn(await member.fresh(`${thread.path}/last`)), [1]);
  await grow(site, thread, 119, 50);
  await site.command("post", "delete", `${thread.board}/1/100`);
  await site.settled();

  const expected = [1, ...range(70, 120).filter((number) => number !== 100)];
  const end = (await member.fresh(`${thread.path}/last`)).expect(200);
  assert.deepEqual(numbersIn(end), expected);
  assert.match(end.text, new RegExp(`<a href="${thread.path}">68 more replies</a>`));
  assert.deepEqual(
    (await member.fresh(`${thread.api}/last`)).json.posts.map(({ id }) => id),
    expected,
  );
  for (const page of [thread.path, `/${thread.board}/`])
    assert.ok((await member.fresh(page)).text.includes(`href="${thread.path}/last"`), page);
  assert.equal((await member.fresh(`${thread.path}/feed.atom`)).findAll(/(<entry>)/g).length, 50);
});

test("a page shows a post's newest 50 backlinks, and the API's thread all", async () => {
  const thread = await open();
  await grow(site, thread, 3000, 10, { quoting: true });
  const board = (await member.fresh(`/${thread.board}/`)).expect(200);
  assert.deepEqual(
    board.findAll(/class="quote"[^>]*>&gt;&gt;(\d+)/g).map(Number),
    range(2952, 3001),
  );
  assert.match(board.text, /and 2,?950 earlier/);
  assert.ok(board.bytes.length < 20_000);
  const [opening] = (await member.fresh(thread.api)).json.posts;
  assert.equal(opening.reply_count, 3000);
  assert.deepEqual(
    opening.replies.map(({ post }) => post),
    range(2, 3001),
  );
});

test("a thread of 40 MB comes whole, and no worker holds it all", async () => {
  const thread = await open("--members");
  await grow(site, thread, 4000, 10_000);
  const page = (await member.get(thread.path)).expect(200);
  assert.deepEqual(numbersIn(page), range(1, 4001));
  assert.match(page.text.slice(-10_000), /<textarea[^]*<\/html>\s*$/);
  assert.equal(page.headers["cache-control"], "private, no-store");
  assert.deepEqual(
    (await member.get(thread.api)).json.posts.map(({ id }) => id),
    range(1, 4001),
  );
  for (const path of [thread.path, thread.api]) (await site.visitor.get(path)).expect(404);

  const { location } = await member.write(thread.path, "at the very end");
  assert.match((await member.get(location)).text.slice(-10_000), /at the very end/);
  const staff = await site.staff("admin");
  const [first, second] = await Promise.all(
    [1, 2].map((number) => staff.get(`/mod/thread?post=${thread.ref}&page=${number}`)),
  );
  assert.equal(numbersIn(first.expect(200)).at(-1) + 1, numbersIn(second.expect(200))[0]);

  // A sanitizer's own memory would be counted.
  if (process.env.BREAKROOM_BIN) return;
  for (const pid of [...site.workers("pages"), ...site.workers("bulk")])
    assert.ok(peakMegabytes(pid) < 60, `${peakMegabytes(pid)} MB`);
});
