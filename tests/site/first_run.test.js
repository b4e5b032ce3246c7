import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { eventually, POOLS, ROOT, run, sample, useSite } from "../support/site.js";

const site = useSite({ demo: true, limits: true, ownCluster: true });

test("a newcomer signs up, opens a thread with a picture, gets a reply and reads it", async () => {
  const [newcomer, other] = await Promise.all([site.colleague("new@example.com"), site.member()]);
  const opened = await newcomer.write("/talk/", {
    title: "Hello",
    text: "First **day**",
    file: sample("IMG_0006.JPG"),
  });
  assert.equal(opened.location, "/talk/7#p1");
  const answer = await other.write(opened.path, ">>1 welcome");

  const page = (await site.visitor.get(answer.location)).expect(200);
  assert.match(page.text, /id="p1".*<strong>day<\/strong>.*id="p2".*welcome/s);
  const thumb = await site.visitor.get(page.find(/<img src="(\/_media[^"]+)"[^>]* loading="lazy"/));
  assert.equal(thumb.expect(200).headers["content-type"], "image/jpeg");
});

test("the demo has boards and threads, and its printed login is an admin's", async () => {
  assert.match((await site.visitor.get("/")).text, /href="\/pay\/".*href="\/talk\/\d"/s);
  const [, login, password] = site.printed.match(/Admin login: (.*)\nAdmin password: (.*)/);
  const admin = site.client();
  (await admin.post("/login", { login, password })).expect(303);
  (await admin.get("/admin/seats")).expect(200);
});

test("a worker that dies is replaced", async () => {
  const old = site.workers("pages");
  for (const pid of old) process.kill(pid, "SIGKILL");
  await eventually(
    () => site.workers("pages").filter((pid) => !old.includes(pid)).length === old.length,
  );
  (await site.visitor.get("/healthz")).expect(200);
});

test("a second site cannot start in the same folder", async () => {
  const { status, stderr } = await run(`${ROOT}/scripts/run`, ["--dir", site.dir], {
    env: { ...process.env, BREAKROOM_BIN: "/" },
  });
  assert.equal(status, 1);
  assert.match(stderr, /running in .* already/);
});

test("a program refuses a schema older than its own, and takes a newer one", async () => {
  const last = await site.sql("SELECT max(version) FROM migrations");
  await site.sql(`DELETE FROM migrations WHERE version = ${last}`);
  assert.match((await site.attempt("board", "list")).stderr, /run `breakroom migrate`/);
  await site.sql(`INSERT INTO migrations (version) VALUES (${last}), (${last} + 1)`);
  assert.match(await site.command("board", "list"), /^talk\tpublic/m);
});

test("SIGINT stops everything, and the data and the keys stay", async () => {
  const member = await site.member();
  const written = await member.write("/pay/", "still here");
  const pids = [
    ...POOLS.flatMap((pool) => site.workers(pool)),
    ...["refresher", "mail", "videos", "nginx"].map((name) => site.pid(name)),
    parseInt(fs.readFileSync(site.file("postgres/postmaster.pid"), "utf8")),
  ];
  await site.stop("SIGINT");
  await eventually(() => pids.every((pid) => !fs.existsSync(`/proc/${pid}/exe`)));
  assert.equal(fs.statSync(site.file("keys.toml")).mode & 0o777, 0o600);

  await site.start();
  assert.equal((await member.read(written)).html, "still here");
  (await member.get("/account")).expect(200);
});
