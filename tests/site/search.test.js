import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, useSite } from "../support/site.js";

let member, board;
const site = useSite({}, async () => {
  [member, board] = await Promise.all([site.member(), site.board()]);
});

const query = (q, more) => new URLSearchParams({ q, ...more });
const page = (q, more, client = site.visitor) => client.get(`/search?${query(q, more)}`);
const marks = async (q) => (await page(q)).expect(200).findAll(/<mark>(.*?)<\/mark>/g);

// What the page and the API find, which must be the same.
async function found(q, more, client = site.visitor) {
  const { matches } = (await client.get(`/api/v1/search?${query(q, more)}`)).expect(200).json;
  const refs = matches.map((match) => `${match.board}/${match.thread}/${match.post}`);
  assert.deepEqual(
    (await page(q, more, client))
      .findAll(/<header><a href="\/(.*?)"/g)
      .map((link) => link.replace("#p", "/")),
    refs,
  );
  return refs;
}

test("English and Russian words are found in any form, and highlighted", async () => {
  await member.write(`/${board}/`, {
    title: "Layoffs",
    text: "The managers were meeting. Зарплаты задерживают, ещё ждём.",
  });
  await eventually(async () => (await marks("manager")).length > 0);
  assert.deepEqual(await marks("MANAGER meets"), ["managers", "meeting"]);
  assert.deepEqual(await marks("зарплата"), ["Зарплаты"]);
  assert.deepEqual(await marks("ждем"), ["ждём"]);
  assert.deepEqual(await marks("layoff"), ["Layoffs"]);
});

test("phrases, alternatives and exclusions narrow a search, newest first", async () => {
  const first = await member.write(`/${board}/`, "green apple pie");
  const second = await member.write(first.path, "apple, not green, and plum");
  assert.deepEqual(await found("green apple"), [second.ref, first.ref]);
  assert.deepEqual(await found('"green apple"'), [first.ref]);
  assert.deepEqual(await found("«green apple»"), [first.ref]);
  assert.deepEqual(await found("apple -pie"), [second.ref]);
  assert.deepEqual(await found("pie or plum"), [second.ref, first.ref]);
});

test("a post's text and the query stay text, and a spoiler stays covered", async () => {
  const text = 'walrus <script>alert(1)</script> &amp; <b x="1"> {{SITE}}';
  await member.write(`/${board}/`, { title: "<i>t</i>", text: `${text} ||the butler|| end` });
  const typed = 'walrus or "><u>';
  const reply = (await page(typed)).expect(200);
  assert.doesNotMatch(reply.text, /<script>alert|<b x|<i>|<u>|butler/);
  assert.equal(reply.find(/name="q" value="(.*?)"/), typed);
  const { matches } = (await site.visitor.get("/api/v1/search?q=walrus")).json;
  assert.ok(matches[0].pieces.join("").includes(`${text} ▒▒▒ end`), matches[0].pieces.join(""));
});

test("a passage keeps its lines apart, since each may run its own way", async () => {
  await member.write(`/${board}/`, "שלום!\n\n\nnumbat!");
  assert.match((await page("numbat")).text, /שלום!\n<mark>numbat<\/mark>!/);
});

test("odd queries get an answer or a reason, never a failure", async () => {
  for (const q of [
    "a'b\\",
    "x:* & !(",
    "'#1'",
    "💥 pie",
    "http://example.com/a?b='c'",
    "pie <-> plum",
    '"pie',
  ]) {
    assert.ok([200, 400].includes((await page(q)).status), q);
  }
  for (const q of ["the", "-pie", "pie or -plum", "!!!"])
    (await page(q)).expect(400, /at least one word/);
  (await page("x".repeat(201))).expect(400, /200/);
  assert.match((await page("zzzz")).expect(200).text, /Nothing found/);
});

test("a search never crosses an access rule", async () => {
  for (const name of ["a", "b"])
    await site.command("domain", "add", `${name}.example`, "--company", name);
  const [lounge, company] = [
    await site.board("--members"),
    await site.board("--domain", "a.example"),
  ];
  const [insider, rival] = await Promise.all([
    site.colleague("x@a.example"),
    site.colleague("x@b.example"),
  ]);
  const refs = [];
  for (const name of [board, lounge, company])
    refs.unshift((await insider.write(`/${name}/`, "merger")).ref);
  await eventually(async () => (await insider.get("/search")).text.includes(company));

  assert.deepEqual(await found("merger", {}, insider), refs);
  assert.deepEqual(await found("merger", { board: lounge }, insider), [refs[1]]);
  for (const outsider of [rival, member])
    assert.deepEqual(await found("merger", {}, outsider), refs.slice(1));
  assert.deepEqual(await found("merger"), refs.slice(2));
  const refused = (await page("merger", { board: company }, rival)).expect(404);
  assert.equal(refused.text, (await page("merger", { board: "none" }, rival)).text);
  assert.match((await page("merger", {}, insider)).headers["cache-control"], /no-store/);
});

test("a deleted post, and every post of a deleted thread, leaves the results", async () => {
  const opener = await member.write(`/${board}/`, "quokka one");
  const [second, third] = [
    await member.write(opener.path, "quokka two"),
    await member.write(opener.path, "quokka three"),
  ];
  await site.command("post", "delete", second.ref);
  assert.deepEqual(await found("quokka"), [third.ref, opener.ref]);
  await site.command("post", "delete", opener.ref);
  assert.deepEqual(await found("quokka"), []);
});

test("results come in pages that miss and repeat nothing", async () => {
  const refs = [(await member.write(`/${board}/`, "wombat")).ref];
  for (let number = 1; number < 35; ++number)
    refs.unshift((await member.write(`/${refs[0].replace(/\/\d+$/, "")}`, `wombat ${number}`)).ref);
  assert.deepEqual([...(await found("wombat")), ...(await found("wombat", { page: 2 }))], refs);
  const last = await site.visitor.get(
    (await page("wombat", { board })).find(/href="([^"]+)" rel="next"/),
  );
  assert.equal(last.findAll(/<mark>(.*?)</g).length, 5);
  assert.doesNotMatch(last.text, /rel="next"/);
});

test("a closed site's search is for members", async () => {
  await site.command("site", "close");
  await eventually(async () => (await page("wombat")).status === 303);
  (await site.visitor.get("/api/v1/search?q=wombat")).expect(401);
  assert.equal((await found("wombat", {}, member)).length, 30);
});
