import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, filesUnder, sleep, useSite, within } from "../support/site.js";

let member;
const site = useSite({}, async () => (member = await site.member()));

const shows = async (path, text) => (await site.visitor.get(path)).text.includes(text);
const dated = (path) =>
  eventually(async () => {
    const reply = await site.visitor.get(path);
    return reply.headers["last-modified"] && reply;
  });

// Polls the pages as two browsers would, one with each validator, until stopped. No validator may
// stand for two versions, and each browser must end with what a fresh request gives.
function watch(paths) {
  const validators = [
    ["last-modified", "if-modified-since"],
    ["etag", "if-none-match"],
  ];
  let goesOn = true;
  const browsers = paths.flatMap((path) =>
    validators.map(async ([given, asked]) => {
      const versions = new Map();
      let held;
      const poll = async () => {
        const validator = held?.headers[given];
        const reply = await site.visitor.get(path, validator ? { [asked]: validator } : {});
        if (reply.status !== 304) held = reply;
        for (const seen of [reply, await site.visitor.get(path)].filter(
          ({ status, headers }) => status === 200 && headers[given],
        )) {
          assert.equal(
            versions.get(seen.headers[given]) ?? seen.text,
            seen.text,
            `two versions of ${path} with one ${given}`,
          );
          versions.set(seen.headers[given], seen.text);
        }
      };
      while (goesOn) await poll().then(() => sleep(40));
      await sleep(3000);
      await poll();
      return async () =>
        assert.equal(
          held.text,
          (await site.visitor.fresh(path)).text,
          `a wrong 304 for ${path} by ${given}`,
        );
    }),
  );
  return async () => {
    goesOn = false;
    for (const check of await Promise.all(browsers)) await check();
  };
}

const workerRequests = async () =>
  (await site.metrics())['breakroom_request_seconds_count{pool="pages"}'];

test("a page is the same bytes for all members, comes from nginx, and answers 304 to either validator", async () => {
  const { path, board } = await member.write(`/${await site.board()}/`, "hello");
  const other = await site.browser();
  await site.settled();
  await sleep(1500);
  for (const page of [path, `/${board}/`]) {
    await dated(page);
    const first = await other.get(page);
    const [before, start] = [await workerRequests(), Date.now()];
    for (let i = 0; i < 50; i++)
      assert.equal((await (i % 2 ? member : other).get(page)).text, first.text);
    assert.ok(
      (await workerRequests()) - before <= 3 + (Date.now() - start) / 1000,
      "more than one revalidation a second",
    );
    (await member.get(page, { "if-modified-since": first.headers["last-modified"] })).expect(304);
    (await member.get(page, { "if-none-match": first.headers.etag })).expect(304);
    assert.equal(first.headers["set-cookie"], undefined);
    const plain = await member.get(page, { "accept-encoding": "identity" });
    assert.deepEqual(
      [first.headers["content-encoding"], plain.headers["content-encoding"], plain.text],
      ["gzip", undefined, first.text],
    );
  }
});

test("a HEAD request leaves a whole page in the cache", async () => {
  const { path } = await member.write(`/${await site.board()}/`, "whole");
  (await site.visitor.request("HEAD", path)).expect(200);
  assert.ok(await shows(path, "whole"));
});

test("the author sees their post after the redirect, and others within two and three seconds", async () => {
  const { path, board } = await member.write(`/${await site.board()}/`, "opening");
  for (let i = 0; i < 4; i++) {
    await Promise.all([site.visitor.get(path), site.visitor.get(`/${board}/`)]);
    await member.write(path, `for others ${i}`);
    await Promise.all([
      within(2, () => shows(path, `for others ${i}`)),
      within(3, () => shows(`/${board}/`, `for others ${i}`)),
    ]);
    const { location } = await member.write(path, `for me ${i}`);
    assert.ok(await shows(location, `for me ${i}`));
  }
});

test("a 304 is never wrong: posts in one second, a deletion, a new backlink", async () => {
  const [board, other] = [await site.board(), await site.board()];
  const { path, api } = await member.write(`/${board}/`, "opening");
  const stop = watch([path, `/${board}/`, api, `/${board}/catalog`]);
  for (let i = 0; i < 12; i++) await member.write(path, `reply ${i}`).then(() => sleep(i * 40));
  await site.command("post", "delete", `${board}/1/13`);
  await stop();

  for (const change of [
    () => member.write(`/${other}/`, `>>/${board}/1#1`),
    () => site.command("post", "delete", `${other}/1/1`),
  ]) {
    const old = await Promise.all([path, `/${board}/`].map(dated));
    await change();
    await Promise.all(
      [path, `/${board}/`].map((page, index) =>
        within(3, async () => {
          const reply = await site.visitor.get(page, {
            "if-modified-since": old[index].headers["last-modified"],
          });
          return reply.status === 200 && reply.text !== old[index].text;
        }),
      ),
    );
  }
});

test("a transaction that stays open across several refreshes is not lost", async () => {
  const board = await site.board();
  const [slow, busy] = [
    await member.write(`/${board}/`, "slow"),
    await member.write(`/${board}/`, "busy"),
  ];
  const stop = watch([slow.path, `/${board}/`]);
  let isOpen = true;
  const open = site
    .sql(
      `BEGIN;
    WITH t AS (UPDATE threads SET last_post = 2, post_count = 2 WHERE number = 1 AND board_id = (SELECT id FROM boards WHERE name = '${board}') RETURNING id)
    INSERT INTO posts (thread_id, number, source, html) SELECT id, 2, 'late', 'came late' FROM t;
    SELECT pg_sleep(4); COMMIT`,
    )
    .then(() => (isOpen = false));
  for (let i = 0; i < 5 && isOpen; i++)
    await member.write(busy.path, `meanwhile ${i}`).then(() => sleep(500));
  await open;
  await Promise.all([
    within(2, () => shows(slow.path, "came late")),
    within(3, () => shows(`/${board}/`, "came late")),
  ]);
  await stop();
});

test("while the dates lie ahead, a page is not rendered again, and no 304 is wrong", async () => {
  const { path, board } = await member.write(`/${await site.board()}/`, "opening");
  const pages = [path, `/${board}/`];
  await site.sql("UPDATE site SET pages_since = pages_since + 12");
  await site.settled();
  await sleep(1100);
  const unchanged = async () =>
    (await site.metrics())['breakroom_requests_total{pool="pages",status="304"}'] ?? 0;
  for (const page of pages) (await site.visitor.get(page)).expect(200);
  const before = await unchanged();
  await sleep(1100);
  for (const page of pages)
    assert.equal((await site.visitor.get(page)).expect(200).headers["last-modified"], undefined);
  assert.equal((await unchanged()) - before, pages.length);

  const stop = watch(pages);
  for (let i = 0; i < 4; i++) await member.write(path, `reply ${i}`).then(() => sleep(i * 200));
  await stop();
  await within(20, async () => (await site.visitor.get(path)).headers["last-modified"]);
});

test("a deleted thread leaves the cache", async () => {
  const { path, ref } = await member.write(`/${await site.board()}/`, "secret to forget");
  await dated(path);
  await site.command("post", "delete", ref);
  await within(3, async () => (await site.visitor.get(path)).status === 404);
  for (const reply of await Promise.all(
    Array.from({ length: 20 }, (_, i) => sleep(i * 80).then(() => site.visitor.get(path))),
  ))
    reply.expect(404);
});

test("an idle board is never refreshed", async () => {
  const [idle, busy] = [await site.board(), await site.board()];
  await member.write(`/${idle}/`, "quiet");
  await site.settled();
  const version = () =>
    site.sql(
      `SELECT s.xmin FROM board_stamps s JOIN boards b ON b.id = board_id WHERE name = '${idle}'`,
    );
  const before = await version();
  for (let i = 0; i < 3; i++)
    await Promise.all([
      member.write(`/${busy}/`, `noise ${i}`),
      site.visitor.get(`/${idle}/`),
      sleep(800),
    ]);
  assert.equal(await version(), before);
});

test("made-up addresses, cookies and arguments do not fill the cache", async () => {
  const { path, board } = await member.write(`/${await site.board()}/`, "once");
  await site.visitor.get(path);
  const count = () => filesUnder(site.file("nginx/cache")).length;
  const before = count();
  for (let i = 2; i < 12; i++) {
    await Promise.all([
      site.visitor.get(`/nowhere${i}/`),
      site.visitor.get(`/${board}/${i}`),
      site.visitor.get(`${path}?page=${i}`),
      site.visitor.get(`${path}?x=${i}`),
      site.visitor.get(path, { cookie: `view=x${i}` }),
    ]);
  }
  assert.equal(count(), before);
});

test("a new release makes no 304 wrong", async () => {
  const { path } = await member.write(`/${await site.board()}/`, "opening");
  await dated(path);
  const stop = watch([path]);
  await site.configure({ "site.name": "A new name" });
  await stop();
  assert.match((await dated(path)).text, /A new name/);
});
