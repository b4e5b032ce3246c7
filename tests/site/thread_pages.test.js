// "Same here", poster ids and dead quotes, without the script.
import assert from "node:assert/strict";
import { test } from "node:test";

import { submit } from "../support/forms.js";
import { eventually, useSite } from "../support/site.js";
import { grow, watchThread } from "../support/threads.js";

let ann, admin, crowd, board;
const site = useSite({}, async () => {
  [ann, admin, board] = await Promise.all([site.browser(), site.staff("admin"), site.board()]);
  crowd = await Promise.all(Array.from({ length: 9 }, () => site.member()));
});

const numbersOn = (page) => page.findAll(/data-post="\w+\/\d+\/(\d+)"/g).map(Number);

test("a tap counts once, reaches open tabs, and moves its post up among the most agreed", async () => {
  await grow(site, await crowd[0].write(`/${board}/`, "Sixty posts"), 59, 30);
  const path = `/${board}/1`;
  const news = await watchThread(site, path);
  const tap = () => submit(ann, path, `${path}/agree`, {}, 'name="to" value="7"');
  for (let count = 0; count < 2; ++count) assert.equal((await tap()).location, `${path}#p7`);
  const page = await ann.get(path);
  assert.match(page.find(/class="notice" role="status">(.*?)</), /same here/);
  for (const text of [page.text, await news()])
    assert.match(text, /name="to" value="7">.{30,60}<b>1</);

  await Promise.all(crowd.map((member) => member.post(`${path}/agree`, { to: 55 })));
  await site.command("post", "delete", `${board}/1/2`);
  const [first, second] = await Promise.all(
    ["", "?page=2"].map((query) => site.visitor.fresh(`${path}/top${query}`)),
  );
  assert.deepEqual(numbersOn(first).slice(0, 5), [1, 55, 7, 3, 4]);
  assert.match(first.text, /name="to" value="55">.{30,60}<b>9</);
  assert.deepEqual(numbersOn(second), [51, 52, 53, 54, 56, 57, 58, 59, 60]);
  (await site.visitor.get(`${path}/top?page=3`)).expect(404);
  for (const to of [2, 61, 0, "x", ""]) (await ann.post(`${path}/agree`, { to })).expect(404);
  (await site.visitor.post(`${path}/agree`, { to: 1 })).expect(401);
});

test("a poster has one name in a thread, which leads to their posts alone", async () => {
  const where = await site.board();
  assert.doesNotMatch((await ann.fresh(`/${where}/`)).text, /same made-up name/);
  await site.sql(`UPDATE boards SET poster_ids = true WHERE name = '${where}'`);
  await site.command("board", "set", where, "--title", "With ids");
  const thread = await crowd[0].write(`/${where}/`, "first");
  for (const [index, author] of [ann, crowd[0], ann].entries())
    await author.write(thread.path, `reply ${index}`);
  await eventually(async () => /same made-up name/.test((await ann.fresh(thread.path)).text));

  const page = await site.visitor.fresh(thread.path);
  const names = page.findAll(/class="poster c\d".*?>([a-z]+ [a-z]+)</g);
  assert.deepEqual(names, [names[0], names[1], names[0], names[1]]);
  assert.notEqual(names[0], names[1]);
  const links = page.findAll(/class="poster c\d" href="(.*?)"/g);
  assert.equal(links[0], `${thread.path}/by/${(await ann.read(thread)).poster_id}`);
  const only = await site.visitor.get(links[1]);
  assert.deepEqual(numbersOn(only), [2, 4]);
  assert.match(only.text, new RegExp(`Only the posts of ${names[1]}`));
  (await site.visitor.get(`${thread.path}/by/nobody`)).expect(404);
});

test("a quote is dead while its post is gone, in cached pages and open tabs too", async () => {
  const other = await site.board();
  const far = await crowd[0].write(`/${other}/`, "far");
  await crowd[0].write(far.path, "far reply");
  const near = await crowd[0].write(`/${board}/`, "near");
  const erased = await crowd[1].write(near.path, "soon erased");
  await crowd[0].write(near.path, `>>1 >>2 **>>${far.path}#2** \`>>2\``);
  const deadIn = (text) => [...text.matchAll(/<del class="dead">&gt;&gt;(.*?)</g)].map((m) => m[1]);
  const html = async () => (await site.visitor.get(near.api)).json.posts.at(-1).html;
  async function expectDead(change, quotes) {
    const news = await watchThread(site, near.path);
    const places = [near.path, `/${board}/`].map((path) => async () => {
      return (await site.visitor.get(path)).text.match(
        new RegExp(`data-post="${board}/${near.thread}/3".*?</article>`),
      )[0];
    });
    for (const read of [...places, html]) await read();
    await change();
    for (const read of [...places, html, news])
      await eventually(async () => {
        const text = await read();
        return text.includes("<code>") && deadIn(text).join() === quotes.join();
      });
  }
  const act = (name) => () => admin.post("/mod/post", { post: far.ref, act: name });
  await expectDead(act("delete"), [`${far.path}#2`]);
  await expectDead(act("restore"), []);
  await expectDead(
    () => crowd[1].post("/account/posts", { act: "delete", post: erased.ref }),
    ["2"],
  );
  assert.match(await html(), /^<a href="[^"]+#p1" class="quote">&gt;&gt;1<\/a> <del/);

  // From here on, nothing that happens on the other board may show.
  await site.command("board", "set", other, "--members");
  await eventually(async () => deadIn(await html()).length === 2);
  const [news, before] = [await watchThread(site, near.path), await html()];
  await act("delete")();
  assert.deepEqual([await news(), await html()], ["\n", before]);
});
