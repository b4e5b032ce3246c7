// What the site takes of its host.
import assert from "node:assert/strict";

import { sample, sleep } from "../tests/support/site.js";
import { cpuSeconds, inTurn, megabytes, processes, wrk } from "./measure.js";
import { Stage } from "./stage.js";

export async function* idle(site) {
  await site.usual();
  await site.settled();
  // PostgreSQL would spend the minute tidying after the parts that wrote.
  await site.sql("VACUUM ANALYZE");
  await site.sql("CHECKPOINT");
  const versions = () =>
    site.sql("SELECT array_agg(xmin::text ORDER BY board_id) FROM board_stamps");
  const [before, start] = [await versions(), cpuSeconds(site)];
  await sleep(60000);
  const used = cpuSeconds(site) - start;
  assert.equal(await versions(), before, "an idle board was refreshed");
  yield {
    work: "An idle site, % of a core",
    most: 1,
    value: (used / 60) * 100,
    detail: "no refresh; with nginx and PostgreSQL",
  };
}

const shareOf = (site, name) =>
  processes(site, name).reduce((sum, pid) => sum + megabytes(pid, "Pss"), 0);

// The demo, on which three members sign up, read, search and post a picture.
async function* smallSite(site) {
  const weigh = async (when) => {
    await sleep(3000);
    const detail = `nginx has ${shareOf(site, /^nginx/).toFixed(0)}`;
    const work = `A small site with nginx ${when}, MB (PSS)`;
    return { work, most: 60, value: shareOf(site, /^(breakroom|nginx)/), detail };
  };
  yield weigh("at its start");
  for (const name of ["ann", "bob", "cy"]) {
    const member = await site.colleague(`${name}@example.com`);
    for (const path of ["/", "/talk/", "/talk/1", "/lounge/", "/account/new", "/search?q=pay"]) {
      const paths = [path, "/account/session?own=1", "/account/style.css?thread=/talk/1"];
      for (const reply of await Promise.all(paths.map((one) => member.get(one)))) reply.expect(200);
    }
    await member.write("/talk/1", { text: "A picture", file: sample("grey.png") });
  }
  yield weigh("after each kind of work");
}

export const small = () => Stage.alone({ demo: true, limits: true }, smallSite);

export async function* memory(site) {
  const [usual, lounge] = [await site.usual(), await site.seeded("lounge", 20, 100, "--members")];
  const [open, closed, drawn] = await Promise.all([
    site.twin(`/${usual}/7`),
    site.twin(`/${lounge}/7`, site.reader),
    site.twin(`/${usual}/catalog`),
  ]);
  const sizes = [];
  for (let requests = 0; requests < 1e6;) {
    requests += (await wrk(site, open.url, { size: open.size, seconds: 1 })).requests;
    requests += (
      await wrk(site, closed.url, { size: closed.size, lua: inTurn(site.tokens), seconds: 3 })
    ).requests;
    requests += (
      await site.withoutPageCopies(() =>
        wrk(site, `${drawn.url}?new=1`, { size: drawn.size, connections: 4, seconds: 1 }),
      )
    ).requests;
    sizes.push(shareOf(site, /^breakroom/));
  }
  yield {
    work: "Our processes after a million requests, MB (PSS)",
    most: 100,
    value: sizes.at(-1),
    detail: `${sizes[1].toFixed(1)} early on`,
  };
  yield {
    work: "The largest page worker, MB (RSS)",
    most: 30,
    value: Math.max(...site.workers("pages").map((pid) => megabytes(pid, "Rss"))),
  };
}

// Thirty minutes of 10 posts a second, one in ten a new thread, at the cap.
export async function* growth(site) {
  const board = await site.seeded("capped", 100, 10);
  const query =
    "SELECT pg_database_size('breakroom'), sum(pg_total_relation_size(oid)) FROM pg_class WHERE relnamespace = 'pg_catalog'::regnamespace AND relkind = 'r'";
  const megabytesNow = async () =>
    (await site.sql(query)).split("|").map((bytes) => bytes / 2 ** 20);
  const samples = [];
  const start = performance.now();
  let newest = 100;
  for (let count = 0; count <= 18000; count++) {
    await sleep(start + count * 100 - performance.now());
    if (count % 10 === 0)
      newest = (await site.light(count).write(`/${board}/`, `Thread ${count}`)).thread;
    else
      await site
        .light(count)
        .write(
          `/${board}/${newest - (count % 7)}`,
          `>>1 Reply ${count}: I heard the same from several people.`,
        );
    if (count % 3000 === 0) samples.push(await megabytesNow());
  }
  await site.sql("UPDATE site SET words_indexed_on = current_date - 1");
  await site.command("job", "housekeeping");
  const tidied = await megabytesNow();
  for (const [index, name] of ["The database", "Its catalog"].entries()) {
    const sizes = samples.map((sample) => sample[index]);
    yield {
      work: `${name} at minute 30 / at minute 20`,
      most: 1.1,
      value: sizes[6] / sizes[4],
      detail: `${sizes.map((size) => size.toFixed(1)).join(", ")} MB, each 5 minutes; ${tidied[index].toFixed(1)} after the daily housekeeping`,
    };
  }
}
