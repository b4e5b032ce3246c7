import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { isLong, underLoad } from "../support/load.js";
import { childrenOf, eventually, output, PASSWORD, sleep, useSite } from "../support/site.js";

let member;
const site = useSite({ ownCluster: true }, async () => (member = await site.member()));

const control = (...args) =>
  output(
    site.file("pg"),
    ["pg_ctl", "--silent", "--log", site.file("postgres/restart.log"), ...args],
    { cwd: "/" },
  );

const whileLocked = (statement, meanwhile) =>
  site.whileLocked(statement, () => Promise.all([meanwhile(), sleep(isLong ? 60000 : 0)]));

test("while PostgreSQL is down, public pages are served, private ones stay closed, and a poster keeps their text", async () => {
  const inside = await member.write(`/${await site.board("--members")}/`, "private");
  const deleted = await member.write(`/${await site.board()}/`, "deleted before the outage");
  await site.settled();
  for (const path of [inside.path, deleted.path, `/${deleted.board}/`])
    (await member.get(path)).expect(200);
  await site.command("post", "delete", deleted.ref);

  const { reads } = await underLoad(site, member, async ({ threads: [{ path }] }) => {
    await sleep(2500);
    // The load reads as a member, and visitors have a version of their own in the cache.
    for (const page of [path, "/"]) (await site.visitor.get(page)).expect(200);
    await control("stop", "--mode=immediate");
    for (const wait of [0, 3000]) {
      await sleep(wait);
      for (const page of [path, "/", "/faq", "/healthz"])
        (await site.visitor.get(page)).expect(200);
      for (const page of [inside.path, "/missing/1", deleted.path, `/${deleted.board}/`, "/readyz"])
        (await site.visitor.get(page)).expect(503);
      assert.equal(
        (await member.post(path, { text: "typed with care" })).expect(503, /database/).typed,
        "typed with care",
      );
      (await site.client().post("/login", { login: member.login, password: PASSWORD })).expect(503);
      assert.equal((await site.metrics()).breakroom_database_up, 0);
    }
    await control("start", "--options", `-k ${site.file("sockets/pg")} -c listen_addresses=`);
    await eventually(async () => (await site.visitor.get("/readyz")).status === 200);
    (await member.get(inside.path)).expect(200);
  });
  assert.deepEqual([...reads], [200]);
});

test("while PostgreSQL is frozen, cached pages and /healthz answer, and nothing deleted comes back", async () => {
  const kept = await member.write(`/${await site.board()}/`, "kept");
  const other = await member.write(`/${await site.board()}/`, "opening");
  const deleted = await member.write(other.path, "deleted a moment before");
  await site.settled();
  await sleep(1500);
  for (const { path } of [kept, other]) (await site.visitor.get(path)).expect(200);

  const server = parseInt(fs.readFileSync(site.file("postgres/postmaster.pid"), "utf8"));
  await site.command("post", "delete", deleted.ref);
  process.kill(server, "SIGSTOP");
  const frozen = [server, ...childrenOf(server)];
  try {
    for (const pid of frozen) process.kill(pid, "SIGSTOP");
    const posts = [1, 2, 3, 4, 5, 6].map((i) => member.post(kept.path, { text: `typed ${i}` }));
    await sleep(2500);
    for (let round = 0; round < 8; round++) {
      for (const page of [kept.path, "/healthz", "/faq"])
        (await site.visitor.get(page)).expect(200);
      assert.doesNotMatch((await site.visitor.get(other.path)).text, /a moment before/);
      await sleep(400);
    }
    (await site.visitor.get("/readyz")).expect(503);
    for (const reply of await Promise.all(posts)) assert.match(reply.expect(503).typed, /^typed/);
  } finally {
    for (const pid of frozen.reverse()) process.kill(pid, "SIGCONT");
  }
  // A worker that waited in vain learns from the refresher that the server is back.
  await site.settled();
  for (let i = 0; i < 12; i++) await member.write(kept.path, `again ${i}`);
});

test("a lock on one thread costs its posters a 503, and nobody else anything", async () => {
  const stuck = await member.write(`/${await site.board()}/`, "stuck");
  // One account's posts take turns, so the load's own would wait too.
  const poster = await site.member();
  const { reads, writes } = await underLoad(
    site,
    member,
    (load) =>
      whileLocked(
        `SELECT FROM threads WHERE board_id = (SELECT id FROM boards WHERE name = '${stuck.board}') FOR UPDATE`,
        async () => {
          let hasRefusal = false;
          const replies = Promise.all(
            [1, 2, 3, 4].map((i) =>
              poster.post(stuck.path, { text: `waiting ${i}` }).finally(() => (hasRefusal = true)),
            ),
          );
          await sleep(300);
          await load.progress(2);
          (await site.visitor.fresh(stuck.path)).expect(200);
          assert.ok(!hasRefusal, "the others waited for the stuck posters");
          for (const reply of await replies) assert.match(reply.expect(503).typed, /^waiting \d$/);
        },
      ),
    { pictures: false },
  );
  assert.deepEqual([[...reads], [...writes]], [[200], [303]]);
  await member.write(stuck.path, "waiting 1");
});

test("under a lock on all posts, public pages are served from the cache", async () => {
  const { reads } = await underLoad(site, member, async ({ threads: [{ path }] }) => {
    await sleep(1500);
    await whileLocked("LOCK posts", async () => {
      assert.equal((await member.post(path, { text: "kept" })).expect(503).typed, "kept");
    });
  });
  assert.deepEqual([...reads], [200]);
});

test("a search that runs out of time says so, and keeps its words", async () => {
  await whileLocked("LOCK posts", async () => {
    const [page, api] = await Promise.all(
      ["/search", "/api/v1/search"].map((path) => site.visitor.get(`${path}?q=dental+plan`)),
    );
    assert.equal(page.expect(503, /took too long/).find(/name="q" value="(.*?)"/), "dental plan");
    assert.equal(api.expect(503).json.error.code, "search_too_slow");
  });
  (await site.visitor.get("/search?q=dental+plan")).expect(200);
});

test("a short lock, such as a migration takes, fails no request", async () => {
  const inside = await member.write(`/${await site.board("--members")}/`, "private");
  const { reads, writes } = await underLoad(site, member, async () => {
    const migration = site.sql("BEGIN; LOCK posts; SELECT pg_sleep(2); COMMIT");
    await sleep(700);
    assert.equal(
      (await member.get(inside.path)).expect(200).headers["cache-control"],
      "private, no-store",
    );
    await migration;
  });
  assert.deepEqual([[...reads], [...writes]], [[200], [303]]);
});
