import assert from "node:assert/strict";
import { test } from "node:test";

import { submit } from "../support/forms.js";
import { eventually, PASSWORD, useSite } from "../support/site.js";

let ann, bob, voter, admin, board;
let polls = 0;
const site = useSite({}, async () => {
  [ann, bob, admin, board] = await Promise.all([
    site.member(),
    site.member(),
    site.staff("admin"),
    site.board(),
  ]);
  voter = await site.browser();
});

const openPoll = (where = board) =>
  ann.write(`/${where}/`, { text: `Poll ${++polls}`, poll: "Yes\nNo" });
const vote = (client, poll, option) => client.post(`${poll.path}/vote`, { option });
const counts = async (poll) => (await ann.read(poll)).poll.map((option) => option.votes);
const numbers = (count) => Array.from({ length: count }, (_, index) => index + 1).join("\r\n");

test("a poll has 2 to 10 different options, which stay text", async () => {
  for (const poll of ["One", "Same\nSame", numbers(11)]) {
    const reply = (await ann.post(`/${board}/`, { text: "Kept", poll })).expect(400, /2 to 10/);
    assert.equal(reply.find(/name="poll"[^>]*>\n(.*?)<\/textarea>/s), poll);
  }
  assert.equal((await counts(await ann.write(`/${board}/`, { poll: numbers(10) }))).length, 10);
  const poll = await ann.write(`/${board}/`, { poll: '\n <b>Да</b> \n\n"No" & more\n' });
  const page = await site.visitor.get(poll.location);
  assert.doesNotMatch(page.text, /<b>Да/);
  assert.deepEqual(page.findAll(/required><bdi>(.*?)<\/bdi>/g), ["<b>Да</b>", '"No" & more']);
});

test("a delayed poll is published as it was stored, whatever the rules are by then", async () => {
  const where = await site.board();
  await ann.post(`/${where}/`, { poll: "Yes\nNo", delay: "hour" });
  await site.sql("UPDATE pending_posts SET poll = poll || repeat('x', 101)");
  (await ann.get("/account/posts")).expect(200);
  await site.sql("UPDATE pending_posts SET due_at = now()");
  const { poll } = await eventually(() =>
    ann.read({ api: `/api/v1/boards/${where}/threads/1`, post: 1 }),
  );
  assert.deepEqual(
    poll.map(({ text }) => text),
    ["Yes", "No", "x".repeat(101)],
  );
});

test("only an opening post has a poll", async () => {
  const plain = await ann.write(`/${board}/`, "No poll");
  assert.equal(
    (await ann.read(await ann.write(plain.path, { text: "Reply", poll: "Yes\nNo" }))).poll,
    undefined,
  );
  (await vote(bob, plain, 1)).expect(404);
});

test("an account votes once, even with many requests at a time, and sees its vote at once", async () => {
  const poll = await openPoll();
  await site.visitor.get(poll.path);
  const replies = await Promise.all([1, 2, 1, 2, 1, 2].map((option) => vote(bob, poll, option)));
  assert.deepEqual(replies.map((reply) => reply.status).sort(), [303, 409, 409, 409, 409, 409]);
  assert.match((await bob.get(replies.find((reply) => reply.location).location)).text, />1 vote</);
  assert.deepEqual((await counts(poll)).sort(), [0, 1]);
});

test("a choice that is not an option spends no vote", async () => {
  const poll = await openPoll();
  for (const option of ["", 0, 3, -1, "1.5", "yes"]) (await vote(bob, poll, option)).expect(400);
  (await vote(bob, poll, 2)).expect(303);
  assert.deepEqual(await counts(poll), [0, 1]);
});

test("an account by a member's invite votes only in newer polls, as each poll says", async () => {
  const older = await openPoll();
  const invite = (await bob.post("/account/invites")).find(/class="secret">(.*?)</);
  const newcomer = site.client();
  (await newcomer.post("/invite", { invite, password: PASSWORD })).expect(200);
  const newer = await openPoll();
  const sheet = await newcomer.get(`/account/style.css?thread=${older.path}&thread=${newer.path}`);
  assert.deepEqual([...new Set(sheet.findAll(/data-post='(.*?)'/g))], [older.ref]);
  (await vote(newcomer, older, 1)).expect(403, /began before you came/);
  (await vote(newcomer, newer, 1)).expect(303);
  (await vote(site.visitor, newer, 1)).expect(401);
});

test("signing up again with the same mailbox gives no second vote", async () => {
  await site.command("domain", "add", "example.com", "--company", "Example");
  const first = await site.colleague("twice@example.com");
  const poll = await openPoll();
  (await vote(first, poll, 1)).expect(303);
  (await vote(await site.colleague("twice@example.com"), poll, 1)).expect(403, /before you came/);
  assert.deepEqual(await counts(poll), [1, 0]);
});

test("nobody votes in a locked or deleted thread, or on a board that they cannot read", async () => {
  const poll = await openPoll();
  await admin.post("/mod/post", { post: poll.ref, act: "lock" });
  (await vote(bob, poll, 1)).expect(403, /locked/);
  await site.command("post", "delete", poll.ref);
  (await vote(bob, poll, 1)).expect(404);
  const moved = await openPoll(await site.board());
  await site.command("board", "set", moved.board, "--domain", "example.com");
  (await vote(bob, moved, 1)).expect(404);
});

test("a vote stores a sum and a mark of having voted, and nothing that joins them", async () => {
  const [poll, other] = [await openPoll(), await openPoll()];
  const serial = await site.sql(`SELECT max(serial) - 1 FROM polls`);
  await site.settled();
  const rows = async () => {
    const tables = (await site.dump()).matchAll(/^COPY public\.(\w+) .*?\n(.*?)^\\\.$/gms);
    return [...tables].flatMap(([, table, body]) =>
      body
        .split("\n")
        .filter(Boolean)
        .map((row) => `${table}\t${row}`),
    );
  };
  const before = new Set(await rows());
  await vote(ann, poll, 1);
  await vote(bob, poll, 2);
  await site.settled();
  const added = (await rows())
    .filter(
      (row) => !before.has(row) && !/^(board_stamps|thread_stamps|thread_changes)\t/.test(row),
    )
    .sort();
  assert.equal(added.length, 3, added.join("\n"));
  assert.match(added[0], /^polls\t.*\t\{1,1\}\t\\N$/);
  for (const row of added.slice(1))
    assert.match(row, new RegExp(`^voters\t${serial}\t[0-9a-f]{32,}$`));

  await vote(ann, other, 1);
  assert.equal(await site.sql("SELECT count(*) - count(DISTINCT voter_hash) FROM voters"), "0");
});

test("a poll tells its voter, and nobody else, that they have voted", async () => {
  const { path } = await ann.write(`/${board}/`, { poll: "Yes\nNo" });
  const sheet = (await voter.fresh(path)).find(/href="(\/account\/style\.css.*?)"/);
  const before = (await voter.get(sheet)).expect(200).text;
  await submit(voter, path, `${path}/vote`, { option: 2 });
  const after = (await voter.get(sheet)).text;
  assert.match(after, /--voted:block/);
  assert.doesNotMatch(before, /voted/);
  assert.equal(before.length, after.length);
  assert.equal((await bob.get(sheet)).text, before);
  assert.equal((await site.visitor.get(sheet)).text.trim(), "");
});
