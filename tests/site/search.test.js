import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, useSite } from "../support/site.js";

let member, board;
const site = useSite({ config: { "accounts.badge_members": 1 } }, async () => {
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

test("the next page goes on from the last match, whatever has been posted since", async () => {
  const refs = [(await member.write(`/${board}/`, "dingo")).ref];
  const thread = `/${refs[0].replace(/\/\d+$/, "")}`;
  for (let number = 1; number < 32; ++number)
    refs.unshift((await member.write(thread, `dingo ${number}`)).ref);
  const next = (await page("dingo")).find(/href="([^"]+)" rel="next"/);
  const { q, ...second } = Object.fromEntries(new URL(next, site.url).searchParams);
  const late = await member.write(thread, "a late dingo");
  assert.deepEqual(await found(q, second), refs.slice(30));

  const secret = await member.write(`/${await site.board("--members")}/`, "dingo");
  await site.settled();
  for (const after of [secret.ref, "none/1/1", `${board}/999/1`])
    assert.deepEqual(await found(q, { page: 2, after }), refs.slice(29));
  await site.command("post", "delete", late.ref);
  assert.deepEqual(await found(q, { page: 2, after: late.ref }), refs.slice(30));
  (await page(q, { after: "x" })).expect(400);
});

test("a badge and a poll's option are found and shown", async () => {
  await site.command("domain", "add", "globex.example", "--company", "Globex Café");
  const colleague = await site.colleague("x@globex.example");
  await colleague.write(`/${board}/`, { text: "lunch?", poll: "Ramen\nTacos", badge: "1" });
  assert.deepEqual(await marks("globex cafe"), ["Globex", "Café"]);
  assert.deepEqual(await marks("taco"), ["Tacos"]);
});

test("a search can be by best match, by thread, in titles and between two days", async () => {
  const titled = await member.write(`/${board}/`, { title: "Bilby", text: "what now" });
  const chatty = await member.write(`/${board}/`, "I once saw a bilby near the old office");
  const reply = await member.write(chatty.path, "and so did I, a bilby in the car park");
  assert.deepEqual(await found("bilby"), [reply.ref, chatty.ref, titled.ref]);
  assert.equal((await found("bilby", { sort: "best" }))[0], titled.ref);
  assert.deepEqual(await found("bilby", { titles: 1 }), [titled.ref]);
  assert.deepEqual(await found("bilby", { group: 1 }), [reply.ref, titled.ref]);
  const inThread = (await page("bilby", { group: 1 })).find(/href="([^"]+)">All matches/);
  const { q, ...narrowed } = Object.fromEntries(new URL(inThread, site.url).searchParams);
  assert.deepEqual(await found(q, narrowed), [reply.ref, chatty.ref]);

  await site.sql("UPDATE posts SET created_at = '2026-02-28 23:59Z' WHERE source = 'what now'");
  assert.deepEqual(await found("bilby", { from: "2026-02-28", to: "2026-02-28" }), [titled.ref]);
  assert.deepEqual(await found("bilby", { from: "2026-03-01" }), [reply.ref, chatty.ref]);
  assert.deepEqual(await found("bilby", { to: "2026-02-27" }), []);
});

test("a bad option is refused, and the form comes back", async () => {
  for (const from of ["yesterday", "2026-02-30", "0000-01-01", "2026-01-01x", "99999-01-01"])
    (await page("bilby", { from })).expect(400, /2026-01-31/);
  const refused = await page("bilby", { from: "2026-02-02", to: "2026-02-01" });
  assert.match(refused.expect(400, /earlier one first/).text, /value="bilby".*"2026-02-02"/s);
  (await page("bilby", { board, thread: "x" })).expect(400);
});

test("the pages go on to the last match, and keep the options", async () => {
  const seeded = await site.board();
  await site.command("seed", seeded, "--threads", 2, "--posts", 1000);
  const expected = Number(
    await site.sql(
      `SELECT count(*) FROM posts p JOIN threads t ON t.id = thread_id
       JOIN boards b ON b.id = t.board_id
       WHERE name = '${seeded}' AND (source ~* 'team' OR p.number = 1 AND t.title ~* 'team')`,
    ),
  );
  assert.ok(expected > 300);
  for (const sort of ["newest", "best"]) {
    const links = [];
    let next = `/search?${query('"platform team" or team', { board: seeded, sort })}`;
    while (next) {
      const reply = (await site.visitor.get(next)).expect(200);
      links.push(...reply.findAll(/<header><a href="(.*?)"/g));
      next = reply.find(/href="([^"]+)" rel="next"/);
    }
    assert.equal(new Set(links).size, links.length);
    assert.equal(links.length, expected);
  }
});

test("a closed site's search is for members", async () => {
  await site.command("site", "close");
  await eventually(async () => (await page("wombat")).status === 303);
  (await site.visitor.get("/api/v1/search?q=wombat")).expect(401);
  assert.equal((await found("wombat", {}, member)).length, 30);
});
