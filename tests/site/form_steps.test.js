// The page that a form leads to opens again in that browser, and nowhere else.
import assert from "node:assert/strict";
import { test } from "node:test";

import { formOn, secretsOn, submit } from "../support/forms.js";
import { PASSWORD, useSite } from "../support/site.js";
import { matchesIn, templates } from "../support/sources.js";

const site = useSite();

async function newCode(member) {
  const fields = {
    ...formOn(await member.get("/account"), "/account/recovery"),
    password: PASSWORD,
  };
  const { location } = (await member.send("/account/recovery", fields)).expect(303);
  return { location, codes: secretsOn((await member.get(location)).expect(200)) };
}

test("a new code opens only with the cookie that its form set, and not after a sign-out", async () => {
  const member = await site.browser();
  const { location, codes } = await newCode(member);
  assert.equal(codes.length, 1);
  assert.deepEqual(secretsOn(await member.get(location)), codes);

  const elsewhere = site.client({ token: member.cookies.get("session") });
  for (const other of [site.client(), elsewhere])
    (await other.get(location)).expect(404, /half an hour/);
  const key = member.cookies.get("steps");
  const dump = await site.dump();
  for (const secret of [key, codes[0], location.split("=")[1]]) assert.ok(!dump.includes(secret));

  await member.post("/logout");
  assert.equal(member.cookies.has("steps"), false);
  (await site.client().get(location, { cookie: `steps=${key}` })).expect(404);
});

test("nor once its sign-in has ended elsewhere, or another member's has begun", async () => {
  const [member, next] = await Promise.all([site.browser(), site.member()]);
  const { location } = await newCode(member);
  const elsewhere = site.client({ token: member.cookies.get("session") });
  await elsewhere.post("/account/password", {
    password: PASSWORD,
    new_password: "another walrus in tweed",
  });
  await site.settled();
  (await member.get(location)).expect(404);
  (await member.post("/login", { login: next.login, password: PASSWORD })).expect(303);
  (await member.get(location)).expect(404);
});

test("a browser keeps its last eight steps", async () => {
  const [member, board] = await Promise.all([site.browser(), site.board()]);
  const { ref } = await member.write(`/${board}/`, "Mine");
  const { location, codes } = await newCode(member);
  for (let later = 0; later < 8; ++later) {
    assert.deepEqual(secretsOn(await member.get(location)), codes);
    (await member.post("/account/post", { post: ref })).expect(200);
  }
  (await member.get(location)).expect(404);
});

test("no address can make a step's page say what it likes", async () => {
  const member = await site.browser();
  const { location } = await newCode(member);
  for (const path of [
    "/_shown?kind=recovery&code=planted",
    "/_question?text=planted&button=own.delete&action=/account/posts",
    "/_done?title=title.login&notice=title.login&back=planted",
    location.replace("_shown", "_question"),
  ])
    (await member.get(path)).expect(404, /half an hour/);
});

test("Withdraw asks first, and hands the text back", async () => {
  const [member, board] = await Promise.all([site.browser(), site.board()]);
  (await member.post(`/${board}/`, { text: "Second <thoughts>", delay: "day" })).expect(303);
  const waiting = () => site.sql("SELECT count(*) FROM pending_posts");
  const question = await submit(member, "/account/posts", "/account/posts", { act: "withdraw" });
  assert.equal(question.find(/<blockquote[^>]*>(.*?)</s), "Second <thoughts>");
  assert.equal(await waiting(), "1");
  (await member.post("/account/posts", formOn(question, "/account/posts"))).expect(303);
  assert.equal(await waiting(), "0");
});

test("no text field lets the browser remember what was typed", () => {
  const fields = matchesIn(templates(), /(<input [^>]*>)/g).filter(
    ([tag]) => !/type="(hidden|checkbox|radio|file|password)"/.test(tag),
  );
  assert.ok(fields.length > 40);
  // An authenticator's code names nobody, and nothing is typed in a read-only login.
  assert.deepEqual(
    fields.filter(
      ([tag]) => !/autocomplete="off"|name="totp"|autocomplete="username" readonly/.test(tag),
    ),
    [],
  );
});

test("on a shared device no form leads to an address with a post's number", async () => {
  const [{ login }, board] = await Promise.all([site.member(), site.board()]);
  const browser = site.client({ headers: { accept: "text/html" } });
  await browser.post("/login", { login, password: PASSWORD, temporary: 1 });
  const thread = `/${board}/1`;
  for (const [path, fields, place] of [
    [`/${board}/`, { text: "Mine" }, ""],
    [thread, { text: "Mine too" }, "#write"],
    ["/account/post", { post: `${board}/1/2`, act: "edit", text: "Mended" }, "#write"],
    [`${thread}/agree`, { to: 2 }, ""],
  ])
    assert.equal((await browser.post(path, fields)).location, thread + place);
});
