import assert from "node:assert/strict";
import { test } from "node:test";

import { random } from "../support/random.js";
import { sample, useSite } from "../support/site.js";

let insider, member, open, second, lounge, company, threads;
const site = useSite({}, async () => {
  await site.command("domain", "add", "example.com", "--company", "Example");
  [open, second, lounge, company] = [
    await site.board(),
    await site.board(),
    await site.board("--members"),
    await site.board("--domain", "example.com"),
  ];
  [insider, member] = await Promise.all([site.colleague("in@example.com"), site.member()]);
  threads = [];
  for (const board of [open, second, lounge, company]) {
    threads.push(
      await insider.write(`/${board}/`, {
        title: `<i>On</i> ${board}`,
        text: "**Bold** <u> ||secret||",
        file: sample("grey.png"),
      }),
    );
  }
  await member.write(threads[0].path, "Bump");
  await site.settled();
});

const listed = (reply) => reply.expect(200).findAll(/data-thread="(.*?)"/g);
const boardsOn = (reply) => reply.findAll(/<a href="\/(\w+)\/"><b>/g);
const paths = (...indexes) => indexes.map((index) => threads[index].path);

async function walk(path) {
  const reply = await site.visitor.fresh(path);
  const next = reply.find(/href="([^"]+)" rel="next"/);
  return [...listed(reply), ...(next ? await walk(next) : [])];
}

test("the front page says what the site is, and shows public boards and active threads, and a member theirs too", async () => {
  const front = await site.visitor.fresh("/");
  assert.match(front.text, /no post shows a name/);
  assert.deepEqual([boardsOn(front), listed(front)], [[open, second], paths(0, 1)]);
  assert.doesNotMatch(front.text, /<i>|<u>|secret/);
  assert.deepEqual(boardsOn(await insider.fresh("/")), [open, second, lounge, company]);
});

test("a member's own page adds the boards that they may read, and is never cached", async () => {
  const [own, other] = [await insider.get("/boards"), await member.get("/boards")];
  assert.deepEqual(
    [boardsOn(own), listed(own)],
    [[open, second, lounge, company], paths(0, 3, 2, 1)],
  );
  assert.deepEqual([boardsOn(other), listed(other)], [[open, second, lounge], paths(0, 2, 1)]);
  assert.match(own.headers["cache-control"], /no-store/);
});

test("the feed of all boards has those that its reader may read, by bump", async () => {
  const all = await site.visitor.fresh("/all");
  assert.deepEqual(listed(all), paths(0, 1));
  assert.match(all.text, /Bump/);
  const own = await insider.get("/all");
  assert.deepEqual(listed(own), paths(0, 3, 2, 1));
  assert.match(own.headers["cache-control"], /no-store/);
  assert.deepEqual(listed(await member.get("/all")), paths(0, 2, 1));
});

test("the catalog shows each thread's picture, title, replies and first words", async () => {
  const catalog = await site.visitor.get(`/${open}/catalog`);
  assert.match(
    catalog.text,
    /<img src="\/_media.*&lt;i&gt;On&lt;\/i&gt;.*1 reply.*Bold &lt;u&gt; ▒▒▒/s,
  );
  assert.deepEqual(listed(await insider.get(`/${company}/catalog`)), paths(3));
  (await member.get(`/${company}/catalog`)).expect(404);
});

test("the catalog lists what the board's pages do, and the feed of all boards has pages too", async () => {
  const busy = await site.board();
  await site.command("seed", busy, "--threads", 25, "--posts", 2);
  await site.settled();
  const catalog = await walk(`/${busy}/catalog`);
  assert.equal(catalog.length, 25);
  assert.deepEqual(await walk(`/${busy}/`), catalog);
  assert.deepEqual((await walk("/all")).sort(), [...catalog, ...paths(0, 1)].sort());
  for (const path of ["/all?page=9", "/all?page=x", `/${busy}/catalog?page=2`])
    (await site.visitor.get(path)).expect(404);
});

test("the replies page has others' answers to one's posts, where one may read them", async () => {
  const asker = await site.member();
  const question = await asker.write(`/${second}/`, "A question");
  const remark = await asker.write(threads[1].path, "A remark");
  const quote = `>>${remark.path}#${remark.post}`;
  const answers = [
    await member.write(question.path, "An answer"),
    await member.write(threads[2].path, quote),
  ];
  await member.write(threads[1].path, "Unrelated");
  await asker.write(question.path, ">>1 To myself");
  await insider.write(threads[3].path, quote);
  await site.command("post", "delete", (await member.write(question.path, "Deleted")).ref);

  const page = (await asker.get("/account/replies")).expect(200);
  assert.deepEqual(
    page.findAll(/data-post="(.*?)"/g),
    answers.map((answer) => answer.ref).reverse(),
  );
  assert.deepEqual(page.findAll(/class="omitted"><a [^>]*>(.*?)<\/a>/g), [
    `<bdi><i>On</i> ${lounge}</bdi>`,
    `<bdi>Thread ${question.thread}</bdi>`,
  ]);
  assert.doesNotMatch(page.text, /<i>/);
  assert.match(page.headers["cache-control"], /no-store/);
  assert.match((await site.visitor.get("/account/replies")).location, /^\/login/);
});

test("a pruned thread says so and offers its board, unlike one that never was", async () => {
  const small = await site.board("--max-threads", 1, "--archive-days", 0);
  const pruned = await member.write(`/${small}/`, "Old news");
  await member.write(`/${small}/`, "Fresh news");
  const page = (await site.visitor.fresh(pruned.path)).expect(404, /make room for newer ones/);
  assert.match(page.text, new RegExp(`class="button main" href="/${small}/"`));
  assert.equal((await site.visitor.fresh(pruned.api)).json.error.code, "thread_gone");
  (await member.get(`/${small}/99`)).expect(404, /nothing here/);
  await site.command("post", "delete", threads[3].ref);
  (await member.fresh(threads[3].path)).expect(404, /nothing here/);
});

test("pages that span more boards than they show threads have the latest bumps, however those are spread", async () => {
  const next = random(8);
  for (let count = 0; count < 24; count++)
    await site.command("seed", await site.board(), "--threads", 2 + next(12), "--posts", 1);
  await site.board();
  await site.sql("UPDATE threads SET hidden = true WHERE (board_id + number) % 7 = 0");
  await site.settled();
  for (const spread of [
    "board_id * 1000 + number",
    "number * 1000 + board_id",
    `hashtext(board_id || '/' || number || '/${next(1000)}')`,
  ]) {
    await site.sql(`UPDATE threads SET bump = ${spread};
      INSERT INTO changes (board_id, thread_id, in_place) SELECT id, 1, false FROM boards`);
    const latest = (
      await site.sql(`SELECT '/' || b.name || '/' || t.number FROM threads t JOIN boards b ON b.id = t.board_id
      WHERE b.access = 'public' AND NOT t.hidden ORDER BY t.bump DESC LIMIT 150`)
    ).split("\n");
    assert.equal(latest.length, 150);
    assert.deepEqual(listed(await site.visitor.fresh("/")), latest.slice(0, 20), spread);
    assert.deepEqual(await walk("/all"), latest, spread);
  }
});
