import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { routes } from "../support/routes.js";
import { PASSWORD, ROOT, useSite } from "../support/site.js";

let board;
const site = useSite({ limits: true, config: { "limits.mails_per_domain": 8 } }, async () => {
  board = await site.board();
  await site.command("seed", board, "--threads", 1, "--posts", 1);
  for (const domain of ["acme.example", "other.example"])
    await site.command("domain", "add", domain, "--company", domain);
});

const pass = (seconds) =>
  site.sql(`UPDATE rate_limits SET began_at = began_at - interval '${seconds} s'`);

test("an account posts once in three seconds, however it races", async () => {
  const [member, other] = await Promise.all([site.member(), site.member()]);
  const replies = await Promise.all(
    [1, 2, 3, 4, 5].map((i) => member.post(`/${board}/1`, { text: `race ${i}` })),
  );
  assert.deepEqual(replies.map(({ status }) => status).sort(), [303, 429, 429, 429, 429]);
  const refused = replies.find(({ status }) => status === 429).expect(429, /once in 3 seconds/);
  assert.match(refused.typed, /^race \d$/);
  assert.match(refused.headers["retry-after"], /^[123]$/);
  await other.write(`/${board}/1`, "from the same address");
  await pass(3);
  await member.write(`/${board}/1`, "later");
});

test("a refused post or a form sent twice spends nothing", async () => {
  const member = await site.member();
  (await member.post(`/${board}/1`, { text: " " })).expect(400);
  (await member.post(`/${board}/99`, { text: "to nowhere" })).expect(404);
  const first = await member.write(`/${board}/1`, "double click");
  assert.equal((await member.write(`/${board}/1`, "double click")).post, first.post);
});

test("an account opens a thread once a minute and ten a day", async () => {
  const member = await site.member();
  for (let i = 1; i <= 10; i++) {
    await member.write(`/${board}/`, `thread ${i}`);
    await pass(4);
    if (i === 1)
      (await member.post(`/${board}/`, { text: "too soon" })).expect(429, /one thread in a minute/);
    await pass(56);
  }
  assert.equal(
    (await member.post(`/${board}/`, { text: "eleventh" })).expect(429, /10 threads a day/).typed,
    "eleventh",
  );
  await pass(86400);
  await member.write(`/${board}/`, "tomorrow");
});

test("wrong passwords are limited alike for a known and an unknown login", async () => {
  const member = await site.member();
  for (const login of [member.login, "nobody@acme.example"]) {
    const replies = await Promise.all(
      Array.from({ length: 12 }, (_, i) =>
        site.client().post("/login", { login, password: `guess number ${i}` }),
      ),
    );
    assert.equal(replies.filter(({ status }) => status === 401).length, 10);
    (await site.client().post("/login", { login, password: PASSWORD })).expect(
      429,
      /10 wrong tries in 15 minutes/,
    );
  }
  await pass(900);
  (await site.client().post("/login", { login: member.login, password: PASSWORD })).expect(303);
});

test("mail is limited for each mailbox and each domain", async () => {
  const ask = (email) => site.visitor.post("/signup", { email });
  for (let i = 0; i < 5; i++) (await ask(`Bob+${i}@acme.example`)).expect(200);
  (await ask("bob@acme.example")).expect(429, /5 codes an hour/);
  for (let i = 0; i < 3; i++) (await ask(`user${i}@acme.example`)).expect(200);
  (await ask("ninth@acme.example")).expect(429, /8 mails an hour to one domain/);
  (await ask("first@other.example")).expect(200);
});

test("a member invites within a quota, once the account is old enough", async () => {
  const member = await site.member();
  (await member.post("/account/invites")).expect(403, /14 days old/);
  const offers = async () => /<button>Make an invite/.test((await member.get("/account")).text);
  assert.equal(await offers(), false);
  await site.sql("UPDATE accounts SET created_on = created_on - 14");
  assert.equal(await offers(), true);
  const replies = await Promise.all([1, 2, 3, 4, 5].map(() => member.post("/account/invites")));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 200, 200, 429, 429]);
  assert.equal(await offers(), false);
  const invite = replies.find(({ status }) => status === 200).find(/class="secret">(.*?)</);
  const guest = site.client();
  (await guest.post("/invite", { invite, password: PASSWORD })).expect(200);
  assert.match((await guest.get("/account")).text, /no verified work address/);
});

test("takedown requests are limited for each post", async () => {
  const ask = () =>
    site.visitor.post("/takedown", { post: `${site.url}/${board}/1#p1`, note: "It names me." });
  for (let i = 0; i < 3; i++) (await ask()).expect(303);
  assert.match((await ask()).expect(429, /3 requests a day/).text, /It names me\./);
});

test("nginx limits each slow route that needs no account", async () => {
  const limited = fs.readFileSync(`${ROOT}/nginx/http.conf`, "utf8");
  const open = (await routes()).filter(
    ({ who, work }) => ["slow", "search"].includes(work) && ["anyone", "visitor"].includes(who),
  );
  assert.ok(open.length > 5);
  for (const { method, path } of open) assert.ok(limited.includes(`"${method} ${path}"`), path);
});
