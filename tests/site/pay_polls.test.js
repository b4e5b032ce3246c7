// Polls that ask for a number, without the script.
import assert from "node:assert/strict";
import { test } from "node:test";

import { formOn, submit } from "../support/forms.js";
import { PASSWORD, useSite } from "../support/site.js";
import { watchThread } from "../support/threads.js";

let voter, crowd, board;
const site = useSite({}, async () => {
  [voter, board] = await Promise.all([site.browser(), site.board()]);
  crowd = await Promise.all(Array.from({ length: 10 }, () => site.member()));
});

const answer = async (client, { api }, fields) =>
  (await client.postJson(`${api}/votes`, fields)).expect(204);
const plotsIn = (text) =>
  text
    .match(/class="plots">(.*?)<\/div>/s)[1]
    .replace(/<.*?>/g, "|")
    .split("|")
    .filter((part) => part.trim());
const confirmationOn = (page) => page.find(/name="confirmed" value="(.*?)"/);

test("one tick starts a pay poll with a ready question, and a refused form keeps its groups", async () => {
  const form = `/${board}/`;
  assert.match((await voter.get(form)).text, /team of thirty can fill two or three/);
  const refused = (await submit(voter, form, form, { pay: 1, poll_groups: "Only" })).expect(400);
  assert.deepEqual([formOn(refused, form).pay, formOn(refused, form).poll_groups], ["1", "Only"]);
  for (const unclear of [{ poll_groups: "L4\nL5" }, { pay: 1, poll: "Yes\nNo" }])
    (await submit(voter, form, form, unclear)).expect(400, /has one poll/);
  const made = await voter.write(form, { ...formOn(refused, form), poll_groups: "L4\r\nL5" });
  const { question, groups } = (await voter.read(made)).number_poll;
  assert.deepEqual([question, groups.length], ["Base pay before tax, USD a year", 2]);
  assert.equal((await voter.fresh(made.api)).json.title, question);
  assert.equal(
    (
      await voter.read(
        await voter.write(form, { ...formOn(await voter.get(form), form), text: "No poll" }),
      )
    ).number_poll,
    undefined,
  );
});

test("the page shows how it read an answer, and counts only the one that it showed", async () => {
  const poll = await voter.write(`/${board}/`, { poll_number: "Pay", poll: "L4\nL5" });
  const action = `${poll.path}/vote`;
  const hasVoted = async () => (await voter.get(`${poll.api}/votes`)).json.voted;
  const slip = (await submit(voter, poll.path, action, { group: 2, number: "7k a month" })).expect(
    400,
    /“k a month”/,
  );
  const { group, number } = formOn(slip, action);
  assert.deepEqual([group, number], ["2", "7k a month"]);

  const dump = async () =>
    (await site.sql("SELECT count(*) FROM flash")) +
    (await site.sql("SELECT count(*) FROM number_counts"));
  const before = await dump();
  const asked = (await voter.post(action, { group: 2, number: "85", once: "a" })).expect(200);
  assert.match(
    asked.text,
    /answer <b>85<\/b> \(<bdi>L5.*If you mean 85,000, type 85k.*spare mailboxes/,
  );
  assert.match(asked.headers["cache-control"], /no-store/);
  const other = await voter.post(action, { group: 1, number: "1,234,567" });
  assert.equal(other.raw.length, asked.raw.length);
  const changed = { group: 2, number: "85k", once: "a" };
  const again = (await voter.post(action, { ...changed, confirmed: confirmationOn(asked) })).expect(
    200,
  );
  assert.match(again.text, /answer <b>85,000<\/b>/);
  assert.deepEqual([await hasVoted(), await dump()], [false, before]);

  for (let count = 0; count < 2; ++count)
    (await voter.post(action, { ...changed, confirmed: confirmationOn(again) })).expect(303);
  assert.equal(await hasVoted(), true);
  (await voter.post(action, { group: 1, number: 1 })).expect(409, /have voted/);
});

test("a plot has a median from five answers and the middle half from ten, and no end", async () => {
  const poll = await voter.write(`/${board}/`, { poll_number: "<i>Pay</i>" });
  const typed = [
    "61,234",
    "110k",
    "$120000",
    "130 000",
    "140K",
    "160.000",
    "170k",
    "180k",
    "190k",
    "987,654",
  ];
  const news = await watchThread(site, poll.path);
  const shown = [];
  for (const [index, member] of crowd.entries()) {
    await answer(member, poll, { number: typed[index] });
    shown.push(plotsIn((await site.visitor.fresh(poll.path)).text).join("|"));
  }
  assert.deepEqual(shown, [
    ...Array(4).fill("fewer than 5 answers so far"),
    ...Array(5).fill("5 answers|median 120,000|0|50K|100K|150K"),
    "10 answers, middle half 122,500–177,500|median 150,000|0|50K|100K|150K|200K",
  ]);
  assert.equal(plotsIn(await news()).join("|"), shown.at(-1));
  assert.match(await news(), /&lt;i&gt;Pay/);
  assert.doesNotMatch(await site.dump(), /\b(987,?654|61,?234)\b/);
});

test("all groups are drawn on one axis, with fractions, in the reader's language", async () => {
  const poll = await voter.write(`/${board}/`, { poll_number: "Raise", poll: "L4\n<L5>\nVP" });
  for (const [index, member] of crowd.entries())
    await answer(
      member,
      poll,
      index < 5 ? { group: 1, number: "2,5" } : { group: 2, number: "٧٫٥" },
    );
  const page = await site.client({ headers: { cookie: "view=ru" } }).fresh(poll.path);
  assert.deepEqual(plotsIn(page.text), [
    ..."L4|5 ответов|медиана 2,5|&lt;L5&gt;|5 ответов|медиана 7,5|VP|пока меньше 5 ответов".split(
      "|",
    ),
    ..."0|2|4|6|8|Всего ответов: не меньше 10.".split("|"),
  ]);
  assert.deepEqual(page.findAll(/circle cx="(.*?)"/g), ["31.3%", "93.8%"]);
});

test("an account that a member invited is told why it cannot answer", async () => {
  const invite = (await voter.post("/account/invites")).find(/class="secret">(.*?)</);
  const guest = site.client();
  (await guest.post("/invite", { invite, password: PASSWORD })).expect(200);
  const poll = await voter.write(`/${board}/`, { poll_number: "Bonus" });
  (await guest.post(`${poll.path}/vote`, { number: 1 })).expect(403, /A member invited/);
  (await guest.postJson(`${poll.api}/votes`, { number: 1 })).expect(403, /A member invited/);
  const sheets = await Promise.all(
    [guest, voter].map((client) => client.get(`/account/style.css?thread=${poll.path}`)),
  );
  assert.deepEqual(
    sheets.map(({ text }) => text.includes("--guest")),
    [true, false],
  );
  assert.equal(sheets[0].raw.length, sheets[1].raw.length);
});

test("a mailed code can be typed in any script's digits", async () => {
  await site.command("domain", "add", "example.com", "--company", "Example");
  for (const numberingSystem of ["arabext", "deva"]) {
    const email = `${numberingSystem}@example.com`;
    const client = site.client();
    await client.post("/signup", { email });
    const code = (await site.code(email)).replace(/\d/g, (digit) =>
      Number(digit).toLocaleString("en", { numberingSystem }),
    );
    assert.doesNotMatch(code, /\d/);
    (await client.post("/signup/confirm", { email, code, password: PASSWORD })).expect(200);
  }
});
