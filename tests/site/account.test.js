import assert from "node:assert/strict";
import { test } from "node:test";

import { PASSWORD, sample, useSite, within } from "../support/site.js";

let board, own;
const site = useSite({ config: { "accounts.badge_members": 2 } }, async () => {
  for (const domain of ["acme.example", "acme.test"])
    await site.command("domain", "add", domain, "--company", "Acme");
  [board, own] = [await site.board(), await site.board("--domain", "acme.example")];
});

const myPosts = async (client) =>
  (await client.get("/account/posts")).expect(200).findAll(/name="post" value="(.*?)"/g);
const logIn = async (login, password) => {
  const client = site.client();
  (await client.post("/login", { login, password })).expect(303);
  return client;
};
const addresses = async () => Number(await site.sql("SELECT count(sealed) FROM mailboxes"));

test("an author deletes their own post for good, and nobody else's", async () => {
  const [author, other] = await Promise.all([site.member(), site.member()]);
  const opened = await other.write(`/${board}/`, "opening");
  const written = await author.write(opened.path, { text: "REGRETTED", file: sample("grey.png") });
  const [{ url }] = (await author.read(written)).files;
  assert.deepEqual(await myPosts(author), [written.ref]);
  for (const act of ["delete", "unlink"])
    (await other.post("/account/posts", { act, post: written.ref })).expect(404);
  (await author.post("/account/posts", { act: "delete", post: written.ref })).expect(303);
  assert.equal(await other.read(written), undefined);
  (await site.visitor.get(url)).expect(404);
  assert.doesNotMatch(await site.dump(), /regrett/i);
});

test("deleting an opening post leaves others' replies", async () => {
  const [author, other] = await Promise.all([site.member(), site.member()]);
  const opened = await author.write(`/${board}/`, {
    title: "UNSAID",
    text: "UNSAID",
    poll: "UNSAID\nno",
  });
  const reply = await other.write(opened.path, "stays");
  (await author.post("/account/posts", { act: "delete", post: opened.ref })).expect(303);
  assert.equal((await other.read(reply)).html, "stays");
  assert.match((await other.fresh(opened.path)).text, /Deleted by its author/);
  assert.doesNotMatch(await site.dump(), /unsaid/i);
});

test("a link is erased at once on request, and the page says what that costs", async () => {
  const author = await site.member();
  const written = [
    await author.write(`/${board}/`, "one"),
    await author.write(`/${board}/`, "two"),
    await author.write(`/${board}/`, "three"),
  ];
  assert.match(
    (await author.get("/account/posts")).text,
    /unlinked from your account after 90 days.*can no longer edit it, delete it/s,
  );
  (await author.post("/account/posts", { act: "unlink", post: written[0].ref })).expect(303);
  assert.deepEqual(await myPosts(author), [written[2].ref, written[1].ref]);
  (await author.post("/account/posts", { act: "delete", post: written[0].ref })).expect(404);
  (await author.post("/account/posts", { act: "unlink_all" })).expect(303);
  assert.equal(
    await site.sql(
      `SELECT count(*) FROM accounts a, posts p WHERE p.thread_id IN (SELECT id FROM threads WHERE number >= ${written[0].thread}) AND p.xmin IN (a.xmin, a.xmax)`,
    ),
    "0",
  );
  for (const post of written) {
    assert.ok(await author.read(post));
    assert.match((await site.attempt("ban", post.ref, "--reason", "x")).stderr, /no longer linked/);
  }
});

test("a link is erased after ninety days, or never if the operator says so", async () => {
  const author = await site.member();
  const [old, recent] = [
    await author.write(`/${board}/`, "old"),
    await author.write(`/${board}/`, "recent"),
  ];
  for (const [{ thread }, days] of [
    [old, 91],
    [recent, 89],
  ])
    await site.sql(
      `UPDATE posts SET created_at = now() - interval '${days} days' WHERE thread_id IN (SELECT id FROM threads WHERE number = ${thread})`,
    );
  await site.configure({ "privacy.authorship_days": 0 });
  await site.command("job", "housekeeping");
  assert.deepEqual(await myPosts(author), [recent.ref, old.ref]);
  await site.configure({ "privacy.authorship_days": 90 });
  await site.command("job", "housekeeping");
  assert.deepEqual(await myPosts(author), [recent.ref]);
});

test("an export has the account's posts, and not its address", async () => {
  const author = await site.colleague("exporter@acme.example");
  const written = await author.write(`/${board}/`, {
    title: "Mine",
    text: "**source**",
    file: sample("grey.png"),
  });
  await author.post(`/${board}/`, { text: "later", delay: "day" });
  const reply = (await author.get("/account/export")).expect(200);
  const { posts, pending, company } = reply.json;
  assert.deepEqual(
    [company, posts.length, posts[0].thread, posts[0].title, posts[0].text, pending[0].text],
    ["Acme", 1, written.thread, "Mine", "**source**", "later"],
  );
  (await author.get(posts[0].files[0])).expect(200);
  assert.doesNotMatch(reply.text, /exporter/);
});

for (const withPosts of [false, true]) {
  test(`an account is deleted ${withPosts ? "with" : "without"} its posts, and its address with it`, async () => {
    const before = await addresses();
    const author = await site.colleague("leaver@acme.example");
    const token = site.client({ token: author.cookies.get("session") });
    const written = await author.write(`/${board}/`, `farewell ${withPosts}`);
    (await author.post("/account/delete", { password: "not the password" })).expect(403);
    (
      await author.post("/account/delete", { password: PASSWORD, with_posts: withPosts ? "1" : "" })
    ).expect(303);
    assert.equal((await site.visitor.read(written)) === undefined, withPosts);
    assert.equal(await addresses(), before);
    await within(3, async () => (await token.get(`/${own}/`)).status === 404);
    (await site.client().post("/login", { login: author.login, password: PASSWORD })).expect(401);
    (
      await site.client().post("/recover", { code: author.recoveryCode, password: PASSWORD })
    ).expect(400);
  });
}

test("a recovery code works once, and a new one replaces it", async () => {
  const author = await site.colleague("forgetful@acme.example");
  const written = await author.write(`/${board}/`, "before I forgot");
  const renewed = (await author.post("/account/recovery", { password: PASSWORD })).find(
    /id="recovery">(.*?)</,
  );
  (
    await site
      .client()
      .post("/recover", { code: author.recoveryCode, password: "a new walrus in tweed" })
  ).expect(400);
  (
    await site
      .client()
      .post("/recover", { code: ` ${renewed.toUpperCase()} `, password: "a new walrus in tweed" })
  ).expect(200);
  (
    await site.client().post("/recover", { code: renewed, password: "another walrus in tweed" })
  ).expect(400);
  (await author.get("/account")).expect(303);
  assert.deepEqual(await myPosts(await logIn(author.login, "a new walrus in tweed")), [
    written.ref,
  ]);
});

test("a reset gives an empty account, and only the recovery code gives the old one back", async () => {
  const victim = await site.colleague("victim@acme.example");
  const written = await victim.write(`/${board}/`, "about my boss");
  const employer = await site.colleague("victim@acme.example", { password: "the employer's own" });
  assert.deepEqual(await myPosts(employer), []);
  (await victim.get("/account")).expect(303);

  const seenBefore = (await employer.get("/account")).steadyText;
  const login = (
    await site
      .client()
      .post("/recover", { code: victim.recoveryCode, password: "mine again, walrus in tweed" })
  )
    .expect(200)
    .find(/id="login">(.*?)</);
  assert.deepEqual(await myPosts(await logIn(login, "mine again, walrus in tweed")), [written.ref]);
  assert.equal((await employer.get("/account")).expect(200).steadyText, seenBefore);
  await logIn("victim@acme.example", "the employer's own");
});

test("company boards and the badge lapse after a year, until the mailbox is proven again", async () => {
  await site.colleague("crowd@acme.test");
  const signedUp = await site.colleague("stayer@acme.example");
  const written = await signedUp.write(`/${own}/`, { text: "inside", badge: "1" });
  const id = JSON.parse(
    Buffer.from(signedUp.cookies.get("session").split(".")[1], "base64url"),
  ).sub;
  await site.sql(`UPDATE accounts SET proven_on = current_date - 365 WHERE id = ${id}`);
  const member = await logIn(signedUp.login, PASSWORD);
  (await member.get(`/${own}/`)).expect(404);
  (await signedUp.post(written.path, { text: "with an older token" })).expect(404);
  (await member.post(`/${board}/`, { text: "badge", badge: "1" })).expect(
    403,
    /need a verified work address/,
  );
  await member.write(`/${board}/`, "still a member");

  (await member.post("/account/prove", { email: signedUp.login })).expect(200);
  (
    await member.post("/account/prove/confirm", {
      email: signedUp.login,
      code: await site.code(signedUp.login),
      password: PASSWORD,
    })
  ).expect(303);
  assert.equal((await member.read(written)).badge, "Acme");
  assert.equal((await myPosts(member)).length, 2);
});

test("unlisting a domain takes its company from its members", async () => {
  await site.command("domain", "add", "gone.example", "--company", "Gone");
  const inside = await site.board("--domain", "gone.example");
  const member = await site.colleague("last@gone.example");
  (await member.get(`/${inside}/`)).expect(200);
  await site.command("domain", "remove", "gone.example");
  await within(3, async () => (await member.get(`/${inside}/`)).status === 404);
  (await (await logIn(member.login, PASSWORD)).get(`/${inside}/`)).expect(404);
});
