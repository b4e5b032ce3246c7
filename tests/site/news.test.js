// What is new, the catalog's orders and filter, and the home screen.
import assert from "node:assert/strict";
import { test } from "node:test";

import { formOn } from "../support/forms.js";
import { eventually, PASSWORD, sample, useSite } from "../support/site.js";
import { range } from "../support/threads.js";

let other;
const site = useSite({}, async () => (other = await site.member()));

// The links of one of the page's lists, with a star on the unread.
const linksIn = (page, id) =>
  [
    ...page.text
      .match(new RegExp(`id="${id}">(.*?)</section>`, "s"))[1]
      .matchAll(/<li><a href="(\/account\/open.*?thread=)?(.*?)"/g),
  ].map(([, unread, link]) => link + (unread ? "*" : ""));
// Follows the link that ends so, as a browser without the script does.
const openFrom = async (client, page, end) =>
  (await client.get(page.find(new RegExp(`href="(/account/open[^"]*${end})"`)))).expect(303);
const news = async (client) => (await client.get("/account/new")).expect(200);
const markRead = async (client, page) =>
  (await client.post("/account/new", formOn(page ?? (await news(client)), "/account/new"))).expect(
    303,
  );
const noteSeen = (client, ...entries) =>
  client.cookies.set("seen", [client.cookies.get("sign_in"), ...entries].join("|"));
const glance = async (client) => (await client.get("/account/session?own=1")).expect(200);

test("the page has replies, followed threads and boards, unread first and at their first unread post", async () => {
  const [me, quiet, board] = [await site.browser(), await site.board(), await site.board()];
  const closed = await site.board("--domain", "rival.example");
  const mine = await me.write(`/${board}/`, "Mine");
  const joined = await other.write(`/${board}/`, "Joined");
  const watched = await other.write(`/${board}/`, "Watched");
  const stranger = await other.write(`/${board}/`, "Stranger");
  await me.write(joined.path, "A remark");
  await other.write(mine.path, "An old answer");
  await me.post("/account/watch", { thread: watched.path });
  await markRead(me);

  await other.write(joined.path, "Not to me");
  await other.write(joined.path, ">>2 To me ||secret|| <i>");
  await other.write(watched.path, "More");
  await other.write(stranger.path, "Elsewhere");
  await me.write(mine.path, "My own is no news");
  await site.command("post", "delete", (await other.write(mine.path, "Deleted")).ref);
  const dump = await site.dump();
  const rows = (text) =>
    text.match(/^COPY public\.(?:authorships|flash|accounts|rate_limits) .*?^\\\.$/gms);

  for (const page of [await news(me), await news(me)]) {
    assert.deepEqual(linksIn(page, "replies"), [`${joined.path}#p4*`, `${mine.path}#p2`]);
    assert.match(page.text, /To me ▒▒▒ &lt;i&gt;/);
    assert.deepEqual(linksIn(page, "followed"), [
      `${watched.path}#p2*`,
      `${joined.path}#p3*`,
      `${mine.path}#p3`,
    ]);
    assert.deepEqual(page.findAll(/>(\d+ new)</g), ["1 new", "2 new", "1 new"]);
    assert.deepEqual(linksIn(page, "my-boards"), [`${stranger.path}#p2*`]);
    assert.deepEqual(page.findAll(/<h3><a href="\/(\w+)/g), [board, quiet]);
    assert.match(page.text, /3 threads with new posts/);
    assert.ok(!page.text.includes(closed));
  }
  assert.equal(rows(dump).length, 4);
  assert.deepEqual(rows(await site.dump()), rows(dump));

  const stale = await news(me);
  await other.write(watched.path, "After the page was drawn");
  await markRead(me, stale);
  assert.deepEqual(
    linksIn(await news(me), "followed").filter((link) => link.endsWith("*")),
    [`${watched.path}#p3*`],
  );
  await me.post("/account/watch", { thread: watched.path, stop: 1 });
  assert.equal(linksIn(await news(me), "followed").length, 2);
});

test("the script's reply has one size whatever waits, and a lost page loses no news", async () => {
  const [me, board] = [await site.browser(), await site.board("--members")];
  await site.settled();
  const replies = [await glance(me)];
  const pages = [await news(me)];
  const mine = await me.write(`/${board}/`, "Mine");
  const answer = await other.write(mine.path, "An answer ".repeat(900));
  const quote = await other.write(`/${board}/`, `>>${mine.thread}#1`);
  pages.push(await news(me));
  replies.push(await glance(me));
  for (const { path, post } of [answer, quote]) await openFrom(me, pages[1], `${path}#p${post}`);
  replies.push(await glance(me));
  assert.deepEqual(
    replies.map(({ json }) => [json.own, json.waiting]),
    [
      [[], 0],
      [[mine.ref], 2],
      [[mine.ref], 0],
    ],
  );
  for (const { raw, bytes } of replies) assert.deepEqual([raw.length, bytes.length], [4096, 4096]);
  for (const { raw } of pages) assert.equal(raw.length, 16384);
  const plain = await me.get("/account/session?own=1", { "accept-encoding": "identity" });
  assert.deepEqual([plain.raw.length, plain.json.own], [4096, [mine.ref]]);
});

test("the cookies end with the sign-in, and serve no other account", async () => {
  const [me, next, board] = [await site.browser(), await site.browser(), await site.board()];
  const thread = await other.write(`/${board}/`, "Watched");
  await me.post("/account/watch", { thread: thread.path });
  await markRead(me);
  assert.doesNotMatch((await news(me)).text, /read nothing in this browser/);
  const read = me.cookies.get("read");
  const { mark } = formOn(await news(next), "/account/new");
  (await me.post("/account/new", { mark })).expect(400);
  noteSeen(me, `${thread.path}:1:0`);
  next.cookies.set("seen", me.cookies.get("seen"));
  assert.match((await news(next)).text, /read nothing in this browser/);
  for (const value of [read, read.slice(0, -1), "1.zz", "9.", "."]) {
    next.cookies.set("read", value);
    noteSeen(next, `${value}|/${board}/x:1:0|/${board}/1:x:y|:::|/${board}/1:0-9:-1`);
    assert.match((await news(next)).text, /read nothing in this browser/);
    (await next.post("/account/new", { mark: value })).expect(400);
  }
  await me.post("/logout");
  assert.deepEqual(
    [...me.cookies.keys()].filter((name) => /watched|read|seen/.test(name)),
    [],
  );

  me.cookies.set("watched", `-${thread.path}`);
  await me.post("/login", { login: me.login, password: PASSWORD, temporary: 1 });
  assert.deepEqual(linksIn(await news(me), "followed"), []);
  await me.post("/account/watch", { thread: thread.path });
  for (const { headers } of [await news(me), await markRead(me)])
    assert.match(headers["set-cookie"][0], /^(watched|read)=(?!.*Max-Age)/);
});

test("without the script, a thread or a reply is read once it is opened from the news", async () => {
  const [me, board] = [await site.browser(), await site.board()];
  const thread = await other.write(`/${board}/`, "Start");
  await markRead(me);
  for (let count = 0; count < 11; ++count) await other.write(thread.path, `Before ${count}`);
  const before = new Map(me.cookies);
  await me.write(thread.path, "Mine");
  await other.write(thread.path, ">>13 To me");
  const page = await news(me);
  await glance(me);
  me.cookies.delete("fresh");
  before.delete("fresh");
  assert.deepEqual(me.cookies, before);
  assert.deepEqual(linksIn(page, "followed"), [`${thread.path}#p2*`]);
  assert.match(page.text, />12 new</);
  // A proxy's log must not tell a reply from a thread, nor which post it is.
  const seals = page.findAll(/open\?post=(\w+)&amp;thread=\/\w+\/\d+#/g);
  assert.equal(new Set(seals.map((seal) => seal.length)).size, 1);
  assert.equal(new Set(seals).size, seals.length);

  const stranger = await site.browser();
  assert.equal((await openFrom(stranger, page, `${thread.path}#p2`)).location, thread.path);
  assert.equal(stranger.cookies.has("read"), false);

  await openFrom(me, page, `${thread.path}#p14`);
  assert.deepEqual(linksIn(await news(me), "replies"), [`${thread.path}#p14`]);
  assert.match((await news(me)).text, />11 new</);
  await other.write(thread.path, "After the page was drawn");
  assert.equal((await openFrom(me, page, `${thread.path}#p2`)).location, thread.path);
  assert.deepEqual(linksIn(await news(me), "followed"), [`${thread.path}#p15`]);

  const elsewhere = await site.board();
  await site.command("thread", "move", `${board}/1`, elsewhere);
  assert.deepEqual(linksIn(await news(me), "followed"), [`/${elsewhere}/1#p15`]);
});

test("a reply that commits after a later one stays unread when all was marked in between", async () => {
  const [me, slow, board] = [await site.browser(), await site.member(), await site.board()];
  const [first, second] = [await me.write(`/${board}/`, "A"), await me.write(`/${board}/`, "B")];
  let sent;
  await site.whileLocked("LOCK TABLE files IN SHARE MODE", async () => {
    const last = () => site.sql("SELECT last_value FROM bumps");
    const start = Number(await last());
    sent = slow.write(first.path, { text: "With a picture", file: sample("grey.png") });
    await eventually(async () => Number(await last()) === start + 2);
    for (let count = 0; count < 30; ++count) await other.write(second.path, `Text ${count}`);
    await markRead(me);
  });
  await sent;
  assert.deepEqual(linksIn(await news(me), "followed"), [
    `${first.path}#p2*`,
    `${second.path}#p31`,
  ]);
});

test("every new thread is listed, or else marked in the catalog, and the cookies stay small", async () => {
  const [me, few, many] = [await site.browser(), await site.board(), await site.board()];
  await markRead(me);
  await site.command("seed", few, "--threads", 7, "--posts", 2);
  await site.command("seed", many, "--threads", 400, "--posts", 1);
  await site.settled();
  const page = await news(me);
  const listed = linksIn(page, "my-boards");
  assert.equal(listed.filter((link) => link.startsWith(`/${few}/`)).length, 7);
  assert.deepEqual(page.findAll(/href="(\/\w+\/catalog)"/g), [`/${many}/catalog`]);
  const marks = async (path) => {
    const sheet = await me.get((await me.get(path)).find(/href="(\/account\/style.css.*?)"/));
    return [sheet.findAll(/--count:'(\d+)'/g).length, sheet.raw.length];
  };
  const [count, size] = await marks(`/${many}/catalog`);
  assert.equal(count, 100);
  assert.equal((await marks(`/${few}/`))[0], 7);
  for (let first = 1; first <= 400; first += 8) {
    noteSeen(
      me,
      range(first, first + 7)
        .map((n) => `/${many}/${n}:1:0`)
        .join("|"),
    );
    (await me.get("/account/seen")).expect(204);
  }
  assert.ok(me.cookies.get("read").length < 2800);
  await markRead(me);
  assert.deepEqual(await marks(`/${many}/catalog`), [0, size]);
});

test("watching shows nothing of a closed board, and keeps the last 100", async () => {
  const [me, board] = [await site.browser(), await site.board()];
  const closed = await site.board("--domain", "rival.example");
  await site.command("seed", closed, "--threads", 1, "--posts", 2);
  const thread = await other.write(`/${board}/`, "Open");
  for (const path of [`/${closed}/1`, "/none/1", `/${board}/9`])
    (await me.post("/account/watch", { thread: path })).expect(404);
  me.cookies.set("watched", `-/${closed}/1/x/y/%00/1/b/0/b/99999999999${"/b/1".repeat(150)}`);
  assert.deepEqual(linksIn(await news(me), "followed"), []);
  await me.post("/account/watch", { thread: thread.path });
  assert.equal(me.cookies.get("watched"), `-${"/b/1".repeat(99)}${thread.path}`);
});

test("the catalog has dates, three orders and a filter", async () => {
  const board = await site.board();
  const busy = await other.write(`/${board}/`, { title: "Зарплата", text: "In the Office" });
  const bumped = await other.write(`/${board}/`, "office & <desk> ||hidden||");
  await other.write(`/${board}/`, "Newest");
  for (const { path } of [busy, busy, bumped]) await other.write(path, `reply ${Math.random()}`);
  await site.settled();
  const get = async (end) => (await site.visitor.get(`/${board}/catalog${end}`)).expect(200);
  const found = async (end) => (await get(end)).findAll(/data-thread="\/\w+\/(\d+)"/g).join("");
  for (const [end, threads] of [
    ["", "213"],
    ["/newest", "321"],
    ["/replies", "123"],
    ["/filter?q=OFFICE", "21"],
    ["/filter?q=office&sort=replies", "12"],
    [`/filter?q=${encodeURIComponent(" offi  ЗАРПЛ ")}`, "1"],
    [`/filter?q=${encodeURIComponent("зарплатами")}`, "1"],
    ["/filter?q=offices+-desks", "1"],
    ["/filter?q=desk+or+newest", "23"],
    ["/filter?q=the", "1"],
    ["/filter?q=%26", "2"],
    ["/filter?q=IN", ""],
    ["/filter?q=hidden", ""],
    ["/filter?q=&sort=odd", "213"],
  ])
    assert.equal(await found(end), threads, end);
  assert.equal((await get("")).findAll(/<time datetime="(.*?)"/g).length, 5);
  assert.ok((await get("/newest")).headers.etag);
  const links = (await get("/filter?q=%26+%3Cdesk")).findAll(/href="\/\w+\/catalog(\/filter.*?)"/g);
  assert.deepEqual(await Promise.all(links.map(found)), ["2", "2", "2"]);
  (await site.visitor.get(`/${board}/catalog/filter?q=${"x".repeat(201)}`)).expect(400, /200/);
});

test("the home screen gets office mode's name, and icons of the sizes that it names", async () => {
  const page = await site.visitor.get("/about");
  assert.match(page.headers["content-security-policy"], /manifest-src 'self'/);
  const path = page.find(/rel="manifest" href="(.*?)"/);
  const manifest = (await site.visitor.get(path)).expect(200);
  assert.equal(manifest.json.name, "Notes");
  assert.doesNotMatch(manifest.text, /breakroom/);
  assert.equal((await site.visitor.get(path, { cookie: "view=ru" })).json.name, "Заметки");
  const apple = { src: page.find(/apple-touch-icon" href="(.*?)"/), sizes: "192x192" };
  for (const { src, sizes } of [...manifest.json.icons, apple]) {
    const { bytes } = (await site.visitor.get(src)).expect(200);
    assert.equal(`${bytes.readUInt32BE(16)}x${bytes.readUInt32BE(20)}`, sizes);
  }
});
