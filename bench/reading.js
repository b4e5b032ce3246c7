// Pages from the cache, and without it.
import { sleep } from "../tests/support/site.js";
import {
  compare,
  gzipMilliseconds,
  inTurn,
  median,
  medianRatio,
  pgbench,
  rounds,
  SHORT,
  wrk,
} from "./measure.js";

const perSecond = ({ ours, base }) => `${Math.round(ours)} and ${Math.round(base)} a second`;

// Each side is [url, wrk's options]: ours, static's, and the bare cache's two if it takes part.
async function shareOfStatic(site, sides, size) {
  const rates = sides.map(
    ([url, options]) =>
      async () =>
        (await wrk(site, url, { size, seconds: SHORT.seconds, ...options })).rate,
  );
  const [own, base, ...bare] = await rounds(rates, SHORT.rounds);
  const details = [
    perSecond({ ours: median(own), base: median(base) }),
    size > 0 && `${(size / 1024).toFixed(1)} KB`,
  ];
  return {
    value: medianRatio(own, base),
    bare: bare.map((side) => medianRatio(side, base)),
    detail: details.filter(Boolean).join(", "),
  };
}

export async function* cached(site) {
  const board = await site.usual();
  const signedIn = { headers: { Cookie: `session=${site.tokens[0]}` } };
  for (const [name, path] of [
    ["board", `/${board}/`],
    ["thread", `/${board}/7`],
    ["catalog", `/${board}/catalog`],
  ]) {
    const { url, staticUrl, reply, size } = await site.twin(path);
    yield {
      work: `Public ${name} page / static`,
      least: 0.95,
      ...(await shareOfStatic(
        site,
        [url, staticUrl, ...(await site.bare.copy(reply))].map((address) => [address]),
        size,
      )),
    };
    const members = await site.twin(path, site.reader);
    yield {
      work: `Public ${name} page, signed in / static`,
      least: 0.95,
      ...(await shareOfStatic(
        site,
        [
          [url, signedIn],
          [members.staticUrl, signedIn],
        ],
        members.size,
      )),
    };
  }
  const { url, staticUrl, reply } = await site.twin(`/${board}/7`);
  const unchanged = async (address) => [
    address,
    {
      headers: { "If-None-Match": (await fetch(address, { method: "HEAD" })).headers.get("etag") },
    },
  ];
  const sides = await Promise.all(
    [url, staticUrl, ...(await site.bare.copy(reply))].map(unchanged),
  );
  yield { work: "A reader's 304 / static's", least: 0.9, ...(await shareOfStatic(site, sides, 0)) };
}

export async function* restricted(site) {
  const board = await site.seeded("lounge", 20, 100, "--members");
  const readers = { lua: inTurn(site.tokens) };
  for (const [name, path] of [
    ["board", `/${board}/`],
    ["thread", `/${board}/7`],
  ]) {
    const { url, staticUrl, size } = await site.twin(path, site.reader);
    yield {
      work: `Private ${name} page, 1,000 readers / static`,
      least: 0.22,
      ...(await shareOfStatic(
        site,
        [
          [url, readers],
          [staticUrl, readers],
        ],
        size,
      )),
    };
  }
}

export async function* hot(site) {
  const board = await site.usual();
  const SECONDS = 4;
  let halfway;
  const ours = async (round) => {
    const path = `/${board}/${100 + round}`;
    const { size, url } = await site.twin(path);
    const reading = wrk(site, url, { size: [size, 4 * size], seconds: SECONDS });
    const start = performance.now();
    const writes = [];
    for (let count = 0; count < 50 * SECONDS; count++) {
      await sleep(start + count * 20 - performance.now());
      writes.push(
        site
          .light(count)
          .write(
            path,
            `>>${1 + (count % 90)} Reply ${count}: I heard the same from ${count * 37} people.`,
          ),
      );
      if (count === 25 * SECONDS) writes.push(site.twin(path).then((twin) => (halfway = twin)));
    }
    await Promise.all(writes);
    return reading;
  };
  const [own, base] = await rounds(
    [ours, () => wrk(site, halfway.staticUrl, { size: halfway.size, seconds: SECONDS })],
    5,
  );
  const figures = (key) => ({
    value: median(own.map((run, round) => run[key] / base[round][key])),
    ours: median(own.map((run) => run[key])),
    base: median(base.map((run) => run[key])),
  });
  yield {
    work: "Hot thread at 50 replies a second / static",
    least: 0.7,
    ...figures("rate"),
    detail: perSecond(figures("rate")),
  };
  yield {
    work: "Its p99 / static's",
    most: 3,
    ...figures("p99"),
    detail: `${figures("p99").ours.toFixed(1)} and ${figures("p99").base.toFixed(1)} ms`,
  };
}

// One request at a time, past the cache.
export function drawing(site, path) {
  return async () => {
    const options = { size: (await site.twin(path)).size, connections: 1, seconds: SHORT.seconds };
    return (await site.withoutPageCopies(() => wrk(site, `${site.url}${path}?new=1`, options))).p50;
  };
}

export async function* uncached(site) {
  const board = await site.seeded("long", 2, 500);
  const id = await site.sql(`SELECT id FROM boards WHERE name = '${board}'`);
  const { reply } = await site.twin(`/${board}/1`);
  const query = `SELECT number, created_at, html, badge, poster_id, by_opener, by_staff FROM posts WHERE thread_id = first_thread_id(${id}, 1) AND hidden IS NULL ORDER BY number`;
  const { ours, base, ratio } = await compare(
    drawing(site, `/${board}/1`),
    async () =>
      1000 / (await pgbench(site, query, { transactions: 200 })) + gzipMilliseconds(reply.bytes),
    SHORT.rounds,
  );
  yield {
    work: "500-post thread, no cache / its query plus gzip",
    most: 2,
    value: ratio,
    detail: `${ours.toFixed(1)} and ${base.toFixed(1)} ms`,
  };
}
