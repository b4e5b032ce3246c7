// One bad row holds up no queue, and the operator hears of it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { eventually, filesUnder, PASSWORD, sample, useSite } from "../support/site.js";

let board;
const site = useSite({}, async () => (board = await site.board()));

const doctor = async () => (await site.attempt("doctor")).stdout;
const readiness = () => site.visitor.get("/readyz");
const isWell = async () => (await readiness()).status === 200;

test("a picture that cannot be moved keeps no other public, and is reported until it is mended", async () => {
  const member = await site.member();
  const [stuck, other] = [
    await member.write(`/${board}/`, { text: "stuck", file: sample("grey.png") }),
    await member.write(`/${board}/`, { text: "other", file: sample("one-pixel.png") }),
  ];
  const [[file], [otherFile]] = [
    (await member.read(stuck)).files,
    (await member.read(other)).files,
  ];
  const name = file.url.split("/").at(-1);
  const obstacle = site.file("media/withheld", name);
  fs.mkdirSync(`${obstacle}/in the way`, { recursive: true });

  for (const { ref } of [stuck, other]) await site.command("post", "delete", ref);
  const served = () => filesUnder(site.file("media/boards")).map((path) => path.split("/").at(-1));
  assert.deepEqual(served(), [name]);
  (await site.visitor.get(otherFile.thumb)).expect(404);
  const told = [(await readiness()).expect(503).text, await doctor()];
  assert.match(told[0], /stuck in: files/);
  assert.match(told[1], /FAIL +queues: files passed over 1 \(Is a directory\)/);
  assert.ok(!told.join().includes(name));
  assert.equal((await site.metrics()).breakroom_failing_queues, 1);

  fs.writeFileSync(site.file("media/withheld/orphan.png"), "");
  await site.command("job", "housekeeping");
  assert.ok(!fs.existsSync(site.file("media/withheld/orphan.png")));

  fs.rmSync(obstacle, { recursive: true });
  await eventually(isWell);
  assert.deepEqual(served(), []);
  const log = () => fs.readFileSync(site.file("log/refresher.log"), "utf8");
  await eventually(() => log().includes("files: working again"));
  assert.ok(!log().includes(name));
});

test("a link that cannot be removed keeps no other closed board's files public", async () => {
  const links = () => fs.readdirSync(site.file("media/public")).sort();
  const obstacle = site.file("media/public/stuck");
  fs.mkdirSync(`${obstacle}/in the way`, { recursive: true });
  for (const name of ["closed", "shut"])
    fs.symlinkSync(`../boards/${name}`, site.file("media/public", name));
  await eventually(() => links().join() === `${board},stuck`);
  await eventually(async () => /stuck in: links to public files/.test((await readiness()).text));
  fs.rmSync(obstacle, { recursive: true });
  await eventually(isWell);
});

test("a video that cannot be read holds up no other, and is converted once it can", async () => {
  const member = await site.member();
  const states = () =>
    site.sql("SELECT string_agg(state, ' ' ORDER BY state) FROM files WHERE duration_ms > 0");
  process.kill(site.pid("videos"), "SIGSTOP");
  let source;
  try {
    for (const text of ["one", "two"])
      await member.write(`/${board}/`, { text, file: sample("theora.ogv") });
    await site.sql(
      "UPDATE files SET duration_ms = (SELECT number FROM threads WHERE id = thread_id) WHERE state = 'converting'",
    );
    source = site.file(
      "media/sources",
      await site.sql(
        "SELECT name FROM files WHERE state = 'converting' ORDER BY thread_id LIMIT 1",
      ),
    );
    fs.renameSync(source, site.file("video"));
    fs.mkdirSync(source);
  } finally {
    process.kill(site.pid("videos"), "SIGCONT");
  }
  await eventually(async () => (await states()) === "converting ready");
  assert.match(await doctor(), /FAIL +queues: videos passed over 1 \(Is a directory\)/);
  // Stopped, since a source that is missing counts among the video's three failures.
  process.kill(site.pid("videos"), "SIGSTOP");
  fs.rmdirSync(source);
  fs.renameSync(site.file("video"), source);
  process.kill(site.pid("videos"), "SIGCONT");
  await eventually(async () => (await states()) === "ready ready" && isWell());
});

test("the refresher finishes a large account's deletion, though it was stopped and killed", async () => {
  const [author, other] = [await site.member(), await site.member()];
  const thread = await other.write(`/${board}/`, "kept");
  for (let number = 0; number < 120; number++) await author.write(thread.path, `regret ${number}`);
  const refresher = site.pid("refresher");
  process.kill(refresher, "SIGSTOP");
  try {
    (await author.post("/account/delete", { password: PASSWORD, with_posts: "1" })).expect(303);
    (await author.post(thread.path, { text: "once more" })).expect(401);
  } finally {
    process.kill(refresher, "SIGKILL");
  }
  await eventually(async () => (await other.fresh(thread.api)).json.posts.length === 1);
  assert.doesNotMatch(await site.dump(), /regret/);
});

test("doctor names a domain that is at its limit of mail", async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  await site.configure({ "limits.enabled": true, "limits.mails_per_domain": 2 });
  const ask = (name) => site.visitor.post("/signup", { email: `${name}@acme.example` });
  for (const name of ["ann", "bob", "cy"]) await site.colleague(`${name}@acme.example`);
  assert.match(await doctor(), /ok +mail:/);
  for (const name of ["one", "two", "three"]) (await ask(name)).expect(200);
  (await ask("four")).expect(429, /as your colleagues enter their codes/);
  assert.match(await doctor(), /FAIL +mail: at the limit .*: acme\.example\n.*mails_per_domain/);
});
