import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";

import { PASSWORD, sleep, useSite, within } from "../support/site.js";

let lounge;
const site = useSite({}, async () => (lounge = await site.board("--members")));

const reads = async (client) => (await client.get(`/${lounge}/`)).status === 200;
const losesAccess = (client) => within(3, async () => !(await reads(client)));

async function browserOf(member, password = PASSWORD) {
  const browser = site.client();
  (await browser.post("/login", { login: member.login, password })).expect(303);
  return browser;
}

test("one JWT works as an HttpOnly cookie and as a bearer token", async () => {
  const { login } = await site.member();
  const reply = await site.client().post("/login", { login, password: PASSWORD });
  const [cookie] = reply.headers["set-cookie"];
  assert.match(
    cookie,
    /^session=[\w-]+\.[\w-]+\.[\w-]+; Path=\/; Max-Age=\d+; HttpOnly; SameSite=Lax$/,
  );
  assert.ok(await reads(site.client({ token: cookie.match(/=(.*?);/)[1] })));
});

test("a forged, unsigned or cut token is nobody's", async () => {
  const { token } = await site.member();
  const [head, claims, signature] = token.split(".");
  const encode = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const changed = encode({
    ...JSON.parse(Buffer.from(claims, "base64url")),
    domain: "acme.example",
  });
  for (const forged of [
    `${head}.${changed}.${signature}`,
    `${encode({ alg: "none", typ: "JWT" })}.${claims}.`,
    `${head}.${claims}.`,
    `${encode({ alg: "RS256" })}.${claims}.${signature}`,
    `${head}.${claims}.${signature.slice(0, 8)}`,
    `${encode({})}.${claims}.x`,
    `${encode([])}.${encode(1)}.x`,
    "..",
    "x",
  ]) {
    const client = site.client({ token: forged });
    (await client.get(`/${lounge}/`)).expect(404);
    (await client.post(`/${lounge}/`, { text: "hi" })).expect(401);
  }
});

test("logout revokes its token and no other", async () => {
  const member = await site.member();
  const browser = await browserOf(member);
  const copy = site.client({ token: browser.cookies.get("session") });
  (await browser.post("/logout")).expect(303);
  assert.deepEqual([...browser.cookies.keys()], ["pass"]);
  (await copy.post(`/${lounge}/`, { text: "hi" })).expect(401);
  await losesAccess(copy);
  assert.ok(await reads(member));
  (await member.request("DELETE", "/api/v1/session")).expect(204);
  await losesAccess(member);
});

test("a password change revokes every other token", async () => {
  const member = await site.member();
  const browser = await browserOf(member);
  (
    await browser.post("/account/password", {
      password: "not the one",
      new_password: "a new walrus in tweed",
    })
  ).expect(403);
  (
    await browser.post("/account/password", {
      password: PASSWORD,
      new_password: "a new walrus in tweed",
    })
  ).expect(303);
  await losesAccess(member);
  assert.ok(await reads(browser));
  (await site.client().post("/login", { login: member.login, password: PASSWORD })).expect(401);
  assert.ok(await reads(await browserOf(member, "a new walrus in tweed")));
});

test("signing out everywhere revokes them all", async () => {
  const member = await site.member();
  (await (await browserOf(member)).post("/account/logout")).expect(303);
  await losesAccess(member);
});

test("a ban stops posting and signing in at once, and a token within three seconds", async () => {
  const member = await site.member();
  const { ref } = await member.write(`/${lounge}/`, "rude");
  await site.command("ban", ref, "--reason", "rudeness");
  (await member.post(`/${lounge}/`, { text: "again" })).expect(401);
  const session = await site
    .client()
    .postJson("/api/v1/session", { login: member.login, password: PASSWORD });
  assert.equal(session.expect(403).json.error.code, "banned");
  await losesAccess(member);
  await site.command("unban", ref);
  assert.ok(await reads(await browserOf(member)));
});

test("without the refresher, workers ask the database", async () => {
  const member = await site.member();
  const { ref } = await member.write(`/${lounge}/`, "rude again");
  const refresher = site.pid("refresher");
  process.kill(refresher, "SIGSTOP");
  try {
    await site.command("ban", ref, "--reason", "rudeness");
    await losesAccess(member);
  } finally {
    process.kill(refresher, "SIGCONT");
  }
});

test("a blocked refresh does not delay the blacklist", async () => {
  const member = await site.member();
  const { ref } = await member.write(`/${lounge}/`, "rude once more");
  const holder = site.sql(
    "BEGIN; LOCK board_stamps IN EXCLUSIVE MODE; INSERT INTO thread_stamps VALUES (0, 0, 0); SELECT pg_sleep(5); ROLLBACK",
  );
  await site.untilSleeping();
  await member.write(`/${lounge}/`, "a change to refresh");
  await sleep(1000);
  await site.command("ban", ref, "--reason", "rudeness");
  await losesAccess(member);
  (await site.visitor.get("/readyz")).expect(200);
  await holder;
});

test("after signing in, one goes on to a page of this site and of no other", async () => {
  const { login } = await site.member();
  assert.equal(
    (await site.visitor.get("/account/posts?page=2")).location,
    "/login?next=/account/posts%3Fpage%3D2",
  );
  for (const [next, location] of [
    ["/account/posts?page=2", "/account/posts?page=2"],
    ["//evil.example", "/boards"],
    ["https://evil.example", "/boards"],
    ["/\\evil.example", "/boards"],
    ["/\t/evil.example", "/boards"],
    ["/\r\nSet-Cookie: a=b", "/boards"],
  ]) {
    assert.equal(
      (await site.client().post("/login", { login, password: PASSWORD, next })).location,
      location,
    );
  }
});

test("a password change that is under way does not undo a revocation", async () => {
  const member = await site.member();
  const id = JSON.parse(Buffer.from(member.token.split(".")[1], "base64url")).sub;
  const revocation = site.sql(
    `BEGIN; UPDATE accounts SET epoch = 1 WHERE id = ${id}; SELECT pg_sleep(2); COMMIT`,
  );
  await site.untilSleeping();
  const reply = await member.post("/account/password", {
    password: PASSWORD,
    new_password: "a new walrus in tweed",
  });
  assert.equal(reply.expect(401).headers["set-cookie"], undefined);
  await revocation;
});

test("a token from before author keys signs nobody in, and the sign-in page says why", async () => {
  const client = await site.browser();
  const [header, payload] = client.cookies.get("session").split(".");
  const claims = JSON.parse(Buffer.from(payload, "base64url"));
  const signingKey = fs.readFileSync(site.file("keys.toml"), "utf8").match(/^token = .(\w+)/m)[1];
  const present = (changes) => {
    const text = `${header}.${Buffer.from(JSON.stringify({ ...claims, ...changes })).toString("base64url")}`;
    const signature = createHmac("sha256", Buffer.from(signingKey, "hex")).update(text);
    client.cookies.set("session", `${text}.${signature.digest("base64url")}`);
    return client.get("/account/posts");
  };
  (await present({})).expect(200);
  assert.doesNotMatch((await client.get("/login")).text, /was upgraded/);

  // A key opens only in the token of its own account.
  const other = (await site.member()).token.split(".")[1];
  const { key } = JSON.parse(Buffer.from(other, "base64url"));
  assert.match((await present({ key })).location, /^\/login/);

  const { location } = await present({ key: undefined, key_id: undefined });
  for (const path of [location, `/${lounge}/`])
    assert.match((await client.get(path)).text, /sign in again. The site was upgraded/);
});
