import assert from "node:assert/strict";
import { test } from "node:test";

import { formOn } from "../support/forms.js";
import { PASSWORD, useSite } from "../support/site.js";

let member, colleague, open, lounge, company, secret, known;
const site = useSite({}, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  open = await site.board();
  lounge = await site.board("--members");
  company = await site.board("--domain", "acme.example");
  [member, colleague] = await Promise.all([site.browser(), site.colleague("ann@acme.example")]);
  known = await member.write(`/${open}/`, { title: "In the open", text: "Hello" });
  secret = await member.write(`/${lounge}/`, { title: "Among members", text: "Hush" });
  await colleague.write(`/${company}/`, { title: "At Acme", text: "Hush" });
  await site.settled();
});

const linkOf = (reply, text) => reply.find(new RegExp(`href="([^"]*)">(?:<b>)?${text}<`));
const nextOf = (reply) => reply.find(/name="next" value="([^"]*)"/);
const barOf = (reply) =>
  [...reply.find(/class="nearby">(.*?)<\/nav>/s).matchAll(/href="\/(\w+)\/"/g)].map((m) => m[1]);

// From the welcome at `path` to a page on the way in.
async function arrive(client, path, text) {
  const href = linkOf((await client.get(path)).expect(404), text);
  const onward = (await client.get(path + href)).expect(303);
  return (await client.get(onward.location)).expect(200);
}

test("a visitor's every 404 is one welcome that names no board", async () => {
  const paths = [secret.path, `/${company}/`, "/nothing/9", "/no/such/page", `/${open}/999`];
  const replies = await Promise.all(paths.map((path) => site.visitor.get(path)));
  for (const reply of replies) assert.equal(reply.expect(404).text, replies[0].text);
  for (const reply of [replies[0], (await site.visitor.get("/_static/x")).expect(404)]) {
    assert.match(reply.text, /Talk about pay.*own phone/s);
    assert.doesNotMatch(reply.text, /board\d|class="error"/);
  }
  const own = (await member.get(`/${company}/`)).expect(404);
  assert.equal(own.text, (await member.get("/nothing/")).text);
  assert.match(own.text, /verify your work address/);
});

test("the destination outlasts signing in, a wrong password included", async () => {
  const client = site.client();
  const fields = {
    login: member.login,
    next: nextOf(await arrive(client, secret.path, "sign in")),
  };
  const refused = await client.post("/login", { ...fields, password: "not the password" });
  assert.equal(nextOf(refused), secret.path);
  assert.equal(linkOf(refused, "Use an invite"), `/invite?next=${secret.path}`);
  const reply = await client.post("/login", { ...fields, password: PASSWORD });
  assert.equal(reply.location, secret.path);
});

test("the destination outlasts a sign-up by mail, and a change of language at its end", async () => {
  const [client, email] = [site.client(), "bob@acme.example"];
  const form = await arrive(client, secret.path, "Sign up with a work address");
  assert.match(form.text, /own phone and mobile data.*No mail came\?/s);
  const sent = await client.post("/signup", { email, next: nextOf(form) });
  const fields = { email, code: await site.code(email), password: PASSWORD, next: nextOf(sent) };
  const done = (await client.post("/signup/confirm", fields)).expect(200);
  assert.equal(linkOf(done, "I have saved it"), secret.path);
  const again = await client.post("/view", { ...formOn(done, "/view"), language: "ru" });
  assert.equal(again.find(/class="button main" href="(.*?)"/), secret.path);
});

test("an invite is a link, which opening does not spend", async () => {
  const admin = await site.staff("admin");
  const made = (await admin.post("/admin/invites", { act: "make", count: 1, uses: 1, days: 7 }))
    .expect(200)
    .find(/(\/invite\?code=[\w-]+)/);
  assert.match((await member.get(made)).text, /signed in already/);
  const client = site.client();
  const form = await client.get(`${made}&next=${secret.path}`);
  const invite = form.find(/name="invite" value="(.*?)"/);
  const done = await client.post("/invite", { invite, password: PASSWORD, next: nextOf(form) });
  assert.equal(linkOf(done.expect(200), "I have saved it"), secret.path);
});

test("no destination leads off the site", async () => {
  for (const next of ["//other.example/", "https://other.example/", "/\\other.example"])
    assert.equal(nextOf(await site.visitor.get(`/signup?next=${encodeURIComponent(next)}`)), "");
});

test("the members' version differs only in its header and forms, and holds no secret", async () => {
  const pretender = site.client({ headers: { cookie: "session=made-up" } });
  const [visitors, members, pretended] = await Promise.all(
    [site.visitor, member, pretender].map((client) => client.get(known.path)),
  );
  assert.equal(pretended.text, members.text);
  assert.notEqual(visitors.headers.etag, members.headers.etag);
  assert.deepEqual(barOf(members), [open]);
  assert.doesNotMatch(visitors.text, /<textarea|href="\/account"/);
  assert.equal(linkOf(visitors, "Sign up"), `/signup?next=${known.path}`);
  assert.doesNotMatch(members.text, /href="\/(signup|login|mod)/);
  const posts = (reply) => reply.find(/(<section class="thread".*<\/section>)/s);
  assert.equal(posts(visitors), posts(members));
  for (const path of ["/", "/all"])
    assert.doesNotMatch((await pretender.get(path)).text, /Among members|At Acme|board[23]/);
});

test("a member's home and /all have their own boards, and reach nobody else", async () => {
  for (const path of ["/", "/all"]) {
    const own = await colleague.get(path);
    assert.match(own.text, /At Acme.*Among members.*In the open/s);
    assert.equal(own.headers["cache-control"], "private, no-store");
    assert.doesNotMatch(own.text, /href="\/signup/);
    assert.deepEqual(barOf(own), [open, lounge, company]);
    assert.doesNotMatch((await member.get(path)).text, /At Acme|board3/);
    assert.doesNotMatch((await site.visitor.get(path)).text, /Among members|board[23]/);
  }
});

test("a cached header names only boards that all its readers may read, new ones too", async () => {
  assert.deepEqual(barOf(await colleague.get(secret.path)), [open, lounge]);
  const { etag } = (await site.visitor.fresh(known.path)).headers;
  const added = await site.board();
  await site.settled();
  const reply = await site.visitor.get(`${known.path}?new=1`, { "if-none-match": etag });
  assert.deepEqual(barOf(reply.expect(200)), [open, added]);
});

test("the form says who can read the post, also when it comes back refused", async () => {
  for (const [board, readers] of [
    [open, /Anyone on the internet/],
    [lounge, /All members/],
    [company, /only members at this company.*@acme\.example/],
  ]) {
    for (const reply of [await colleague.get(`/${board}/`), await colleague.post(`/${board}/`)])
      assert.match(reply.find(/class="audience.*?>(.*?)<\/span>/s), readers);
  }
  assert.doesNotMatch((await member.post(`/${company}/`, { text: "x" })).text, /acme/);
});

test("'reply' quotes its post without the script, and asks a visitor to sign in first", async () => {
  const address = (await member.get(known.path)).find(/class="reply" href="(.*?)"/);
  const form = (await member.get(address)).expect(200);
  assert.equal(form.typed, ">>1\n");
  assert.match(form.text, /Hello/);
  assert.match((await site.visitor.get(address)).expect(303).location, /^\/login\?next=/);
  (await member.get(`${known.path}/reply?to=9`)).expect(404);
});

test("staff reach their pages from the header and each post, while they have a seat", async () => {
  const moderator = await site.browser();
  const links = async () => (await moderator.get(known.path)).findAll(/href="(\/mod[^"]*)"/g);
  await site.command("role", "set", moderator.login, "moderator");
  await moderator.post("/login", { login: moderator.login, password: PASSWORD });
  assert.deepEqual(await links(), ["/mod", `/mod/post?post=${known.ref}`]);
  await site.command("role", "set", moderator.login, "member");
  await moderator.get("/account");
  assert.deepEqual(await links(), []);
});
