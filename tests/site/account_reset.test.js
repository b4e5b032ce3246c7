import assert from "node:assert/strict";
import { test } from "node:test";

import { PASSWORD, useSite } from "../support/site.js";

let board;
const site = useSite({ limits: true }, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  board = await site.board();
});

// All that someone who holds the mailbox sees on the way to an account and in it, without what is
// random anyway.
async function transcript(email) {
  const seen = [];
  const blank = (text) =>
    text
      .replaceAll(email, "EMAIL")
      .replace(/(?<=pass=[\d-]{10}\.)\w{16}\.\w{32}/g, "SECRET")
      .replace(/(\w{4}-){5}\w{4}|eyJ[\w.-]+|(?<=sign_in=)\w{16}|\b\d{8}\b/g, "SECRET")
      .replace(/(\w{4}-){3}\w{4}/g, "OFFER")
      .replace(/(?<=step(=|%3D))\w{20}|(?<=steps=)[\w.]+/g, "STEP")
      .replace(/^(Date|Message-ID): .*/gm, "");
  const client = site.client({
    onReply: ({ status, headers, steadyText }, path) =>
      seen.push([
        blank(path),
        status,
        blank(JSON.stringify({ ...headers, date: "", "content-length": "" })),
        blank(steadyText),
      ]),
  });
  await client.post("/login", { login: email, password: "a wrong guess" });
  await client.post("/signup/confirm", { email, code: "00000000", password: "the employer's own" });
  await client.post("/signup", { email });
  const mail = await site.mail(email);
  seen.push(blank(mail));
  await client.post("/signup/confirm", { email, code: "00000000", password: "the employer's own" });
  (
    await client.post("/signup/confirm", {
      email,
      code: mail.match(/^\d{8}/m)[0],
      password: "the employer's own",
    })
  ).expect(200);
  for (const path of [
    "/account",
    "/account/posts",
    "/account/replies",
    "/account/export",
    "/account/totp",
    "/mod",
  ])
    await client.get(path);
  seen.at(-2)[3] = seen.at(-2)[3].replace(/[A-Z2-7]{32}|(?<=<path d=")[^"]+/g, "KEY");
  await client.post("/account/invites");
  await client.post("/login", { login: email, password: PASSWORD });
  await client.post("/login", { login: email, password: "the employer's own" });
  for (let i = 0; i < 6; i++) await client.post("/signup", { email });
  return { seen: JSON.stringify(seen, null, 1).replace(/(?<=retry-after\\":\\")\d+/g, ""), client };
}

test("a reset reads the same whatever the mailbox's earlier account did", async () => {
  const [used, banned] = [
    await site.colleague("used@acme.example"),
    await site.colleague("rude@acme.example"),
  ];
  const opened = await used.write(`/${board}/`, "about my boss");
  const rude = await banned.write(opened.path, ">>1 rude");
  await site.command("ban", rude.ref, "--reason", "rudeness");
  await site.command("role", "set", used.login, "moderator");
  await site.sql("UPDATE accounts SET created_on = created_on - 100, proven_on = proven_on - 100");
  (await used.post("/account/invites")).expect(200);

  const idle = await transcript((await site.colleague("idle@acme.example")).login);
  const reset = await transcript(used.login);
  assert.equal(reset.seen, idle.seen);
  assert.equal((await transcript(banned.login)).seen, idle.seen);
  assert.match(reset.seen, /for 7 more days, your posts wait for a moderator/);
  await site.command("unban", rude.ref);

  // The old account has just opened a thread, and its limits are not the new one's.
  await reset.client.write(`/${board}/`, "about my boss");
  assert.equal(await site.sql("SELECT count(*) FROM threads"), "2");
});

test("accounts that were recovered on one mailbox share no limit, and neither invite nor vote", async () => {
  const email = "shared@acme.example";
  const [first, second, third] = [
    await site.colleague(email),
    await site.colleague(email),
    await site.colleague(email),
  ];
  const poll = await third.write(`/${board}/`, { text: "a poll", poll: "yes\nno" });
  for (const [index, { recoveryCode }] of [first, second].entries()) {
    const client = site.client();
    const login = (await client.post("/recover", { code: recoveryCode, password: PASSWORD })).find(
      /id="login">(.*?)</,
    );
    (await client.post("/login", { login, password: PASSWORD })).expect(303);
    await client.write(`/${board}/`, `recovered ${index}`);
    (await client.post("/account/invites")).expect(403, /account was recovered/);
    (await client.post(`${poll.path}/vote`, { option: 1 })).expect(403, /account was recovered/);
  }
});
