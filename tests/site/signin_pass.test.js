// The pass that lets a known browser sign in while someone guesses at its login.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PASSWORD, useSite } from "../support/site.js";

const site = useSite({ limits: true, config: { "limits.wrong_passwords": 3 } }, () =>
  site.command("domain", "add", "example.org", "--company", "Example"),
);

const logIn = (client, login, fields) =>
  client.post("/login", { login, password: PASSWORD, ...fields });
const guess = (login, client = site.client()) => logIn(client, login, { password: "a guess" });

async function lock(login) {
  for (const status of [401, 401, 401, 429]) (await guess(login)).expect(status);
}

function holderOf(pass) {
  const client = site.client();
  client.cookies.set("pass", pass);
  return client;
}

test("a browser that has signed in gets past a lock, and the guesser's count never moves", async () => {
  const owner = await site.colleague("ann@example.org");
  (await owner.post("/logout")).expect(303);
  (await guess(owner.login)).expect(401);
  (await guess(owner.login, owner)).expect(401);
  (await logIn(owner, owner.login)).expect(303);
  for (const status of [401, 401, 429]) (await guess(owner.login)).expect(status);
  (await owner.post("/logout")).expect(303);
  (await logIn(owner, owner.login)).expect(303);
  (await logIn(site.client(), owner.login)).expect(429);
});

test("a pass has its own limit, which spares the other browsers, and is for one account", async () => {
  const [owner, other] = [await site.colleague("bob@example.org"), await site.browser()];
  const phone = site.client();
  (await logIn(phone, owner.login)).expect(303);
  await lock(owner.login);
  (await logIn(other, owner.login)).expect(429);
  for (const status of [401, 401, 401, 429]) (await guess(owner.login, owner)).expect(status);
  (await logIn(phone, owner.login)).expect(303);
});

test("a pass goes only to the sign-in page, and shares nothing but its last day with another", async () => {
  const { login } = await site.member();
  const parts = async () => {
    const { headers } = await logIn(site.client(), login);
    return headers["set-cookie"]
      .at(-1)
      .match(/^pass=[\d-]{10}\.(\w{16})\.(\w{32}); Path=\/login; Max-Age=\d+; HttpOnly;/)
      .slice(1);
  };
  const all = [...(await parts()), ...(await parts())];
  assert.equal(new Set(all).size, 4);
  const dump = await site.dump();
  for (const part of all) assert.ok(!dump.includes(part));
});

test("signing out everywhere ends the pass of every device", async () => {
  const owner = await site.colleague("cy@example.org");
  const phone = site.client();
  (await logIn(phone, owner.login)).expect(303);
  const copy = holderOf(owner.cookies.get("pass"));
  (await owner.post("/account/logout")).expect(303);
  assert.equal(owner.cookies.size, 0);
  await lock(owner.login);
  for (const client of [phone, copy]) (await logIn(client, owner.login)).expect(429);
});

test("a new password ends the other passes, and renews that of the browser that set it", async () => {
  const owner = await site.colleague("dee@example.org");
  const old = holderOf(owner.cookies.get("pass"));
  const password = "a new walrus in tweed";
  (await owner.post("/account/password", { password: PASSWORD, new_password: password })).expect(
    303,
  );
  await lock(owner.login);
  (await logIn(old, owner.login, { password })).expect(429);
  (await logIn(owner, owner.login, { password })).expect(303);
});

test("a sign-in on a shared device, or a deleted account, leaves no pass", async () => {
  const known = await site.browser();
  for (const client of [site.client(), known]) {
    (await logIn(client, known.login, { temporary: "1" })).expect(303);
    assert.ok(!client.cookies.has("pass"));
  }
  const leaver = await site.browser();
  (await leaver.post("/account/delete", { password: PASSWORD })).expect(303);
  assert.equal(leaver.cookies.size, 0);
});
