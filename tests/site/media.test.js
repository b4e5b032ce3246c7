import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { BIN, eventually, filesUnder, output, ROOT, sample, useSite } from "../support/site.js";

let member, board;
const site = useSite(
  {},
  async () => ([member, board] = await Promise.all([site.member(), site.board()])),
);

const cases = fs
  .readFileSync(`${ROOT}/tests/convert/cases/cases.jsonl`, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const TYPES = /^(image\/(jpeg|png|gif|webp)|video\/(mp4|webm))$/;

const finished = (written) =>
  eventually(async () => {
    const [file] = (await member.read(written)).files;
    return file.url && file;
  });

async function saved(path) {
  const file = site.file(`fetched-${path.split("/").pop()}`);
  fs.writeFileSync(file, (await site.visitor.get(path)).expect(200).bytes);
  return file;
}

const streams = async (path) =>
  JSON.parse(
    await output("ffprobe", ["-v", "error", "-show_streams", "-of", "json", await saved(path)]),
  ).streams;

// tests/convert looks at the pixels. This shows that the site delivers what the helper made.
for (const { file: name, expect, kind, width, height, audio } of cases) {
  test(`${name} is ${expect === "accept" ? "posted" : "refused by name"}`, async () => {
    const fields = {
      text: `with case ${cases.findIndex((one) => one.file === name)}`,
      file: sample(name),
    };
    if (expect === "refuse") {
      const reply = await member.post(`/${board}/`, fields);
      assert.ok(
        [400, 413].includes(reply.status) && reply.error.startsWith(`${name}: `),
        reply.error,
      );
      assert.equal(reply.typed, fields.text);
      return;
    }
    const file = await finished(await member.write(`/${board}/`, fields));
    const slack = name === "odd-size.webm" ? 1 : 0;
    assert.ok(
      Math.abs(file.width - width) <= slack && Math.abs(file.height - height) <= slack,
      `${file.width}x${file.height}`,
    );
    for (const [path, type] of [
      [file.url, kind],
      [file.thumb, "image"],
    ]) {
      const reply = (await site.visitor.get(path)).expect(200);
      assert.match(reply.headers["content-type"], TYPES);
      assert.ok(reply.headers["content-type"].startsWith(type));
      assert.ok(!reply.bytes.includes("SECRETMARK"));
    }
    if (kind === "video")
      assert.equal(
        (await streams(file.url)).some(({ codec_type }) => codec_type === "audio"),
        audio,
      );
  });
}

test("neither a file's name nor its metadata is stored, and one file posted twice has two names", async () => {
  const file = { ...sample("IMG_0006.JPG"), name: "salaries-by-MARKEDNAME.jpg" };
  const names = [];
  for (const text of ["first", "second"])
    names.push((await finished(await member.write(`/${board}/`, { text, file }))).url);
  assert.notEqual(names[0], names[1]);
  assert.doesNotMatch(await site.dump(), /MARKEDNAME|SECRETMARK/);
  for (const path of filesUnder(site.file("media")))
    assert.ok(!path.includes("MARKEDNAME") && !fs.readFileSync(path).includes("SECRETMARK"), path);
});

test("nginx serves media with ranges, nosniff, long caching and no hint of the upload's time", async () => {
  const { url } = await finished(
    await member.write(`/${board}/`, { text: "ranges", file: sample("moov-at-end.mp4") }),
  );
  const { headers, bytes } = (await site.visitor.get(url, { range: "bytes=4-7" })).expect(206);
  assert.equal(bytes.toString(), "ftyp");
  assert.deepEqual(
    [headers["x-content-type-options"], headers["cache-control"], headers["last-modified"]],
    ["nosniff", "private, max-age=31536000, immutable", "Wed, 01 Jan 2020 00:00:00 GMT"],
  );
});

test("a page states each thumbnail's size, loads it lazily, and fetches no video or spoiler", async () => {
  const video = await member.write(`/${board}/`, {
    text: "a page",
    file: [sample("vp9-opus.webm"), sample("phone-48mp.jpg")],
  });
  const spoiler = await member.write(video.path, { file: sample("grey.png"), spoiler: "1" });
  const page = await site.visitor.get(spoiler.location);
  const thumbs = page.findAll(
    /<img src="(\/_media[^"]*)" width="200" height="150" loading="lazy"/g,
  );
  assert.deepEqual(
    thumbs,
    (await member.read(video)).files.map(({ thumb }) => thumb),
  );
  assert.equal(await output("identify", ["-format", "%wx%h", await saved(thumbs[1])]), "400x300");
  assert.doesNotMatch(page.text, /<video/);
  const [hidden] = (await member.read(spoiler)).files;
  assert.ok(hidden.spoiler && page.text.includes(hidden.url) && !page.text.includes(hidden.thumb));
});

test("a poster can drop the sound", async () => {
  for (const name of ["moov-at-end.mp4", "rotated-hevc.mov"]) {
    const { url } = await finished(
      await member.write(`/${board}/`, { text: "muted", file: sample(name), mute: "1" }),
    );
    assert.deepEqual(
      (await streams(url)).map(({ codec_type }) => codec_type),
      ["video"],
    );
  }
});

test("a post shows at once while its video waits, and a restart does not lose the job", async () => {
  process.kill(site.pid("videos"), "SIGSTOP");
  const written = await member.write(`/${board}/`, {
    text: "on its way",
    file: sample("theora.ogv"),
  });
  const [waiting] = (await member.read(written)).files;
  assert.equal(waiting.url, null);
  (await site.visitor.get(waiting.thumb)).expect(200);
  assert.match((await site.visitor.get(written.location)).text, /The video is on its way/);

  process.kill(site.pid("videos"), "SIGKILL");
  await site.stop();
  await site.start();
  assert.deepEqual(
    (await streams((await finished(written)).url)).map(({ codec_name }) => codec_name),
    ["h264", "aac"],
  );
  await eventually(
    async () => !(await site.visitor.get(written.path)).text.includes("on its way."),
  );
  await eventually(() => filesUnder(site.file("media/sources")).length === 0);
});

test("a missing helper does not fail a waiting video, and a missing source does", async () => {
  process.kill(site.pid("videos"), "SIGSTOP");
  const tries = () => site.sql("SELECT state, tries FROM files WHERE state <> 'ready'");
  try {
    await member.write(`/${board}/`, { text: "it waits", file: sample("theora.ogv") });
    await site.configure({ "paths.media_helper": site.file("missing") });
    assert.notEqual((await site.attempt("job", "videos", "--once")).status, 0);
    assert.equal(await tries(), "converting|0");

    await site.configure({ "paths.media_helper": `${BIN}/breakroom-media` });
    fs.rmSync(filesUnder(site.file("media/sources"))[0]);
    await site.command("job", "videos", "--once");
    assert.equal(await tries(), "failed|3");
  } finally {
    process.kill(site.pid("videos"), "SIGCONT");
  }
});
