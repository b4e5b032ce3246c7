// The ways back into an account: its address, its second factor and its recovery code.
import assert from "node:assert/strict";
import { test } from "node:test";

import { secretsOn, submit } from "../support/forms.js";
import { PASSWORD, useSite } from "../support/site.js";
import { totpCode, turnTotpOn } from "../support/totp.js";

const site = useSite({ limits: true, config: { "limits.wrong_passwords": 3 } }, () =>
  site.command("domain", "add", "example.org", "--company", "Example"),
);

const password = "a new walrus in tweed";
const recover = async (client, code, fields) =>
  (await submit(client, "/recover", "/recover", { code, password, ...fields })).expect(200);
const logIn = (client, login, fields) => client.post("/login", { login, password, ...fields });

async function lock(login) {
  const guess = () => logIn(site.client(), login, { password: "a wrong guess" });
  for (let tries = 0; tries < 3; tries++) (await guess()).expect(401);
  (await guess()).expect(429);
}

test("an address is taken as a phone or a mail program gives it, at sign-up and sign-in", async () => {
  const client = site.client();
  const email = "Bob O’Neil <Bob.O’Neil@example.org>";
  (await client.post("/signup", { email })).expect(200);
  const code = await site.code("bob.o'neil@example.org");
  (await client.post("/signup/confirm", { email, code, password })).expect(200);
  for (const login of ["bob.o’neil@example.org ", "mailto:bob.o'neil@example.org", email])
    (await logIn(site.client(), login)).expect(303);
  const two = `${email}, Cy Lee <cy.lee@example.org>`;
  (await client.post("/signup", { email: two })).expect(400, /not one address/);
});

test("after a recovery that browser signs in despite a lock, and a guesser sees no change", async () => {
  const { login, recoveryCode } = await site.colleague("locked@example.org");
  const unknown = "nobody@example.org";
  await Promise.all([lock(login), lock(unknown)]);
  const owner = site.client();
  await recover(owner, recoveryCode);
  const assertLocked = async () => {
    for (const guessed of [login, unknown])
      (await logIn(site.client(), guessed)).expect(429, /3 wrong tries/);
  };
  await assertLocked();
  (await logIn(owner, unknown)).expect(429);
  (await logIn(owner, login, { password: PASSWORD })).expect(401);
  (await logIn(owner, login)).expect(303);
  await assertLocked();
});

test("a recovery's pass has a limit of its own, and a forged one is none", async () => {
  const { login, recoveryCode } = await site.colleague("passer@example.org");
  const [owner, forger] = [site.client(), site.client()];
  await recover(owner, recoveryCode);
  await lock(login);
  const pass = owner.cookies.get("pass");
  for (const forged of [`9${pass}`, pass.slice(0, -1), "x", "1.2.3"]) {
    forger.cookies.set("pass", forged);
    (await logIn(forger, login)).expect(429);
  }
  for (const status of [401, 401, 401, 429])
    (await logIn(owner, login, { password: "a wrong guess" })).expect(status);
});

test("the recovery code turns a lost second factor off, but only when asked", async () => {
  const member = await site.colleague("phoneless@example.org");
  assert.match(
    (await member.get("/account")).text,
    /<summary>Second factor<.*?href="\/account\/totp"/s,
  );
  const key = await turnTotpOn(member);
  const client = site.client();
  const [code] = secretsOn(await recover(client, member.recoveryCode));
  (await logIn(client, member.login)).expect(401, /second factor/);
  (await logIn(client, member.login, { totp: await totpCode(key, 30) })).expect(303);
  await recover(client, code, { without_totp: "1" });
  (await logIn(client, member.login)).expect(303);
});

test("a recovery says when it changes the login, and when it drops the company", async () => {
  const said = async ({ recoveryCode }) => {
    const { text } = await recover(site.client(), recoveryCode);
    return [/Your login has changed/.test(text), /can no longer open its company/.test(text)];
  };
  assert.deepEqual(await said(await site.member()), [true, false]);
  const closed = await site.colleague("reset@example.org");
  assert.deepEqual(await said(await site.colleague("reset@example.org")), [false, false]);
  assert.deepEqual(await said(closed), [true, true]);
});

test("a sign-in on a shared device ends with the browser, and after twelve hours at most", async () => {
  const client = site.client();
  const { login } = await site.member();
  const replies = [
    await logIn(client, login, { password: PASSWORD, temporary: "1" }),
    await client.post("/account/password", { password: PASSWORD, new_password: password }),
    await client.post("/view", { office: "1" }),
  ];
  for (const reply of replies)
    assert.doesNotMatch(reply.expect(303).headers["set-cookie"].join(), /Max-Age|Expires/i);
  const { exp } = JSON.parse(Buffer.from(client.cookies.get("session").split(".")[1], "base64url"));
  assert.equal(Math.round((exp - Date.now() / 1000) / 3600), 12);
});
