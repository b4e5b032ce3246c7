import assert from "node:assert/strict";
import { test } from "node:test";

import { isLong, underLoad } from "../support/load.js";
import { random } from "../support/random.js";
import { childrenOf, eventually, filesUnder, sleep, useSite, within } from "../support/site.js";

let member;
const site = useSite({}, async () => (member = await site.member()));

test("kill -9 of workers, the refresher and the media helper loses and doubles nothing", async () => {
  const next = random(11);
  const victims = [
    () => site.workers("pages"),
    () => site.workers("uploads"),
    () => [site.pid("refresher")],
    () => site.workers("uploads").flatMap(childrenOf),
  ];
  await underLoad(site, member, async () => {
    for (let kills = 0; kills < (isLong ? 200 : 40);) {
      await sleep(next(kills % victims.length === 3 ? 10 : 300));
      try {
        const pids = victims[kills % victims.length]();
        if (pids.length > 0 && process.kill(pids[next(pids.length)], "SIGKILL")) kills++;
      } catch (error) {
        if (!["ESRCH", "ENOENT"].includes(error.code)) throw error;
      }
    }
  });
  await site.command("job", "housekeeping");
  assert.equal(
    filesUnder(site.file("media/boards")).length,
    2 * Number(await site.sql("SELECT count(*) FROM files")),
  );
});

test("a reload of the workers and of nginx fails no request", async () => {
  const { reads, writes } = await underLoad(site, member, async (load) => {
    for (let round = 0; round < (isLong ? 20 : 3); round++) {
      await site.command("migrate");
      await site.configure({ "site.name": `Release ${round}` });
      process.kill(site.pid("nginx"), "SIGHUP");
      await load.progress();
    }
  });
  assert.deepEqual([[...reads], [...writes]], [[200], [303]]);
});

test("with the refresher stopped, threads stay fresh, /readyz and the metrics say so, and boards catch up after", async () => {
  const { reads, writes } = await underLoad(
    site,
    member,
    async ({ threads: [{ path, board }] }) => {
      const refresher = await eventually(
        async () => (await site.visitor.get("/readyz")).status === 200 && site.pid("refresher"),
      );
      const supervisor = childrenOf(site.process.pid).find((pid) =>
        childrenOf(pid).includes(refresher),
      );
      process.kill(supervisor, "SIGSTOP");
      process.kill(refresher, "SIGKILL");
      try {
        await member.write(`/${board}/`, "opened meanwhile");
        await member.write(path, "answered meanwhile");
        await within(2, async () =>
          (await site.visitor.get(path)).text.includes("answered meanwhile"),
        );
        assert.match(
          await eventually(async () => (await site.visitor.get("/readyz")).find(/(.*refresher.*)/)),
          /has stopped/,
        );
        (await site.visitor.get("/healthz")).expect(200);
        const metrics = await site.metrics();
        assert.ok(
          metrics.breakroom_snapshot_age_seconds > 9 && metrics.breakroom_refresh_lag_seconds > 5,
        );
      } finally {
        process.kill(supervisor, "SIGCONT");
      }
      await eventually(async () =>
        (await site.visitor.get(`/${board}/`)).text.includes("opened meanwhile"),
      );
    },
  );
  assert.deepEqual([[...reads], [...writes]], [[200], [303]]);
});
