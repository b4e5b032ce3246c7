// The benchmark's instruments.
import assert from "node:assert/strict";
import fs from "node:fs";
import { gzipSync } from "node:zlib";

import { output, sleep } from "../tests/support/site.js";

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 7);

// The machine's speed drifts within seconds, so where it can, a measure takes many short rounds.
export const SHORT = { rounds: 6 * ROUNDS, seconds: 0.28 };

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
export const median = (values) => percentile(values, 0.5);

// Runs each of `measures` in turn, round after round, and gives each one's results.
export async function rounds(measures, count = ROUNDS) {
  const results = measures.map(() => []);
  for (let round = 0; round < count; round++) {
    for (const [index, measure] of measures.entries()) results[index].push(await measure(round));
  }
  return results;
}

export const medianRatio = (own, other) => median(own.map((value, round) => value / other[round]));

// The medians of two measures, and the median of their ratios in each round.
export async function compare(ours, base, count) {
  const [own, other] = await rounds([ours, base], count);
  return { ours: median(own), base: median(other), ratio: medianRatio(own, other) };
}

export async function milliseconds(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

// Starts `action` every `period` milliseconds, whether or not the last one has ended.
export async function every(period, seconds, action) {
  const [start, running] = [performance.now(), []];
  for (let count = 0; count * period < seconds * 1000; count++) {
    if (start + count * period > performance.now())
      await sleep(start + count * period - performance.now());
    running.push(action(count));
  }
  await Promise.all(running);
}

export const gzipMilliseconds = (bytes) =>
  median(
    Array.from({ length: 21 }, () => {
      const start = performance.now();
      gzipSync(bytes);
      return performance.now() - start;
    }),
  );

const REPORT = `done = function(summary, latency)
  local e = summary.errors
  print(string.format("\\n[%d, %d, %d, %d, %d, %d]", summary.requests, summary.duration, summary.bytes,
    e.connect + e.read + e.write + e.status + e.timeout, latency:percentile(50), latency:percentile(99)))
end`;

// It fails on any error, and unless replies have `size` bytes beside their headers: a number or a
// range. `lua` may define wrk's request().
export async function wrk(
  site,
  url,
  { size, headers = {}, lua = "", connections = 32, seconds = 1 },
) {
  fs.writeFileSync(site.file("wrk.lua"), `${lua}\n${REPORT}`);
  const flags = Object.entries({ "Accept-Encoding": "gzip", ...headers }).flatMap((header) => [
    "-H",
    header.join(": "),
  ]);
  // wrk takes only whole seconds, but reports when it is interrupted.
  const interrupt = [
    "--foreground",
    "--preserve-status",
    "--signal=INT",
    seconds < 1 ? seconds : 0,
  ];
  const printed = await output("timeout", [
    ...interrupt,
    "wrk",
    "-t1",
    `-c${connections}`,
    `-d${Math.ceil(seconds)}s`,
    "-s",
    site.file("wrk.lua"),
    ...flags,
    url,
  ]);
  const [requests, duration, bytes, errors, p50, p99] = JSON.parse(printed.split("\n").at(-1));
  const [least, most = least] = [size].flat();
  assert.ok(
    errors === 0 && bytes / requests > least && bytes / requests < most * 1.02 + 900,
    `wrong replies from ${url}: ${printed}`,
  );
  return { requests, rate: (requests / duration) * 1e6, p50: p50 / 1000, p99: p99 / 1000 };
}

// Lua that sends the same request with each of the tokens in turn.
export const inTurn = (tokens) => `local requests, at = {}, 0
init = function()
  for i, token in ipairs({${tokens.map((token) => `"${token}"`)}}) do
    wrk.headers["Cookie"] = "session=" .. token
    requests[i] = wrk.format()
  end
end
request = function() at = at % #requests + 1; return requests[at] end`;

// Transactions a second, over a time or a count.
export async function pgbench(site, script, { clients = 1, seconds, transactions }) {
  fs.writeFileSync(site.file("pgbench.sql"), script, { mode: 0o644 });
  const args = [
    "env",
    "PGOPTIONS=-c jit=off -c enable_seqscan=off -c plan_cache_mode=force_generic_plan",
    "pgbench",
    "-n",
    "-M",
    "prepared",
    "-c",
    clients,
    ...(seconds ? ["-T", seconds] : ["-t", transactions]),
    "-f",
    site.file("pgbench.sql"),
  ];
  return Number((await output(site.file("pg"), args, { cwd: "/" })).match(/tps = ([\d.]+)/)[1]);
}

// Empty once the process has ended, as the site's jobs do at any time.
function proc(pid, file) {
  try {
    return fs.readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch (error) {
    if (error.code !== "ENOENT" && error.code !== "ESRCH") throw error;
    return "";
  }
}

const descendants = (pid) =>
  proc(pid, `task/${pid}/children`)
    .split(" ")
    .filter(Boolean)
    .flatMap((child) => [child, ...descendants(child)]);

// Those of the site whose name matches.
export const processes = (site, name) =>
  descendants(site.process.pid).filter((pid) => name.test(proc(pid, "comm")));

// `kind` is Pss or Rss.
export const megabytes = (pid, kind) =>
  Number(proc(pid, "smaps_rollup").match(new RegExp(`^${kind}: +(\\d+)`, "m"))?.[1] ?? 0) / 1024;

// Of the site's processes, with those that have ended.
export const cpuSeconds = (site) =>
  descendants(site.process.pid)
    .flatMap((pid) => proc(pid, "stat").split(") ").at(-1).split(" ").slice(11, 15))
    .reduce((sum, ticks) => sum + ticks / 100, 0);

// The p95 of so many requests, as a figure.
export async function timed(work, most, count, request) {
  const [times] = await rounds([(number) => milliseconds(() => request(number))], count);
  const detail = `median ${median(times).toFixed(1)}`;
  return { work: `${work}, p95, ms`, most, value: percentile(times, 0.95), detail };
}
