import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, PASSWORD, useSite } from "../support/site.js";
import { totpCode, totpKeyOn } from "../support/totp.js";

let board, other, moderator, admin;
const site = useSite({}, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  [board, other, moderator, admin] = await Promise.all([
    site.board(),
    site.board(),
    site.staff("moderator"),
    site.staff("admin"),
  ]);
});

const sanction = (post, fields, by = moderator) =>
  by.post("/mod/post", { act: "ban", post, reason: "THE REASON", ...fields });
const logIn = ({ login }, fields) =>
  site.client().post("/login", { login, password: PASSWORD, ...fields });

test("a warning must be read before the next post", async () => {
  const author = await site.member();
  const written = await author.write(`/${board}/`, "borderline");
  (await sanction(written.ref, { act: "warn" })).expect(303);
  assert.equal(
    (await author.post(written.path, { text: "next" })).expect(403, /warned/).typed,
    "next",
  );
  assert.match((await author.get("/account")).text, /THE REASON.*borderline/s);
  await author.write(written.path, "next");
});

test("a ban from one board ends on time, and leaves the other boards", async () => {
  const author = await site.member();
  const written = await author.write(`/${board}/`, "rude");
  (await sanction(written.ref, { days: 3 })).expect(303);
  (await author.post(written.path, { text: "again" })).expect(403, /banned from this board/);
  await author.write(`/${other}/`, "elsewhere");
  const pass = (await author.get("/account")).find(/name="pass" value="(.*?)"/);
  await site.sql("UPDATE sanctions SET ends_at = ends_at - interval '3 days'");
  await author.write(written.path, "again");
  (await author.post("/appeal", { pass, appeal: "too late" })).expect(409, /is over/);
});

test("a board's own moderator cannot ban from the whole site", async () => {
  const [author, local] = await Promise.all([
    site.member(),
    site.staff("moderator", "--board", board),
  ]);
  const { ref } = await author.write(`/${board}/`, "rude");
  assert.match(
    (await sanction(ref, { everywhere: "1" }, local)).expect(403, /site’s staff/).text,
    /value="THE REASON"/,
  );
  (await logIn(author)).expect(303);
});

test("a ban stops delayed posts and new invites, and leaves earlier invites alone", async () => {
  const author = await site.member();
  const invite = (await author.post("/account/invites")).find(/class="secret">(.*?)</);
  const written = await author.write(`/${board}/`, "rude");
  await author.post(written.path, { text: "delayed", delay: "hour" });
  await sanction(written.ref);
  (await site.client().post("/invite", { invite, password: PASSWORD })).expect(200);
  (await author.post("/account/invites")).expect(403, /banned/);
  await site.sql("UPDATE pending_posts SET due_at = now()");
  await eventually(async () =>
    /or banned you there/.test((await author.get("/account/posts")).text),
  );
});

test("banning a banned author looks the same as a first ban", async () => {
  const [twice, once] = await Promise.all([site.member(), site.member()]);
  const posts = [
    await twice.write(`/${other}/`, "a"),
    await twice.write(`/${other}/`, "same"),
    await once.write(`/${other}/`, "same"),
  ];
  await sanction(posts[0].ref, { everywhere: "1" });
  const seen = [];
  for (const { ref, thread } of posts.slice(1)) {
    const before = await moderator.get(`/mod/post?post=${ref}`);
    const reply = await sanction(ref, { everywhere: "1" });
    const entry = (await moderator.get("/mod/bans")).steadyText.match(
      /<form class="card".*?<\/form>/s,
    )[0];
    const logged = (await moderator.get(`/${other}/log`)).find(/(<li>.*?<\/li>)/s);
    seen.push(
      [before.steadyText, reply.status, reply.location, entry, logged]
        .join()
        .replace(/name="seen" value="[^"]*"/g, "")
        .replace(/value="\d+"|\d\d:\d\d/g, "")
        .replaceAll(`${other}/${thread}`, "POST")
        .replaceAll(`</bdi> ${thread}#`, "POST"),
    );
  }
  assert.equal(seen[0], seen[1]);
});

test("a banned account's password reaches the reason, the post and one appeal, and nothing else", async () => {
  const author = await site.member();
  await sanction((await author.write(`/${board}/`, "THE POST")).ref, { everywhere: "1" });
  assert.doesNotMatch(
    (await logIn(author, { password: "a wrong guess" })).expect(401).text,
    /THE REASON/,
  );
  const page = (await logIn(author)).expect(403);
  assert.match(page.text, /THE REASON.*THE POST/s);
  assert.equal(page.headers["set-cookie"], undefined);
  const pass = page.find(/name="pass" value="(.*?)"/);
  (await site.client({ token: pass }).get("/account")).expect(303);
  (await site.visitor.post("/appeal", { pass: `${pass.slice(0, -1)}x`, appeal: "forged" })).expect(
    404,
  );
  (await site.visitor.post("/appeal", { pass, appeal: "MY APPEAL" })).expect(200);
  assert.match(
    (await site.visitor.post("/appeal", { pass, appeal: "ANOTHER" })).expect(409, /one appeal/)
      .text,
    /ANOTHER/,
  );

  assert.match((await moderator.get("/mod")).text, /1 appeal waits/);
  const id = (await moderator.get("/mod/bans")).find(/MY APPEAL.*?name="id" value="(\d+)"/s);
  (await moderator.post("/mod/bans", { act: "lfit", id })).expect(400);
  assert.match((await moderator.get("/mod")).text, /1 appeal waits/);
  (await moderator.post("/mod/bans", { act: "deny", id })).expect(303);
  assert.match((await logIn(author)).expect(403).text, /turned down/);
  (await moderator.post("/mod/bans", { act: "lift", id })).expect(303);
  (await logIn(author)).expect(303);
});

test("a new account on a banned mailbox has its posts held, as a filter holds them", async () => {
  const banned = await site.colleague("evader@acme.example");
  const written = await banned.write(`/${board}/`, "rude");
  await sanction(written.ref, { everywhere: "1" });
  await admin.post("/admin/filters", { pattern: "suspect", verdict: "hold" });
  const [again, innocent] = [
    await site.colleague("evader@acme.example"),
    await site.colleague("innocent@acme.example"),
  ];
  const seen = [];
  for (const [client, text] of [
    [again, "harmless"],
    [innocent, "suspect"],
  ]) {
    const { status, location } = await client.post(written.path, { text });
    const held = (await moderator.get("/mod")).steadyText
      .match(/<section class="card held".*?<\/section>/gs)
      .at(-1);
    seen.push(
      [status, location, (await client.get("/account/posts")).steadyText, held]
        .join()
        .replaceAll(text, "TEXT")
        .replace(/value="\d+"/g, "")
        .replace(/<p class="notice">Another account had this address before.*?<\/p>/, ""),
    );
  }
  assert.match(seen[0], /waits for a moderator/);
  assert.equal(seen[0], seen[1]);
  assert.match(
    (await again.get("/account/posts")).text,
    /your posts wait for a moderator’s approval on any board/,
  );
});

test("deleting an account does not shed its mailbox's ban", async () => {
  const banned = await site.colleague("shedder@acme.example");
  const written = await banned.write(`/${board}/`, "rude");
  await sanction(written.ref);
  (await banned.post("/account/delete", { password: PASSWORD })).expect(303);
  await site.command("job", "housekeeping");
  assert.match(
    (await (await site.colleague("shedder@acme.example")).post(written.path, { text: "back" }))
      .location,
    /^\/account\/posts/,
  );
});

test("only admins remove an author's last 24 hours, and the log says that it links posts", async () => {
  const [flooder, bystander] = await Promise.all([site.member(), site.member()]);
  const old = await flooder.write(`/${board}/`, "yesterday");
  await site.sql("UPDATE posts SET created_at = created_at - interval '25 hours'");
  const flood = [
    await flooder.write(old.path, "flood 1"),
    await flooder.write(`/${other}/`, "flood 2"),
  ];
  const innocent = await bystander.write(old.path, "innocent");
  (await moderator.post("/mod/post", { act: "clear_author", post: flood[0].ref })).expect(
    403,
    /Only admins/,
  );
  (await admin.post("/mod/post", { act: "clear_author", post: flood[0].ref })).expect(303);
  assert.deepEqual(
    await Promise.all(
      [old, ...flood, innocent].map(async (post) => Boolean(await bystander.read(post))),
    ),
    [true, false, false, true],
  );
  assert.match(
    (await site.visitor.get(`/${board}/log`)).text,
    /last 24 hours, which shows that those posts share an author/,
  );
});

test("an admin seats a moderator by a code, and never learns the login", async () => {
  const member = await site.member();
  const code = (
    await admin.post("/admin/seats", { label: "Night shift", role: "moderator", board })
  )
    .expect(200)
    .find(/class="secret">(.*?)</);
  (await member.get("/mod")).expect(403);
  (await member.post("/account/seat", { code })).expect(303);
  (await moderator.post("/account/seat", { code })).expect(400);
  assert.deepEqual((await member.get("/mod/boards")).findAll(/name="board" value="(.*?)"/g), [
    board,
  ]);
  const page = await admin.get("/admin/seats");
  assert.ok(!page.text.includes(member.login));
  (
    await admin.post("/admin/seats", {
      act: "remove",
      id: page.find(/name="id" value="(\d+)"><span class="wide"><b dir="auto">Night shift/),
    })
  ).expect(303);
  (await member.get("/mod")).expect(403);
});

test("staff turn on TOTP, the operator can require it, and the command resets it", async () => {
  const staff = await site.staff("moderator");
  for (const path of ["", "/posts", "/replies", "/totp"])
    assert.match((await staff.get(`/account${path}`)).text, /href="\/mod"/, path);
  await site.configure({ "moderation.require_totp": true });
  (await staff.get("/mod")).expect(403, /second factor/);
  const key = totpKeyOn(await staff.get("/account/totp"));
  const code = (seconds) => totpCode(key, seconds);
  (await staff.post("/account/totp", { password: PASSWORD, totp: await code(600) })).expect(401);
  (await staff.post("/account/totp", { password: PASSWORD, totp: await code(0) })).expect(303);
  (await site.client({ token: staff.token }).get("/mod")).expect(303);

  (await logIn(staff)).expect(401, /second factor/);
  const [browser, totp] = [site.client(), await code(30)];
  (
    await browser.post("/login", {
      login: staff.login,
      password: PASSWORD,
      totp: `${totp.slice(0, 3)} ${totp.slice(3)}`,
    })
  ).expect(303);
  (await browser.get("/mod")).expect(200);
  (await logIn(staff, { totp })).expect(401, /wrong or used/);
  assert.ok(!(await site.dump()).includes(key));
  await site.command("totp", "reset", staff.login);
  (await logIn(staff)).expect(303);
});
