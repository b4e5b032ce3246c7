// Who gets the converters, and when a conversion stops.
import assert from "node:assert/strict";
import fs from "node:fs";
import { afterEach, beforeEach, test } from "node:test";

import { BIN, eventually, filesUnder, output, useSite } from "../support/site.js";

let board, moderator, short, long;

async function film(seconds) {
  const path = site.file(`${seconds}.mp4`);
  const source = ["-f", "lavfi", "-i", `testsrc2=size=64x48:rate=10:duration=${seconds}`];
  await output("ffmpeg", [...source, "-c:v", "mpeg4", path]);
  return { name: "film.mp4", bytes: fs.readFileSync(path) };
}

const site = useSite({}, async () => {
  [board, moderator] = await Promise.all([site.board(), site.staff("admin")]);
  [short, long] = await Promise.all([film(1), film(30)]);
  fs.mkdirSync(site.file("held"));
  // The real helper, except that a long video's conversion lasts as long as the file `hold`.
  const script = `#!/bin/sh
    case $1 in *'"finish":true'*)
      if [ "$(wc -c <input)" -gt ${long.bytes.length >> 1} ]; then
        : >${site.file("held")}/$$
        while [ -e ${site.file("hold")} ]; do sleep 0.1; done
      fi
    esac
    exec ${BIN}/breakroom-media "$1"`;
  fs.writeFileSync(site.file("helper"), script, { mode: 0o755 });
  await site.configure({ "paths.media_helper": site.file("helper") });
  process.kill(site.pid("videos"));
});

const held = () => fs.readdirSync(site.file("held")).filter((id) => fs.existsSync(`/proc/${id}`));
const untilHeld = (count) => eventually(() => held().length === count);
const release = () => fs.rmSync(site.file("hold"), { force: true });
const queued = async () => (await site.metrics()).breakroom_video_queue;

let posts = 0;
const post = (author, file, path = `/${board}/`) =>
  author.write(path, { text: `Video ${++posts}`, file });
const untilItPlays = (written) =>
  eventually(async () => (await moderator.read(written)).files.every(({ url }) => url));
const act = async (name, written) =>
  (await moderator.post("/mod/post", { act: name, post: written.ref })).expect(303);

beforeEach(() => fs.writeFileSync(site.file("hold"), ""));
afterEach(async () => {
  release();
  await eventually(async () => (await queued()) === 0);
  await untilHeld(0);
});

test("one author's videos, in however many posts, leave a place for another's", async () => {
  const [busy, other] = [await site.member(), await site.member()];
  for (let count = 0; count < 4; count++) await post(busy, long);
  await untilHeld(2);
  await untilItPlays(await post(other, short));
  assert.equal(held().length, 2);
  await post(other, long);
  await untilHeld(3);
});

test("a short clip passes the long videos of several authors, which go on", async () => {
  const first = await post(await site.member(), long);
  for (let count = 0; count < 3; count++) await post(await site.member(), long);
  await untilHeld(3);
  const before = held();
  await untilItPlays(await post(await site.member(), short));
  assert.deepEqual(held(), before);
  release();
  await untilItPlays(first);
});

test("videos whose authors are forgotten are converted too", async () => {
  const written = await post(await site.member(), [long, long, long]);
  await site.sql("TRUNCATE recent_posts");
  await untilHeld(2);
  await untilItPlays(await post(await site.member(), short));
  release();
  await untilItPlays(written);
});

test("an author's delete stops the conversions, and leaves no file of theirs", async () => {
  const author = await site.member();
  const written = await post(author, [long, long]);
  await untilHeld(2);
  (await author.post("/account/posts", { act: "delete", post: written.ref })).expect(303);
  await untilHeld(0);
  const left = () => ["jobs", "sources"].flatMap((name) => filesUnder(site.file("media", name)));
  await eventually(() => !fs.readdirSync(site.file("media/jobs")).length && !left().length);
});

for (const [what, remove, restore] of [
  ["reply", "delete", "restore"],
  ["thread", "delete", "restore"],
  ["file", "delete_file", "restore_file"],
]) {
  test(`a moderator's delete of the ${what} stops a conversion, until it is undone`, async () => {
    const author = await site.member();
    const thread = await author.write(`/${board}/`, `About a ${what}`);
    const reply = await post(author, long, thread.path);
    const target = what === "thread" ? thread : reply;
    await untilHeld(1);
    await act(remove, target);
    await untilHeld(0);
    assert.equal(await queued(), 0);
    assert.equal(await site.sql("SELECT tries FROM files WHERE state <> 'ready'"), "0");
    release();
    await act(restore, target);
    await untilItPlays(reply);
  });
}

test("a post that is delayed has its video converted meanwhile", async () => {
  const author = await site.member();
  (await author.post(`/${board}/`, { text: "later", file: short, delay: "day" })).expect(303);
  const states = () => site.sql("SELECT DISTINCT state FROM files");
  await eventually(async () => (await states()) === "ready");
});
