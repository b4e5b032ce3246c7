import assert from "node:assert/strict";
import { test } from "node:test";

import { PASSWORD, useSite } from "../support/site.js";

const site = useSite({}, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  await site.command("domain", "add", " Пример.РФ ", "--company", "Пример");
});

const askCode = async (email, to = email) => {
  (await site.visitor.post("/signup", { email })).expect(200);
  return site.code(to);
};
const confirm = (email, code, password = PASSWORD) =>
  site.client().post("/signup/confirm", { email, code, password });
const logIn = (login, password = PASSWORD) => site.client().post("/login", { login, password });
const wrong = (code) => String((Number(code) + 1) % 1e8).padStart(8, "0");

test("case, spaces, a tag and an IDN spelling are one mailbox, and a dot is another", async () => {
  const code = await askCode("  Ann.Lee+board@ПРИМЕР.рф ", "ann.lee@xn--e1afmkfd.xn--p1ai");
  (await confirm("ANN.LEE@xn--e1afmkfd.xn--p1ai", ` ${code.slice(0, 4)} ${code.slice(4)} `)).expect(
    200,
  );
  (await logIn("ann.lee+other@пример.рф ")).expect(303);
  (await logIn("annlee@пример.рф")).expect(401, /login or the password is wrong/);
  assert.equal(await site.sql("SELECT count(*) FROM mailboxes WHERE domain LIKE 'xn--%'"), "1");
});

test("an unlisted domain or subdomain is refused by name, with the address intact", async () => {
  for (const domain of ["other.example", "mail.acme.example", "notacme.example"]) {
    const reply = (await site.visitor.post("/signup", { email: `bob@${domain}` })).expect(
      403,
      new RegExp(`^${domain} is not a listed`),
    );
    assert.match(reply.text, new RegExp(`value="bob@${domain}"`));
  }
});

test("an address cannot add a header or a recipient to the mail", async () => {
  for (const email of [
    "a@acme.example\r\nBcc: x@evil.example",
    "a@evil.example,b@acme.example",
    "a\nb@acme.example",
    "<a>@acme.example",
    "a%evil.example@acme.example",
    "",
  ]) {
    (await site.visitor.post("/signup", { email })).expect(400);
  }
});

test("a code works once", async () => {
  const code = await askCode("once@acme.example");
  const replies = await Promise.all([1, 2, 3].map(() => confirm("once@acme.example", code)));
  assert.deepEqual(replies.map((reply) => reply.status).sort(), [200, 400, 400]);
});

test("a code takes five tries, racing ones too", async () => {
  const fifth = await askCode("fifth@acme.example");
  await Promise.all([1, 2, 3, 4].map(() => confirm("fifth@acme.example", wrong(fifth))));
  (await confirm("fifth@acme.example", fifth)).expect(200);

  const sixth = await askCode("sixth@acme.example");
  await Promise.all([1, 2, 3, 4, 5].map(() => confirm("sixth@acme.example", wrong(sixth))));
  (await confirm("sixth@acme.example", sixth)).expect(
    400,
    /works once, lasts 30 minutes and allows 5 tries/,
  );
});

test("a code lasts thirty minutes", async () => {
  const [early, late] = [await askCode("early@acme.example"), await askCode("late@acme.example")];
  await site.sql("UPDATE codes SET expires_at = expires_at - interval '29 minutes'");
  (await confirm("early@acme.example", early)).expect(200);
  await site.sql("UPDATE codes SET expires_at = expires_at - interval '1 minute'");
  (await confirm("late@acme.example", late)).expect(400);
});

test("a code is for its own mailbox, and a short password does not spend it", async () => {
  const code = await askCode("own@acme.example");
  (await confirm("thief@acme.example", code)).expect(400);
  for (let i = 0; i < 6; i++)
    (await confirm("own@acme.example", code, "short")).expect(400, /8 to 500 characters/);
  (await confirm("own@acme.example", code)).expect(200);
});

test("an invite gives a generated login, in any case and spacing", async () => {
  const invite = await site.command("invite", "new");
  const client = site.client();
  const reply = (
    await client.post("/invite", {
      invite: ` ${invite.toUpperCase().replaceAll("-", " ")}\r\n`,
      password: PASSWORD,
    })
  ).expect(200);
  assert.equal(reply.headers["cache-control"], "private, no-store");
  const login = reply.find(/id="login">(.*?)</);
  assert.ok(!(await client.get("/account")).expect(200).text.includes(login));
  (await logIn(` ${login.toUpperCase()} `)).expect(303);
  (await site.client().post("/invite", { invite, password: PASSWORD })).expect(400, /used up/);
});

test("racing requests never spend a use twice", async () => {
  const invite = await site.command("invite", "new", "--uses", 3);
  const replies = await Promise.all(
    Array.from({ length: 12 }, () =>
      site.client().postJson("/api/v1/accounts", { invite, password: PASSWORD }),
    ),
  );
  assert.equal(replies.filter((reply) => reply.status === 200).length, 3);
  assert.deepEqual(
    new Set(replies.map((reply) => reply.json.error?.code)),
    new Set([undefined, "wrong_invite"]),
  );
});

test("a visitor asks for a domain, and an admin sees the count", async () => {
  const refusal = await site.visitor.post("/signup", { email: "someone@Wanted.example" });
  const domain = refusal.find(/name="domain" value="(.*?)"/);
  for (let i = 0; i < 2; i++) (await site.visitor.post("/signup/domain", { domain })).expect(303);
  const admin = await site.staff("admin");
  assert.match((await admin.get("/admin/companies")).text, /wanted\.example<\/a><b>2</);
  assert.ok(!(await site.dump()).includes("someone"));
});

test("admins see the codes sent and confirmed for each domain", async () => {
  await site.command("domain", "add", "drops.example", "--company", "ACME");
  await askCode("a@drops.example");
  await site.colleague("b@drops.example");
  const page = await (await site.staff("admin")).get("/admin/companies?search=drops");
  assert.match(
    page.text,
    /Acme<\/h3>.*acme\.example.*<td>drops\.example<\/td><td>2<\/td><td>1<\/td>/s,
  );
});
