// Each account has one budget of work, and holds at most two workers of a pool.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { test } from "node:test";

import { routes } from "../support/routes.js";
import { eventually, filesUnder, PASSWORD, sleep, useSite } from "../support/site.js";
import { range } from "../support/threads.js";

let board, thread;
const site = useSite({ limits: true }, async () => {
  board = await site.board();
  thread = await (await site.member()).write(`/${board}/`, "opening");
  await site.settled();
});

const TOO_MUCH = /Too many requests have come.*Try again in \d+ s/;
const debts = () => site.file("sockets/snapshot/debts");

// The two slots of an account's debt are those that a request which waits for a lock has raised.
async function slotsOf(member) {
  const slots = () => new Int32Array(Uint8Array.from(fs.readFileSync(debts())).buffer, 8);
  let slow;
  await site.whileLocked("LOCK invites", async () => {
    await eventually(() => slots().every((debt) => debt === 0));
    slow = member.get("/account/export");
    await sleep(500);
  });
  (await slow).expect(200);
  return [...slots()].flatMap((debt, at) => (debt > 0 ? [at] : []));
}

// Runs `meanwhile` while the account owes so many seconds.
async function owing(member, seconds, meanwhile) {
  member.slots ??= await slotsOf(member);
  const file = fs.openSync(debts(), "r+");
  const fill = (value) => {
    for (const at of member.slots) fs.writeSync(file, Int32Array.of(value * 1e6), 0, 4, 8 + 4 * at);
  };
  fill(seconds);
  const timer = setInterval(fill, 20, seconds);
  try {
    return await meanwhile();
  } finally {
    clearInterval(timer);
    fill(0);
    fs.closeSync(file);
  }
}

const requestsIn = async (pool, status) =>
  (await site.metrics())[`breakroom_requests_total{pool="${pool}",status="${status}"}`] ?? 0;

test("a flood spends its own account's budget, which then comes back and leaves no trace", async () => {
  const [greedy, other] = await Promise.all([site.member(), site.member()]);
  const before = await site.dump();
  let refusal;
  const flood = async () => {
    while (!refusal) {
      const reply = await greedy.get("/api/v1/news");
      if (reply.status !== 200) refusal = reply;
    }
  };
  await Promise.all(range(1, 8).map(flood));
  assert.equal(refusal.expect(429, TOO_MUCH).json.error.code, "too_much_work");
  (await other.get("/api/v1/news")).expect(200);
  await sleep(refusal.headers["retry-after"] * 1000);
  (await greedy.get("/api/v1/news")).expect(200);
  await eventually(() =>
    fs
      .readFileSync(debts())
      .subarray(8)
      .every((byte) => byte === 0),
  );
  const rows = (dump) => dump.replace(/^\\(un)?restrict.*/gm, "");
  assert.equal(rows(await site.dump()), rows(before));
  assert.match(fs.realpathSync(debts()), /^\/dev\/shm\//);
});

test("a spent budget refuses every route but the free ones, cached pages and sign-ins", async () => {
  const member = await site.member();
  const args = { board, thread: 1, poster: "abc234", stamp: 1, name: "a.jpg" };
  await owing(member, 4.5, async () => {
    for (const route of await routes()) {
      if (route.method === "DELETE" || route.path.endsWith("logout")) continue;
      const path = route.fill(args);
      const reply = await (route.method === "GET" ? member.get(path) : member.post(path, {}));
      const isSpared =
        ["free", "cached"].includes(route.work) ||
        (route.who === "anyone" && route.work === "slow");
      assert.equal(TOO_MUCH.test(reply.error ?? ""), !isSpared, `${route.method} ${path}`);
    }
    (await member.post("/login", { login: member.login, password: PASSWORD })).expect(303);
    (await member.request("DELETE", "/api/v1/session")).expect(204);
  });
});

test("heavy work is refused first, and rendering a page last", async () => {
  const member = await site.member();
  const fresh = await member.write(`/${board}/`, "not yet rendered");
  await site.settled();
  const statuses = (seconds, ...paths) =>
    owing(member, seconds, async () => {
      const replies = [];
      for (const path of paths) replies.push((await member.get(path)).status);
      return replies;
    });
  assert.deepEqual(await statuses(3.5, "/account/export", "/account/new"), [429, 200]);
  assert.deepEqual(await statuses(5.5, "/account/new", thread.path), [429, 200]);
  assert.deepEqual(await statuses(6.5, fresh.path, thread.path), [429, 200]);
  (await member.get(fresh.path)).expect(200);
});

test("a form that the budget refuses does nothing, and gives its text back", async () => {
  const member = await site.browser();
  await owing(member, 6.5, async () => {
    const reply = await member.post(thread.path, { text: "typed with care" });
    assert.equal(reply.expect(429, TOO_MUCH).typed, "typed with care");
    const report = await member.post("/report", { post: thread.ref, reason: "spam", note: "mine" });
    assert.match(report.expect(429, TOO_MUCH).text, /mine/);
  });
  assert.equal(await site.sql("SELECT count(*) FROM posts WHERE source LIKE 'typed%'"), "0");
});

test("a form's second send gets the first answer, though the budget is spent by then", async () => {
  const member = await site.member();
  const send = () =>
    member.post(
      "/api/v1/reports",
      { post: thread.ref, reason: "spam" },
      { "idempotency-key": "k" },
    );
  const first = await send();
  assert.ok(first.status < 300);
  await owing(member, 4.5, async () => assert.equal((await send()).status, first.status));
});

test("several sign-ins at once all work, and a form that spends nothing is small", async () => {
  const { login } = await site.member();
  const signIn = () => site.client().post("/api/v1/session", { login, password: PASSWORD });
  for (const reply of await Promise.all(range(1, 4).map(signIn))) assert.ok(reply.json.token);
  (await site.visitor.post("/view", { back: "x".repeat(20_000) })).expect(400);
  (await site.visitor.post("/takedown", { ["x".repeat(201)]: "1" })).expect(413);
});

test("a token that was signed out spends nothing of its account", async () => {
  const member = await site.member();
  member.slots = await slotsOf(member);
  (await member.request("DELETE", "/api/v1/session")).expect(204);
  await site.settled();
  await owing(member, 4.5, async () => (await member.get("/api/v1/news")).expect(401));
});

test("an account's requests hold two workers of a pool, and the rest wait elsewhere", async () => {
  const [greedy, other] = await Promise.all([site.member(), site.member()]);
  const waiting = () =>
    site.sql(
      "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'",
    );
  const before = await requestsIn("bulk", 200);
  let exports;
  await site.whileLocked("LOCK invites", async () => {
    exports = range(1, 6).map(() => greedy.get("/account/export"));
    await eventually(async () => (await waiting()) === "4");
    (await site.client().post("/login", { login: other.login, password: PASSWORD })).expect(303);
  });
  const statuses = (await Promise.all(exports)).map(({ status }) => status);
  assert.ok(statuses.filter((status) => status === 200).length >= 4, `${statuses}`);
  assert.ok((await requestsIn("bulk", 200)) - before >= 2);
});

test("a page's burst of requests is answered whole", async () => {
  const member = await site.browser();
  const paths = [thread.path, "/account/session?own=1", "/all", `/account/style.css`, "/account"];
  for (const reply of await Promise.all(
    range(1, 6).flatMap(() => paths.map((one) => member.get(one))),
  ))
    reply.expect(200);
});

test("a member's page whose client has left is not made", async () => {
  const member = await site.member();
  const workers = site.workers("pages");
  const paths = ["/account/new", "/account/session?own=1", "/api/v1/news", "/mod"];
  for (const pid of workers) process.kill(pid, "SIGSTOP");
  try {
    for (const path of paths) {
      const socket = net.connect(site.port, "127.0.0.1");
      await once(socket, "connect");
      socket.write(
        `GET ${path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${member.token}\r\n\r\n`,
      );
      await sleep(100);
      socket.destroy();
    }
    await sleep(200);
  } finally {
    for (const pid of workers) process.kill(pid, "SIGCONT");
  }
  await eventually(async () => (await requestsIn("pages", 499)) === paths.length);
});

test("a board that is named like a member's pages is still cached", async () => {
  await site.command("board", "add", "account", "--title", "Accounting");
  await (await site.member()).write("/account/", "ledger");
  await site.settled();
  for (const path of ["/account/", "/account/1", "/account/catalog", "/account/feed.atom"]) {
    (await site.visitor.get(path)).expect(200);
    const keys = filesUnder(site.file("nginx/cache")).map((file) =>
      fs.readFileSync(file, "latin1"),
    );
    assert.ok(
      keys.some((text) => text.includes(` ${path}\n`)),
      path,
    );
  }
});

test("a post that is too soon is refused before the filters read it", async () => {
  const member = await site.member();
  await site.sql("INSERT INTO filters (kind, pattern, action) VALUES ('word', 'casino', 'refuse')");
  (await member.post(thread.path, { text: "casino" })).expect(400);
  await member.write(thread.path, "a refusal has used up nothing");
  (await member.post(thread.path, { text: "casino" })).expect(429, /once in/);
});
