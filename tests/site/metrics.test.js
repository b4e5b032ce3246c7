import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { eventually, run, sample, useSite } from "../support/site.js";

const site = useSite();

test("the metrics count requests, their times, refusals and waiting videos, and name no board", async () => {
  const [member, board] = await Promise.all([site.member(), site.board()]);
  const before = await site.metrics();
  for (let i = 0; i < 3; i++) (await member.post(`/${board}/`, { text: "" })).expect(400);
  // The job ends now and then, and is started again.
  await eventually(async () => (await run("kill", ["-STOP", site.pid("videos")])).status === 0);
  await member.write(`/${board}/`, { file: sample("theora.ogv") });
  const after = await eventually(async () => {
    const metrics = await site.metrics();
    return metrics['breakroom_requests_total{pool="uploads",status="303"}'] === 1 && metrics;
  }).finally(() => process.kill(site.pid("videos"), "SIGCONT"));

  const growth = (name) => after[name] - (before[name] ?? 0);
  assert.deepEqual(
    [
      'breakroom_requests_total{pool="pages",status="400"}',
      'breakroom_refusals_total{kind="invalid"}',
      "breakroom_video_queue",
    ].map(growth),
    [3, 3, 1],
  );
  assert.equal(
    after['breakroom_request_seconds_bucket{pool="uploads",le="+Inf"}'],
    after['breakroom_request_seconds_count{pool="uploads"}'],
  );
  assert.ok(growth('breakroom_request_seconds_sum{pool="uploads"}') > 0);
  assert.ok(!Object.keys(after).some((name) => name.includes(board)));
  (await site.visitor.get("/metrics")).expect(404);
});

test("/readyz tells of a media directory that is gone, and a failure is one line in the log", async () => {
  const [member, board] = await Promise.all([site.member(), site.board()]);
  (await site.visitor.get("/readyz")).expect(200);
  fs.renameSync(site.file("media/jobs"), site.file("jobs"));
  assert.match((await site.visitor.get("/readyz")).expect(503).text, /media directory/);
  assert.equal(
    (await member.post(`/${board}/`, { file: sample("grey.png"), text: "kept" })).expect(500).typed,
    "kept",
  );
  fs.renameSync(site.file("jobs"), site.file("media/jobs"));
  assert.match(
    fs.readFileSync(site.file("log/uploads.log"), "utf8"),
    /^request failed: \/\{board\}\/ .*\n$/,
  );
});
