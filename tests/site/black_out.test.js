import assert from "node:assert/strict";
import { test } from "node:test";

import { formOn, submit } from "../support/forms.js";
import { useSite } from "../support/site.js";

let author, reporters, moderator, board;
const site = useSite({}, async () => {
  [board, moderator, author, ...reporters] = await Promise.all([
    site.board(),
    site.staff("moderator"),
    ...[1, 2, 3, 4].map(() => site.member()),
  ]);
  await site.sql("UPDATE accounts SET created_on = created_on - 30");
});

const open = (fields) => author.write(`/${board}/`, fields);
const html = async (written) => (await author.read(written)).html;
const preview = async ({ ref }, name) =>
  (
    await submit(
      moderator,
      `/mod/post?post=${ref}`,
      "/mod/post",
      { name, act: "preview_black_out" },
      'name="name"',
    )
  ).expect(200);
const send = (page, fields) =>
  moderator.post("/mod/post", { ...formOn(page, "/mod/post"), act: "black_out", ...fields });
const nearMatches = (page) => page.findAll(/name="also" value="(.*?)"/g);
const found = async (q) =>
  (await site.visitor.get(`/api/v1/search?${new URLSearchParams({ q })}`)).json.matches.length;

test("the moderator sees the note, the title and the result before anything changes", async () => {
  const opened = await open({ title: "About Tim", text: "**Tim** is never on time" });
  await site.visitor.post("/takedown", { post: opened.ref, note: "I am <b>Tim</b>" });
  const page = await preview(opened, "tim");
  assert.match(
    page.text,
    /I am &lt;b&gt;Tim&lt;.*About █████.*<strong>█████<\/strong> is never on time/s,
  );
  assert.equal(await html(opened), "<strong>Tim</strong> is never on time");
  assert.equal(await found("tim"), 1);

  const first = (await send(page)).expect(303);
  assert.equal((await send(page)).expect(303).location, first.location);
  assert.equal(await html(opened), "<strong>█████</strong> is never on time");
  assert.deepEqual([await found("tim"), await found("time")], [0, 1]);
});

test("the name is ticked in other posts of the thread, and other forms go only if they are ticked", async () => {
  const opened = await open("Семенов опять. Скажите Семёнову.");
  const [same, wife] = [
    await author.write(opened.path, "да, СЕМЁНОВ"),
    await author.write(opened.path, "а Семенова нет"),
  ];
  const page = await preview(opened, "Семёнов");
  const offered = nearMatches(page);
  assert.deepEqual(offered, [
    `${same.ref} Семёнов`,
    `${opened.ref} Семёнову`,
    `${wife.ref} Семенова`,
  ]);
  assert.deepEqual(page.findAll(/name="also" value="([^"]*)" checked/g), [offered[0]]);

  const also = offered.slice(0, 2);
  const again = (await send(page, { act: "preview_black_out", also })).expect(200);
  assert.match(again.text, /█████ опять\. Скажите █████\..*да, █████/s);
  assert.deepEqual(again.findAll(/name="also" value="([^"]*)" checked/g), also);
  (await send(again, { also })).expect(303);
  assert.deepEqual(
    [await html(opened), await html(same), await html(wife)],
    ["█████ опять. Скажите █████.", "да, █████", "а Семенова нет"],
  );
});

test("a name that is not there is said to be missing, and its near matches are offered", async () => {
  const opened = await open("ask Garzia");
  const page = await preview(opened, "García");
  assert.match(page.text, /not in the post/);
  (await send(page)).expect(400, /not in the post/);
  (await send(page, { also: nearMatches(page) })).expect(303);
  assert.equal(await html(opened), "ask █████");
});

test("blacking out neither shows a post nor closes its reports, which can still hide it", async () => {
  const opened = await open("a thread");
  const threat = await author.write(opened.path, "O’Brien and Quux, I will find you");
  const report = async (member) =>
    (await member.post("/report", { post: threat.ref, reason: "abuse" })).expect(200);
  const blackOut = async (name) => (await send(await preview(threat, name))).expect(303);

  await report(reporters[0]);
  await blackOut("O'Brien");
  assert.equal(await html(threat), "█████ and Quux, I will find you");
  for (const member of reporters.slice(1)) await report(member);
  assert.equal(await author.read(threat), undefined);
  await blackOut("Quux");
  assert.equal(await author.read(threat), undefined);
  assert.match((await moderator.get("/mod")).text, /×3.*█████ and █████, I will find you/s);
});

test("the name leaves the notes of the open reports too", async () => {
  const opened = await open("Zyxwell did it");
  await site.visitor.post("/takedown", { post: opened.ref, note: "I am Zyxwell, remove me" });
  (await send(await preview(opened, "zyxwell"))).expect(303);
  assert.match((await moderator.get("/mod")).text, /I am █████, remove me/);
  assert.doesNotMatch(await site.dump(), /zyxwel/i);
});

test("near matches are few, well formed and on the moderator's own boards", async () => {
  const [own, other] = [await open("Jo"), await author.write(`/${await site.board()}/`, "Jo")];
  const local = await site.staff("moderator", "--board", board);
  for (const act of ["preview_black_out", "black_out"]) {
    const ask = (also) => local.post("/mod/post", { act, post: own.ref, name: "Jo", also });
    (await ask(`${other.ref} Jo`)).expect(404);
    (await ask(own.ref)).expect(400);
    (await ask(`${own.ref} ${"x".repeat(201)}`)).expect(400, /200/);
    (await ask(Array(201).fill(`${own.ref} Jo`))).expect(400, /200/);
  }
  assert.deepEqual([await html(own), await html(other)], ["Jo", "Jo"]);
});
