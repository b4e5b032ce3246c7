// What happens at ten times the size.
import assert from "node:assert/strict";

import { BIN, output, sleep } from "../tests/support/site.js";
import { compare, inTurn, median, milliseconds, percentile, SHORT, wrk } from "./measure.js";
import { drawing } from "./reading.js";
import { Stage } from "./stage.js";

const inMilliseconds = ({ ours, base, ratio }) => ({
  value: ratio,
  detail: `${ours.toFixed(2)} and ${base.toFixed(2)} ms`,
});

async function drawnAtTenTimes(name, what, large, usual) {
  return {
    work: `${name} page, no cache, at 10 times the ${what} / usual`,
    most: 1.2,
    ...inMilliseconds(await compare(large, usual, SHORT.rounds)),
  };
}

function refreshing(site, board) {
  return async () => {
    const id = await site.sql(`SELECT id FROM boards WHERE name = '${board}'`);
    const refresh = ["-c", `REFRESH MATERIALIZED VIEW CONCURRENTLY board_view_${id}`];
    const args = [
      "psql",
      "-Xq",
      "-c",
      "SET jit = off; SET enable_seqscan = off",
      "-c",
      "\\timing on",
      ...Array(9).fill(refresh).flat(),
    ];
    return median(
      [...(await output(site.file("pg"), args, { cwd: "/" })).matchAll(/Time: ([\d.]+)/g)].map(
        ([, time]) => Number(time),
      ),
    );
  };
}

export async function* scale(site) {
  const usual = await site.usual();
  const deep = await site.seeded("deep", 500, 1000);
  yield {
    work: "A refresh at 10 times the posts / usual",
    most: 1.5,
    ...inMilliseconds(await compare(refreshing(site, deep), refreshing(site, usual))),
  };

  const wide = await site.seeded("wide", 5000, 100);
  for (const [name, page] of [
    ["Board", ""],
    ["Thread", "7"],
    ["Catalog", "catalog"],
    ["Feed", "feed.atom"],
  ]) {
    yield drawnAtTenTimes(
      name,
      "threads",
      drawing(site, `/${wide}/${page}`),
      drawing(site, `/${usual}/${page}`),
    );
  }
}

export async function* archive(site) {
  const bare = await site.seeded("bare", 500, 4);
  const old = await site.seeded("old", 500, 4);
  await site.command("board", "set", old, "--archive-days", 365);
  await site.command("seed", old, "--threads", 50_000, "--posts", 4);
  await site.sql("VACUUM ANALYZE");
  await site.settled();
  for (const [name, ours, base] of [
    ["A refresh", refreshing(site, old), refreshing(site, bare)],
    ["Board page", drawing(site, `/${old}/`), drawing(site, `/${bare}/`)],
    ["Thread page", drawing(site, `/${old}/50100`), drawing(site, `/${bare}/100`)],
    ["Catalog", drawing(site, `/${old}/catalog`), drawing(site, `/${bare}/catalog`)],
    ["Feed", drawing(site, `/${old}/feed.atom`), drawing(site, `/${bare}/feed.atom`)],
  ]) {
    yield {
      work: `${name}, no cache, with an archive 100 times the board / with none`,
      most: 1.2,
      ...inMilliseconds(await compare(ours, base, SHORT.rounds)),
    };
  }
}

export async function* bans(site) {
  const lounge = await site.seeded("lounge", 20, 100, "--members");
  const { url, size } = await site.twin(`/${lounge}/7`, site.reader);
  const checking = async () =>
    1000 / (await wrk(site, url, { size, lua: inTurn(site.tokens) })).rate;
  const checks = await compare(
    async () => {
      await site.sql(
        "INSERT INTO blacklist SELECT 10000 + n * 7919, current_date + 30 FROM generate_series(1, 100000) n",
      );
      await sleep(1000);
      return checking();
    },
    async () => {
      await site.sql("DELETE FROM blacklist");
      await sleep(1000);
      return checking();
    },
  );
  yield {
    work: "A private page with 100,000 revoked tokens / usual",
    most: 1.2,
    ...inMilliseconds(checks),
  };

  const rateWith = (count) => async () => {
    await site.setBans(count);
    await checking(); // Each worker meets each token.
    return 1000 / (await checking());
  };
  const { ours, base, ratio } = await compare(rateWith(10000), rateWith(0));
  yield {
    work: "Private pages' rate with 10,000 bans / with none",
    least: 0.9,
    value: ratio,
    detail: `${Math.round(ours)} and ${Math.round(base)} a second`,
  };

  await site.setBans(10000);
  const firsts = [];
  for (const token of await site.newTokens(300)) {
    const client = site.client({ token });
    firsts.push(await milliseconds(async () => (await client.get("/account/session")).expect(200)));
  }
  yield {
    work: "A token's first request with 10,000 bans, p99, ms",
    most: 10,
    value: percentile(firsts, 0.99),
    detail: `median ${median(firsts).toFixed(2)}`,
  };
  await site.setBans(0);
}

// Some pages span the whole site, so each size is a site of its own.
export async function* crowding() {
  const sites = [];
  const filled = async (boards, threads) => {
    const site = new Stage();
    sites.push(site);
    await site.start();
    for (let index = 0; index < boards; index++) await site.seeded(`board${index}`, threads, 4);
    return site;
  };
  try {
    const usual = await filled(5, 500);
    const spanning = { Front: "/", "All-boards": "/all" };
    for (const [what, boards, threads, pages] of [
      ["threads", 5, 5000, spanning],
      ["boards", 50, 500, { Board: "/board0/", ...spanning }],
    ]) {
      const large = await filled(boards, threads);
      for (const [name, path] of Object.entries(pages)) {
        yield drawnAtTenTimes(name, what, drawing(large, path), drawing(usual, path));
      }
    }
  } finally {
    for (const site of sites) await site.remove();
  }
}

export async function* markup() {
  const times = (await output(`${BIN}/bench_markup`))
    .split("\n")
    .map((line) => line.split(" ").map(Number));
  assert.ok(times.length > 10);
  const slowest = Math.max(...times.map(([, long]) => long)) * 1000;
  yield {
    work: "Markup, worst input at 10 times the length / usual",
    most: 12,
    value: Math.max(...times.map(([short, long]) => long / short)),
    detail: `at most ${slowest.toFixed(1)} ms a post`,
  };
}
