// A letter and its supporters, a pinned reply, and what lists say of them, without the script.
import assert from "node:assert/strict";
import { test } from "node:test";

import { formOn, submit } from "../support/forms.js";
import { eventually, useSite } from "../support/site.js";
import { grow, numbersIn, watchThread } from "../support/threads.js";

let author, ann, bob, admin, board;
const site = useSite({}, async () => {
  [author, ann, bob, admin, board] = await Promise.all([
    site.browser(),
    site.browser(),
    site.member(),
    site.staff("admin"),
    site.board(),
  ]);
});

const wordsOf = (page) =>
  page
    .find(/<main>(.*)<\/main>/s)
    .replace(/<.*?>/g, " ")
    .replace(/ +/g, " ");
const postsOn = (page) => page.findAll(/data-post="\w+\/\d+\/(\d+)"/g).map(Number);

test("an edit asks before it clears the agreements, keeps its text, and outdates an open page", async () => {
  const { path, ref } = await author.write(`/${board}/`, "Publish the bands");
  const stale = formOn(await ann.fresh(path), `${path}/agree`);
  await bob.post(`${path}/agree`, { to: 1 });
  const form = formOn(await author.post("/account/post", { post: ref }), "/account/post");
  const asked = (await author.post("/account/post", { ...form, text: "Resign" })).expect(
    409,
    /1 account has said “same here”/,
  );
  assert.equal(asked.typed, "Resign");
  assert.match((await ann.fresh(path)).text, /Publish the bands.*same here <b>1<.*count accounts/s);
  const anyway = asked.find(/name="anyway" value="(.*?)"/);
  (await author.post("/account/post", { ...formOn(asked, "/account/post"), anyway })).expect(303);
  (await ann.post(`${path}/agree`, stale)).expect(409, /has been edited/);
  const page = await ann.fresh(path);
  assert.match(page.text, /Resign.*same here <b><\/b>/s);
  (await ann.post(`${path}/agree`, formOn(page, `${path}/agree`))).expect(303);
  assert.match((await ann.fresh(path)).text, /same here <b>1</);
});

test("what a member has agreed with has one size, is not stored, and is in no cached page", async () => {
  const name = "a".repeat(20);
  await site.command("board", "add", name, "--title", "Long");
  const thread = await author.write(`/${name}/`, "Long");
  await grow(site, thread, 999, 1);
  const others = [];
  for (let count = 0; count < 3; ++count)
    others.push(await author.write(`/${name}/`, `Other ${count}`));
  await site.settled();
  const sheetOf = async (path) => (await ann.fresh(path)).find(/href="(\/account\/style\.css.*?)"/);
  const addresses = [
    await sheetOf(thread.path),
    await sheetOf(`/${name}/`),
    await sheetOf("/all"),
    `${thread.api}/agreements`,
  ];
  const sizes = async () => {
    const replies = [];
    for (const address of addresses)
      replies.push(await ann.get(address), await ann.get(address, { "accept-encoding": "" }));
    for (const reply of replies)
      assert.match(reply.expect(200).headers["cache-control"], /no-store/);
    return replies.map((reply) => reply.raw.length);
  };
  const none = await sizes();
  await ann.post(`${others[0].path}/agree`, { to: 1 });
  // Two thirds of them pack worse than all do.
  const numbers = Array.from({ length: 1000 }, (_, index) => index + 1);
  for (const part of [[7], numbers.filter((to) => to ** 2 % 97 < 64), numbers]) {
    const agreed = (await ann.get(addresses[3])).json.posts;
    for (const to of part.filter((one) => !agreed.includes(one)))
      (await ann.send(`${thread.api}/agreements`, { to })).expect(200);
    assert.deepEqual(await sizes(), none);
  }
  assert.deepEqual((await ann.get(addresses[3])).json.posts, numbers);
  assert.deepEqual((await bob.get(addresses[3])).json.posts, []);
  const marked = (await ann.get(addresses[1])).findAll(/data-post='a+\/(.*?)'/g);
  assert.deepEqual(marked.sort(), ["1/1", "1/1000", "1/998", "1/999", "2/1"]);
  await site.settled();
  for (const client of [ann, bob]) client.cookies.delete("fresh");
  assert.equal((await ann.fresh(thread.path)).text, (await bob.fresh(thread.path)).text);

  const taken = await submit(
    ann,
    thread.path,
    `${thread.path}/agree`,
    {},
    'name="take_back" value="7"',
  );
  assert.match((await ann.get(taken.location)).text, /is taken back/);
  assert.equal((await ann.get(addresses[3])).json.posts.includes(7), false);
});

test("a late retry does not bring back an agreement that was taken back", async () => {
  const thread = await author.write(`/${board}/`, "Second thoughts");
  const agree = () =>
    bob.post(`${thread.api}/agreements`, { to: 1 }, { "idempotency-key": "first" });
  (await agree()).expect(200);
  await bob.post(`${thread.api}/agreements`, { take_back: 1 });
  (await agree()).expect(200);
  assert.equal((await bob.read(thread)).agreed, 0);
});

test("a pinned reply shows under the first post everywhere, and is news to a follower", async () => {
  const where = await site.board();
  const { path, api } = await author.write(`/${where}/`, {
    title: "What we know",
    text: "Unknown",
  });
  for (let number = 2; number <= 8; ++number) await ann.write(path, `Reply ${number}`);
  await submit(ann, "/account/new", "/account/new");
  const changes = await watchThread(site, path);
  const pin = (client, number) => client.post("/account/post", { pin: `${where}/1/${number}` });
  (await pin(ann, 3)).expect(403, /Only whoever started/);
  assert.equal((await pin(author, 3)).expect(303).location, `${path}#p1`);
  await site.settled();

  const byOpener = await site.visitor.fresh(path);
  assert.deepEqual(postsOn(byOpener), [1, 3, 2, 3, 4, 5, 6, 7, 8]);
  assert.deepEqual(numbersIn(byOpener), [1, 2, 3, 4, 5, 6, 7, 8]);
  const preview = await site.visitor.fresh(`/${where}/`);
  assert.deepEqual(postsOn(preview), [1, 3, 6, 7, 8]);
  assert.match(preview.text, /3 more replies/);
  assert.deepEqual((await ann.get("/account/session?own=1")).json.waiting, 1);
  assert.match(await changes(), /id="pinned">.*Reply 3/s);
  assert.match(
    (await ann.get("/account/new")).text,
    new RegExp(`${path}#pinned".*new pinned reply`),
  );
  await submit(ann, "/account/new", "/account/new");
  assert.doesNotMatch((await ann.get("/account/new")).text, /new pinned reply/);

  const shown = async () => [
    wordsOf(await site.visitor.fresh(path)),
    (await site.visitor.fresh(api)).text,
    (await site.visitor.get(`/${where}/log`)).steadyText,
  ];
  const before = await shown();
  await submit(
    admin,
    `/mod/post?post=${where}/1/3`,
    "/mod/post",
    { act: "pin_reply" },
    "pin_reply",
  );
  assert.deepEqual(await shown(), before, "nothing says who pinned it");
  (await pin(author, 8)).expect(409, /A moderator has chosen/);
  await admin.post("/mod/post", { post: `${where}/1/8`, act: "pin_reply" });
  await site.settled();
  assert.deepEqual(postsOn(await site.visitor.fresh(`/${where}/`)), [1, 8, 6, 7]);
  await site.command("post", "delete", `${where}/1/8`);
  for (const address of [path, api, `/${where}/`])
    assert.doesNotMatch((await site.visitor.fresh(address)).text, /Reply 8/);
});

test("the opener of a delayed thread is warned before a pin shows that they are here", async () => {
  const where = await site.board();
  await author.post(`/${where}/`, { text: "Later", delay: "day" });
  await site.sql("UPDATE pending_posts SET due_at = now()");
  await eventually(async () => (await ann.fresh(`/${where}/1`)).status === 200);
  const { path, ref } = await ann.write(`/${where}/1`, "Facts");
  const asked = (await author.post("/account/post", { pin: ref })).expect(200);
  assert.match(asked.text, new RegExp(`its author is at the site now.*href="${path}"`));
  assert.deepEqual(postsOn(await ann.fresh(path)), [1, 2]);
  (await author.post("/account/post", formOn(asked, "/account/post"))).expect(303);
  assert.deepEqual(postsOn(await ann.fresh(path)), [1, 2, 2]);
});

test("every list shows agreement, votes, a poll's mark and the time", async () => {
  const where = await site.board("--max-threads", 1);
  const { path } = await author.write(`/${where}/`, { title: "Quokka", poll: "Yes\nNo" });
  for (const client of [ann, bob, admin]) await client.post(`${path}/agree`, { to: 1 });
  for (const client of [ann, bob]) await client.post(`${path}/vote`, { option: 1 });
  await site.settled();
  const facts =
    /Quokka(?:(?!Thread).)* poll 2 votes · 3 same here · (?:(?!Thread).)*?\d\d:\d\d UTC/;
  for (const address of ["/", "/all/top", `/${where}/catalog`, "/search?q=quokka", "/account/new"])
    assert.match(wordsOf(await author.fresh(address)), facts, address);
  assert.match(wordsOf(await author.get("/account/posts")), /poll 2 votes · 3 same here · /);
  await author.write(`/${where}/`, "The next");
  assert.match(wordsOf(await author.fresh(`/${where}/archive`)), facts);
});

test("the week's top threads are only those that their reader may read", async () => {
  const closed = await site.board("--members");
  const { path } = await author.write(`/${closed}/`, { title: "Among us", text: "Hello" });
  await ann.post(`${path}/agree`, { to: 1 });
  await site.settled();
  for (const address of ["/all/top", "/api/v1/top"]) {
    assert.match((await bob.get(address)).text, /Among us/);
    assert.doesNotMatch((await site.visitor.get(address)).expect(200).text, /Among us/);
  }
});

test("a thread's questions are ranked above their answers", async () => {
  const { path, api } = await author.write(`/${board}/`, "Questions for the all-hands");
  for (const text of ["Why?", ">>1 When?", ">>2 Because"]) await ann.write(path, text);
  for (const [client, to] of [
    [ann, 4],
    [bob, 4],
    [bob, 3],
  ])
    await client.post(`${path}/agree`, { to });
  assert.match(
    wordsOf(await bob.fresh(`${path}/top`)),
    /When\?.*Why\?.*answer another reply.*Because/,
  );
  const { thread, answers } = (await bob.fresh(`${api}/top`)).json;
  assert.deepEqual([thread.posts.map(({ id }) => id), answers], [[1, 3, 2, 4], [4]]);
});
