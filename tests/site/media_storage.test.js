import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { BIN, eventually, filesUnder, sample, useSite } from "../support/site.js";

let member;
const site = useSite({}, async () => {
  member = await site.member();
  // The helper, behind a gate that the tests can shut.
  fs.writeFileSync(
    site.file("helper"),
    `#!/bin/sh\necho $$ >>${site.file("entered")}\nwhile [ -e ${site.file("gate")} ]; do sleep 0.05; done\nexec ${BIN}/breakroom-media "$@"\n`,
    { mode: 0o755 },
  );
  await site.configure({ "paths.media_helper": site.file("helper") });
});

const picture = (text) => ({ text, file: sample("grey.png") });
const pathsOf = async (written) =>
  (await member.read(written)).files.flatMap(({ url, thumb }) => [url, thumb]);
const statuses = (paths) =>
  Promise.all(paths.map(async (path) => (await site.visitor.get(path)).status));
const stored = (path) =>
  filesUnder(site.file("media")).some((file) => file.endsWith(path.split("/").pop()));

// Runs `action` while `count` uploads stand in the helper, and returns their replies.
async function whileUploading(path, count, action) {
  fs.writeFileSync(site.file("gate"), "");
  fs.writeFileSync(site.file("entered"), "");
  const uploads = Promise.all(
    Array.from({ length: count }, (_, i) =>
      member.post(path, picture(`upload ${i} at ${Date.now()}`)),
    ),
  );
  const helpers = () =>
    fs.readFileSync(site.file("entered"), "utf8").split("\n").filter(Boolean).map(Number);
  try {
    await eventually(() => helpers().length === Math.min(count, site.workers("uploads").length));
    await action(helpers());
  } finally {
    fs.rmSync(site.file("gate"));
  }
  return uploads;
}

test("a file is served from the commit that shows it, though nothing has moved it yet", async () => {
  const paths = await pathsOf(await member.write(`/${await site.board()}/`, picture("at once")));
  const setDeleted = (time) =>
    site.sql(`UPDATE files SET deleted_at = ${time} WHERE strpos('${paths[0]}', name) > 0`);
  // The refresher moves it within a second, and could win one round.
  for (let round = 0; round < 3; ++round) {
    await setDeleted("now()");
    await eventually(async () => (await statuses(paths)).every((status) => status === 404));
    await setDeleted("NULL");
    assert.deepEqual(await statuses(paths), [200, 200]);
  }
});

test("a picture that is removed while the mount is away goes once it is back", async () => {
  const board = await site.board();
  const [purged, deleted] = [
    await member.write(`/${board}/`, picture("purged")),
    await member.write(`/${board}/`, picture("deleted")),
  ];
  for (const [post, hasFolders] of [
    [purged, false],
    [deleted, true],
  ]) {
    const paths = await pathsOf(post);
    fs.renameSync(site.file("media"), site.file("share"));
    fs.mkdirSync(site.file("media"));
    // As an upgrade would.
    if (hasFolders) await site.command("migrate");
    await site.command("post", "delete", post.ref, ...(hasFolders ? [] : ["--purge"]));
    fs.rmSync(site.file("media"), { recursive: true });
    fs.renameSync(site.file("share"), site.file("media"));
    if (hasFolders) await site.command("job", "housekeeping");
    await eventually(async () => String(await statuses(paths)) === "404,404");
  }
});

test("deleting or pruning a post takes its files off the site at once", async () => {
  const board = await site.board("--max-threads", 1, "--archive-days", 0);
  const opened = await member.write(`/${board}/`, picture("opening"));
  const reply = await member.write(opened.path, picture("reply"));
  const [ofOpener, ofReply] = [await pathsOf(opened), await pathsOf(reply)];
  assert.deepEqual(await statuses([...ofOpener, ...ofReply]), [200, 200, 200, 200]);
  await site.command("post", "delete", reply.ref);
  assert.deepEqual(await statuses([...ofOpener, ...ofReply]), [200, 200, 404, 404]);
  await member.write(`/${board}/`, "prunes");
  assert.deepEqual(await statuses(ofOpener), [404, 404]);
  assert.ok(![...ofOpener, ...ofReply].some(stored));
});

test("while every upload worker is busy, readers and text replies do not wait", async () => {
  const lounge = await site.board("--members");
  const opened = await member.write(`/${lounge}/`, picture("opening"));
  const replies = await whileUploading(opened.path, 6, async () => {
    const reply = await member.write(opened.path, {
      text: Buffer.from("я".repeat(10000)),
      file: { name: "", bytes: Buffer.alloc(0) },
    });
    assert.equal(reply.post, 2);
    for (const path of [opened.path, "/", ...(await pathsOf(opened))])
      (await member.get(path)).expect(200);
  });
  for (const reply of replies) reply.expect(303);
});

test("a helper that is killed or hangs costs one upload", async () => {
  const { path } = await member.write(`/${await site.board()}/`, "opening");
  let workers = site.workers("uploads");
  const replies = await whileUploading(path, 2, ([first]) => process.kill(first, "SIGKILL"));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [303, 400]);
  assert.match(
    replies.find(({ status }) => status === 400).expect(400, /^grey\.png: /).typed,
    /^upload/,
  );
  assert.deepEqual(site.workers("uploads"), workers);

  await site.configure({ "media.helper_seconds": 1 });
  workers = site.workers("uploads");
  fs.writeFileSync(site.file("gate"), "");
  assert.equal(
    (await member.post(path, picture("hangs"))).expect(413, /over 1 second/).typed,
    "hangs",
  );
  fs.rmSync(site.file("gate"));
  assert.deepEqual(site.workers("uploads"), workers);
  await site.configure({ "media.helper_seconds": 60 });
  await member.write(path, picture("works again"));
  assert.deepEqual(fs.readdirSync(site.file("media/jobs")), []);
});

test("housekeeping rids the search index of a gone post's words once a day, even after a rebuild that was cut short", async () => {
  const [poster, name] = await Promise.all([
    site.member(),
    site.board("--max-threads", 1, "--archive-days", 0),
  ]);
  await poster.write(`/${name}/`, "zygzyg");
  await poster.write(`/${name}/`, "quagga");
  const isInIndex = async (word) => {
    await site.sql("CHECKPOINT");
    return (
      (await site.sql(
        `SELECT position('${word}' IN pg_read_binary_file(pg_relation_filepath('posts_words_idx'))) > 0`,
      )) === "t"
    );
  };
  await site.command("job", "housekeeping");
  assert.ok(await isInIndex("zygzyg"));

  await site.sql(
    "CREATE INDEX posts_words_idx_ccnew ON posts USING gin (words); UPDATE site SET words_indexed_on = current_date - 1",
  );
  await site.command("job", "housekeeping");
  assert.deepEqual([await isInIndex("zygzyg"), await isInIndex("quagga")], [false, true]);
  assert.equal(
    await site.sql(
      "SELECT string_agg(indexname, ' ') FROM pg_indexes WHERE indexname LIKE 'posts_words%'",
    ),
    "posts_words_idx",
  );
  assert.equal((await site.visitor.get("/api/v1/search?q=quagga")).json.matches.length, 1);
});

test("housekeeping removes orphans and never a file in flight", async () => {
  const board = await site.board();
  const opened = await member.write(`/${board}/`, picture("opening"));
  const orphans = [
    `boards/${board}/orphan.jpg`,
    "withheld/orphan-t.jpg",
    "sources/orphan",
    "jobs/dead/input",
  ].map((name) => site.file("media", name));
  fs.mkdirSync(site.file("media/jobs/dead"));
  for (const orphan of orphans) fs.writeFileSync(orphan, "left by a crash");
  const [reply] = await whileUploading(opened.path, 1, async () => {
    for (const job of fs.readdirSync(site.file("media/jobs")))
      fs.utimesSync(site.file("media/jobs", job), 1, 1);
    await site.command("job", "housekeeping");
  });
  reply.expect(303);
  assert.deepEqual(orphans.filter(fs.existsSync), []);

  let isWriting = true;
  const sweeping = (async () => {
    while (isWriting) await site.command("job", "housekeeping");
  })();
  const written = await Promise.all(
    Array.from({ length: 12 }, (_, i) => member.write(opened.path, picture(`racing ${i}`))),
  );
  isWriting = false;
  await sweeping;
  for (const post of [opened, ...written])
    assert.deepEqual(await statuses(await pathsOf(post)), [200, 200]);
});

test("a disk at its reserve refuses the upload and takes text", async () => {
  const { path } = await member.write(`/${await site.board()}/`, "opening");
  await site.configure({ "limits.free_megabytes": 1e9 });
  assert.equal(
    (await member.post(path, picture("kept"))).expect(507, /disk is full/).typed,
    "kept",
  );
  await member.write(path, "text alone");
  await site.configure({ "limits.free_megabytes": 200 });
});

test("the limits of size come from the config", async () => {
  const { path } = await member.write(`/${await site.board()}/`, "opening");
  await site.configure({
    "media.picture_megabytes": 1,
    "media.video_megabytes": 2,
    "media.picture_side": 300,
  });
  const padded = (megabytes) => ({
    name: "big.png",
    bytes: Buffer.concat([sample("one-pixel.png").bytes, Buffer.alloc(megabytes << 20)]),
  });
  assert.equal(
    (await member.post(path, { file: padded(1), text: "kept" })).expect(413, /^big\.png: .* 1 MB/)
      .typed,
    "kept",
  );
  assert.equal(
    (await member.post(path, { file: padded(3), text: "kept" })).expect(413, /^big\.png: .* 2 MB/)
      .typed,
    "kept",
  );
  (await member.post(path, picture("too wide"))).expect(413, /300 pixels a side/);
});
