// What an open tab asks for: the changes to its thread since a round.
import assert from "node:assert/strict";
import net from "node:net";
import { test } from "node:test";

import { eventually, sleep, useSite } from "../support/site.js";
import { grow, numbersIn, range } from "../support/threads.js";

let member;
const site = useSite({}, async () => (member = await site.member()));

const roundOf = (reply) => reply.find(/data-stamp="(\d+)"/);

// `news` gives what has changed since it was last called.
async function follow(flags, fields = "opening") {
  const thread = await member.write(`/${await site.board(...flags)}/`, fields);
  await site.settled();
  let round = roundOf(await member.fresh(thread.path));
  const path = () => `/_since${thread.path}/${round}`;
  async function news() {
    await site.settled();
    const reply = await member.fresh(path());
    round = roundOf(reply) ?? round;
    return reply;
  }
  return { thread, path, news };
}

function bytesOnTheWire(path) {
  const socket = net.connect(site.port, "127.0.0.1");
  socket.write(
    `GET ${path} HTTP/1.1\r\nHost: x\r\nAccept-Encoding: gzip\r\nCookie: session=${member.token}\r\nConnection: close\r\n\r\n`,
  );
  return socket.toArray().then((chunks) => Buffer.concat(chunks).toString("latin1"));
}

for (const access of ["--public", "--members"]) {
  test(`on a ${access} board, a poll costs under 500 bytes and its news`, async () => {
    const { thread, path, news } = await follow([access]);
    await grow(site, thread, 90, 2000);
    assert.deepEqual(numbersIn(await news()), range(2, 91));
    const quiet = await bytesOnTheWire(path());
    assert.match(quiet, /^HTTP\/1.1 200 [^]*\r\n\r\n\n$/);
    assert.ok(quiet.length < 500, quiet);

    await member.write(thread.path, "one short reply");
    await eventually(async () => (await member.get(path())).text.includes("one short reply"));
    assert.ok((await bytesOnTheWire(path())).length < 1100);
    assert.equal((await site.visitor.get(path())).status, access === "--public" ? 200 : 404);
  });
}

test("a tab hears of new posts, backlinks, votes, deletions and marks, and of nothing else", async () => {
  const { thread, news } = await follow([], { text: "opening", poll: "Yes\nNo" });
  await member.write(thread.path, "second");
  await member.write(thread.path, "third");
  assert.deepEqual(numbersIn(await news()), [2, 3]);
  assert.equal((await news()).text, "\n");

  const quoting = await member.write(thread.path, ">>2 agreed");
  const quoted = await news();
  assert.deepEqual(numbersIn(quoted), [4, 2]);
  assert.match(quoted.text.split('id="quoted"')[1], /&gt;&gt;4/);
  assert.doesNotMatch(quoted.text, /second/);

  (await member.postJson(`${thread.api}/votes`, { option: 1 })).expect(204);
  assert.match((await news()).text, /1 vote\b/);

  await site.command("post", "delete", quoting.ref);
  const deleted = await news();
  assert.equal(deleted.find(/data-gone="(.*?)"/), "4,");
  assert.doesNotMatch(deleted.text, /agreed|&gt;&gt;4/);

  const admin = await site.staff("admin");
  (await admin.post("/mod/post", { post: thread.ref, act: "lock" })).expect(303);
  assert.match((await news()).text, /<h1>.*locked.*<\/h1>/s);
  await site.command("post", "delete", thread.ref);
  (await news()).expect(404);
});

test("no post is missed, however polls and posts interleave", async () => {
  const { thread, path } = await follow(["--members"]);
  const tab = async (pause) => {
    const seen = new Set();
    let address = path();
    await eventually(async () => {
      await sleep(pause);
      const reply = (await member.get(address)).expect(200);
      for (const number of numbersIn(reply)) seen.add(number);
      if (roundOf(reply)) address = address.replace(/\d+$/, roundOf(reply));
      return seen.has(31);
    });
    return [...seen].sort((a, b) => a - b);
  };
  const tabs = Promise.all([0, 130, 700, 1500].map(tab));
  for (const number of range(2, 31))
    await member.write(thread.path, `reply ${number}`).then(() => sleep(number * 7));
  for (const seen of await tabs) assert.deepEqual(seen, range(2, 31));
});

test("a tab that is too far behind is told to load the page again", async () => {
  const { thread, path, news } = await follow([]);
  await grow(site, thread, 101, 10);
  (await news()).expect(410);
  (await member.fresh(path().replace(/\d+$/, "1"))).expect(410);
  for (const round of ["007", "x", "1.5"])
    (await member.get(path().replace(/\d+$/, round))).expect(404);
});
