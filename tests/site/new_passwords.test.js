// The forms that set a password: what they offer, and what they refuse.
import assert from "node:assert/strict";
import { test } from "node:test";

import { formOn, formsTo, submit } from "../support/forms.js";
import { PASSWORD, useSite } from "../support/site.js";

const site = useSite({}, () => site.command("domain", "add", "acme.example", "--company", "Acme"));

const OWN = "a new walrus in tweed";
const newInvite = (...args) => site.command("invite", "new", ...args);
const offerOn = (page) => page.find(/class="secret offer">(.*?)</);
const loginOn = (page) => page.find(/id="login">(.*?)</);
const logIn = (login, password) => site.client().post("/login", { login, password });
let colleagues = 0;

// Each gives a form's page, the right values of its other fields, and one that is wrong.
const FORMS = {
  async "/signup/confirm"() {
    const [client, email] = [site.client(), `colleague${++colleagues}@acme.example`];
    const page = await submit(client, "/signup", "/signup", { email });
    const right = { code: await site.code(email) };
    return { client, page, right, wrong: { code: "1" }, login: email };
  },
  async "/invite"() {
    const [client, right] = [site.client(), { invite: await newInvite() }];
    return { client, page: await client.get("/invite"), right, wrong: { invite: "1" } };
  },
  async "/recover"() {
    const [client, right] = [site.client(), { code: (await site.member()).recoveryCode }];
    return { client, page: await client.get("/recover"), right, wrong: { code: "1" } };
  },
  async "/account/password"() {
    const client = await site.member();
    const [right, wrong] = [{ password: PASSWORD }, { password: "1" }];
    return { client, page: await client.get("/account"), right, wrong, login: client.login };
  },
};

for (const [action, open] of Object.entries(FORMS)) {
  const field = action === "/account/password" ? "new_password" : "password";
  const send = (client, page, typed) => client.post(action, { ...formOn(page, action), ...typed });

  test(`${action} offers a password that outlasts a refusal, and then signs in`, async () => {
    const { client, page, right, wrong, login } = await open();
    const offer = offerOn(page);
    assert.match(offer, /^\w{4}(-\w{4}){3}$/);
    assert.notEqual(offerOn((await open()).page), offer);
    const refused = await send(client, page, wrong);
    assert.ok(refused.error);
    for (const shown of [page, refused]) {
      assert.deepEqual([offerOn(shown), formOn(shown, action)[field]], [offer, offer]);
      assert.match(shown.headers["cache-control"], /no-store/);
      assert.match(formsTo(shown, action)[0], /autocomplete="new-password"/);
    }
    const done = await send(client, refused, right);
    if (field === "password") assert.equal(offerOn(done), offer);
    (await logIn(login ?? loginOn(done), offer)).expect(303);
  });

  test(`${action} says why a password is refused, and never swaps in its own`, async () => {
    const { client, page, right, wrong, login } = await open();
    const offer = offerOn(page);
    let last = page;
    for (const [password, others, reason] of [
      ["x7$Kq9", right, /8 to 500 characters.*generated password/],
      ["Summer2024!", right, /easy to guess.*generated password/],
      ["пароль123", right, /needs 16 characters.*generated password/],
      [offer + OWN, right, /added to the generated password/],
      [offer.slice(0, 7) + OWN + offer.slice(7), right, /added to the generated password/],
      [OWN, wrong, /./],
    ]) {
      last = await send(client, last, { ...others, [field]: password });
      assert.match(last.error, reason);
      assert.ok(!last.text.includes(password));
      assert.deepEqual([offerOn(last), formOn(last, action)[field]], [offer, ""]);
    }
    const bare = await client.post(action, { ...formOn(page, action), offer: "", [field]: "x" });
    assert.equal(formOn(bare, action)[field], "");
    const done = await send(client, last, { ...right, [field]: OWN });
    assert.ok(!done.text.includes(OWN));
    (await logIn(login ?? loginOn(done), OWN)).expect(303);
  });
}

test("no link can put a password or a login in a form", async () => {
  const known = formOn(await site.visitor.get("/invite"), "/invite");
  for (const path of ["/invite", "/recover", "/signup/confirm"]) {
    const page = await site.visitor.get(`${path}?${new URLSearchParams(known)}`);
    const fields = formOn(page, path);
    assert.notEqual(fields.password, known.password);
    assert.notEqual(offerOn(page), known.offer);
    if (path === "/invite") assert.notEqual(fields.login, known.login);
  }
});

test("an invited account gets the form's login only if the site made it and it is free", async () => {
  const invite = await newInvite("--uses", 9);
  const blank = async () => formOn(await site.visitor.get("/invite"), "/invite");
  const join = async (fields) =>
    loginOn((await site.client().post("/invite", { ...fields, invite, once: "" })).expect(200));
  const form = await blank();
  const refused = await site.client().post("/invite", { ...form, invite: "wrong" });
  assert.equal(formOn(refused, "/invite").login, form.login);
  const logins = await Promise.all([join(form), join(form)]);
  assert.equal(logins.filter((login) => login === form.login).length, 1);

  const picked = "2222-3333-4444";
  for (const forged of [{ login: picked }, { login: picked, login_proof: "" }]) {
    const fields = { ...(await blank()), ...forged };
    assert.notEqual(formOn(await site.client().post("/invite", fields), "/invite").login, picked);
    assert.notEqual(await join(fields), picked);
  }
  const fields = { ...(await blank()), invite, once: "" };
  assert.notEqual((await site.client().post("/api/v1/accounts", fields)).json.login, fields.login);
});

test("a recovery ends in a sign-in form that has the new login, and only a generated password", async () => {
  for (const typed of [{}, { password: OWN }]) {
    const [client, code] = [site.client(), (await site.member()).recoveryCode];
    const form = { ...formOn(await client.get("/recover"), "/recover"), code, ...typed };
    const done = (await client.post("/recover", form)).expect(200);
    const signIn = formOn(done, "/login");
    assert.deepEqual(
      [signIn.login, signIn.password],
      [loginOn(done), typed.password ? "" : form.offer],
    );
    assert.match(done.headers["cache-control"], /no-store/);
    (await client.post("/login", { ...signIn, ...typed })).expect(303);
  }
});

test("the page that confirms a change shows no second generated password", async () => {
  const page = await (await site.member()).get("/account?done=password");
  assert.doesNotMatch(page.text, /class="secret/);
  assert.equal(formOn(page, "/account/password").new_password, "");
});

test("the API refuses a weak password with a code for each reason, and keeps the invite", async () => {
  const invite = await newInvite();
  const join = (password) => site.client().post("/api/v1/accounts", { invite, password });
  for (const [password, code] of [
    ["short", "password_length"],
    ["password", "password_guessable"],
    ["пароль123", "password_not_ascii"],
  ])
    assert.equal((await join(password)).expect(400).json.error.code, code);
  (await join(OWN)).expect(200);
});
