import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { PASSWORD, useSite } from "../support/site.js";

let board;
const site = useSite({ limits: true, ownCluster: true }, async () => {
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

test("a reset on a used mailbox reads the same as a sign-up on a fresh one", async () => {
  const [used, banned] = [
    await site.colleague("used@acme.example"),
    await site.colleague("rude@acme.example"),
  ];
  const opened = await used.write(`/${board}/`, "about my boss");
  await site.command(
    "ban",
    (await banned.write(opened.path, ">>1 rude")).ref,
    "--reason",
    "rudeness",
  );
  await site.command("role", "set", used.login, "moderator");
  await site.sql("UPDATE accounts SET created_on = created_on - 100, proven_on = proven_on - 100");
  (await used.post("/account/invites")).expect(200);

  const fresh = await transcript("none@acme.example");
  const reset = await transcript(used.login);
  assert.equal(reset.seen, fresh.seen);
  assert.equal((await transcript(banned.login)).seen, fresh.seen);

  // The old account has just opened a thread, and its limits are not the new one's.
  await reset.client.write(`/${board}/`, "about my boss");
  assert.equal(await site.sql("SELECT count(*) FROM threads"), "2");
});

// What a reply's time depends on.
test("a reset runs the same statements as a sign-up", async (t) => {
  await site.colleague("old@acme.example");
  // Stopped, so that the log has only the workers' statements and the outbox's.
  for (const name of ["refresher", "videos"]) process.kill(site.pid(name), "SIGSTOP");
  t.after(() => ["refresher", "videos"].forEach((name) => process.kill(site.pid(name), "SIGCONT")));
  await site.sql(
    "ALTER DATABASE breakroom SET log_statement = 'all'; ALTER DATABASE breakroom SET log_parameter_max_length = 0",
  );
  await site.configure();
  // Workers ask the database for more once the snapshot is stale, so it is stale for both.
  fs.utimesSync(site.file("sockets/snapshot/confirmed"), 0, 0);
  const statements = async (email) => {
    const log = () => fs.readFileSync(site.file("log/postgres.log"), "utf8");
    const start = log().length;
    await site.colleague(email);
    return log()
      .slice(start)
      .match(/(?<=execute s\d+: ).*/g)
      .filter((statement) => !/(FROM|UPDATE) outbox/.test(statement));
  };
  const [reset, fresh] = [
    await statements("old@acme.example"),
    await statements("new@acme.example"),
  ];
  assert.ok(fresh.length > 10);
  assert.deepEqual(reset, fresh);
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
    (await client.post("/account/invites")).expect(403, /recovered account/);
    (await client.post(`${poll.path}/vote`, { option: 1 })).expect(403, /recovered account/);
  }
});
