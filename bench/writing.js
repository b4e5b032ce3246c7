// Replies and uploads, and how soon others see them.
import assert from "node:assert/strict";
import fs from "node:fs";

import { BIN, output } from "../tests/support/site.js";
import { compare, every, milliseconds, percentile, pgbench, wrk } from "./measure.js";

// What PostgreSQL logs of one reply, as a pgbench script over 50 threads.
async function statementsOfAReply(site, board) {
  const log = () => fs.readFileSync(site.file("log/postgres.log"), "utf8");
  await site.reader.write(`/${board}/37`, "The account's first post runs more.");
  for (const setting of [
    "statement = 'all'",
    "error_verbosity = 'default'",
    "parameter_max_length = -1",
  ])
    await site.sql(`ALTER DATABASE breakroom SET log_${setting}`);
  await site.configure();
  const start = log().length;
  const { post } = await site.reader.write(
    `/${board}/37`,
    "Reply 12345: I heard the same from several people.",
  );
  const entries = log()
    .slice(start)
    .split(/^\d{4}-.*? UTC /m)
    .map((entry) => entry.match(/^\[(\d+)\] \w+: +(.*)/s))
    .filter(Boolean);
  await site.sql("ALTER DATABASE breakroom RESET ALL");
  await site.configure();

  const session = entries.find(([, , text]) => text.includes("INSERT INTO posts"))[1];
  const texts = entries.filter(([, pid]) => pid === session).map(([, , text]) => text.trim());
  const id = await site.sql(`SELECT first_thread_id(id, 37) FROM boards WHERE name = '${board}'`);
  const known = { "'37'": ":thread", [`'${id}'`]: ":thread_id", [`'${post}'`]: ":last_post" };
  // Each other id or keyed hash becomes a random number of its own.
  const hashes = [];
  const variable = (value) => {
    if (!/^'\d{15,19}'$/.test(value)) return known[value] ?? value;
    if (!hashes.includes(value)) hashes.push(value);
    return `:hash${hashes.indexOf(value)}`;
  };
  const statements = texts.flatMap((text, index) => {
    const sql = text.match(/^(?:statement|execute \w+): (.*)/s)?.[1];
    if (!sql || sql.startsWith("SET ")) return [];
    const values = texts[index + 1]?.startsWith("parameters: ")
      ? texts[index + 1].split(/(?:^parameters: |, )\$\d+ = /).slice(1)
      : [];
    return (
      sql.replace(/\$(\d+)/g, (_, number) => variable(values[number - 1])) +
      (sql.includes("last_post + 1") ? " \\gset" : ";")
    );
  });
  const settings = hashes.map((_, index) => `\\set hash${index} random(1, 4000000000000000000)`);
  const threads = ["\\set thread random(1, 50)", `\\set thread_id ${id} - 37 + :thread`];
  return [...threads, ...settings, ...statements, ""].join("\n");
}

export async function* replies(site) {
  const board = await site.seeded("busy", 50, 100);
  await site.setBans(10000);
  const script = await statementsOfAReply(site, board);
  const count = async () => Number(await site.sql("SELECT count(*) FROM posts"));
  const ours = async (round) => {
    const lua = `local tokens, n = {${site.tokens.map((token) => `"${token}"`)}}, 0
      request = function()
        n = n + 1
        return wrk.format("POST", "/${board}/" .. (n % 50 + 1), {Authorization = "Bearer " .. tokens[n % 1000 + 1], ["Content-Type"] = "application/x-www-form-urlencoded"},
                          "text=Reply+${round}+" .. n .. ":+I+heard+the+same+from+several+people.")
      end`;
    const before = await count();
    const { rate, requests } = await wrk(site, site.url, {
      size: 0,
      lua,
      connections: 8,
      seconds: 2,
    });
    assert.ok((await count()) - before >= requests);
    return rate;
  };
  const {
    ours: own,
    base,
    ratio,
  } = await compare(ours, () => pgbench(site, script, { clients: 4, seconds: 2 }), 7);
  await site.setBans(0);
  yield {
    work: "Durable replies with 10,000 bans / pgbench on their statements",
    least: 1,
    value: ratio,
    detail: `${Math.round(own)} and ${Math.round(base)} a second`,
  };
}

// 1,000 readers poll 20 threads once a second, while 10 posts a second arrive.
export async function* freshness(site) {
  const board = await site.usual();
  const SECONDS = 30;
  const [waiting, delays] = [
    { thread: new Map(), board: new Map() },
    { thread: [], board: [] },
  ];
  const note = (place, text) => {
    for (const [mark, time] of waiting[place])
      if (text.includes(mark) && waiting[place].delete(mark))
        delays[place].push(performance.now() - time);
  };
  const validators = new Map();
  let reads = 0;
  const poll = async (reader, path, place) => {
    const reply = await site
      .light(reader)
      .get(path, validators.has(reader) ? { "if-none-match": validators.get(reader) } : {});
    validators.set(reader, reply.headers.etag);
    reads += place === "thread";
    if (reply.status !== 304 && reader % 50 < 20) note(place, reply.expect(200).text);
  };
  const write = async (count) => {
    const mark = `mark${count}end`;
    await site.light(count).write(`/${board}/${200 + ((count * 7) % 20)}`, mark);
    waiting.thread.set(mark, performance.now());
    waiting.board.set(mark, performance.now());
  };
  const queried = async () => (await site.metrics())["breakroom_database_reads_total"];
  const polling = (seconds) =>
    every(1, seconds, (count) => poll(count % 1000, `/${board}/${200 + (count % 20)}`, "thread"));

  const before = await queried();
  await Promise.all([polling(SECONDS), every(100, SECONDS, write)]);
  const share = (100 * ((await queried()) - before)) / reads;
  for (const place of ["thread", "board"]) waiting[place].clear();
  await Promise.all([
    polling(SECONDS + 4),
    every(100, SECONDS, (count) => write(count + 10000)),
    every(50, SECONDS + 4, () => poll(1000, `/${board}/`, "board")),
  ]);
  assert.equal(waiting.thread.size + waiting.board.size, 0, "some posts never showed");
  yield {
    work: "Reads that reach PostgreSQL, %",
    most: 2,
    value: share,
    detail: "1,000 readers, 20 threads, 10 posts a second",
  };
  for (const [place, most] of [
    ["thread", 2],
    ["board", 3],
  ]) {
    yield {
      work: `Seconds until a reply shows in its ${place}, p99`,
      most,
      value: percentile(delays[place], 0.99) / 1000,
      detail: `median ${(percentile(delays[place], 0.5) / 1000).toFixed(2)}`,
    };
  }
}

export async function* uploads(site) {
  const board = await site.seeded("photos", 1, 1);
  const photo = async (size) => {
    const file = site.file(`${size}.jpg`);
    await output(
      "convert",
      [
        "-seed",
        "1",
        "-size",
        "1008x756",
        "plasma:",
        "-resize",
        `${size}!`,
        "-attenuate",
        "0.2",
        "+noise",
        "Gaussian",
        "-sampling-factor",
        "2x2",
        "-quality",
        "92",
        file,
      ],
      { env: { ...process.env, MAGICK_THREAD_LIMIT: "2" } },
    );
    await output("exiftool", ["-overwrite_original", "-Orientation#=6", file]);
    return { file, name: "photo.jpg", bytes: fs.readFileSync(file) };
  };
  const small = await photo("4032x3024");
  const { ours, base, ratio } = await compare(
    (round) =>
      milliseconds(() => site.reader.write(`/${board}/1`, { text: `photo ${round}`, file: small })),
    () =>
      milliseconds(() =>
        output("convert", [small.file, "-auto-orient", "-strip", site.file("converted.jpg")]),
      ),
  );
  yield {
    work: "12-megapixel upload / convert",
    most: 1.2,
    value: ratio,
    detail: `${Math.round(ours)} and ${Math.round(base)} ms, ${(small.bytes.length / 2 ** 20).toFixed(1)} MB`,
  };

  fs.writeFileSync(
    site.file("timed-helper"),
    `#!/bin/sh\nexec /usr/bin/time -f %M -o ${site.file("peak")} ${BIN}/breakroom-media "$@"\n`,
    { mode: 0o755 },
  );
  await site.configure({ "paths.media_helper": site.file("timed-helper") });
  await site.reader.write(`/${board}/1`, { file: await photo("8064x6048") });
  await site.configure({ "paths.media_helper": `${BIN}/breakroom-media` });
  yield {
    work: "Peak memory for a 48-megapixel photo, MB",
    most: 1024,
    value: Number(fs.readFileSync(site.file("peak"), "utf8")) / 1024,
  };
}
