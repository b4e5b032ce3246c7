// A double tap, a reload or a retry does a thing once, and gets the first answer.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";

import { formOn, secretsOn, submit } from "../support/forms.js";
import { routes } from "../support/routes.js";
import { PASSWORD, sample, useSite } from "../support/site.js";
import { matchesIn, templates } from "../support/sources.js";
import { totpCode, totpKeyOn, turnTotpOn } from "../support/totp.js";

let board, admin, author;
const site = useSite({}, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  [board, admin, author] = await Promise.all([site.board(), site.staff("admin"), site.member()]);
  await admin.post("/admin/filters", { pattern: "suspect" });
});

let names = 0;
const unique = (start) => `${start}${++names}`;
const password = PASSWORD;
const newThread = (fields) => author.write(`/${board}/`, { text: unique("thread"), ...fields });
const companyInvite = () => site.command("invite", "new", "--company", "Acme");
const newAddress = () => `${unique("user")}@acme.example`;

async function banned() {
  const member = await site.browser();
  const { ref } = await member.write(`/${board}/`, "rude");
  const fields = { act: "ban", post: ref, reason: unique("reason"), everywhere: "1" };
  (await admin.post("/mod/post", fields)).expect(303);
  const client = site.client();
  const page = await client.post("/login", { login: member.login, password });
  return { client, page, reason: fields.reason };
}

// A send is { client, path, fields }. `page` is the form's page, or its address.
async function form(client, page, path, typed = {}, marker = "") {
  const shown = typeof page === "string" ? await client.get(page) : page;
  return { client, path, fields: { ...formOn(shown, path, marker), ...typed } };
}
const ofVisitor = (path, typed) => form(site.client(), path, path, typed);
// As it is sent once any question has been answered.
const ofAdmin = (path, typed, marker) => form(admin, path, path, { ...typed, ask: "" }, marker);
const ofAccount = async (path, typed) => form(await site.browser(), "/account", path, typed);
const call = (client, path, fields, method = "POST") => ({
  client,
  method,
  path: `/api/v1${path}`,
  fields,
  headers: { "idempotency-key": randomUUID() },
});

async function proof(client, page, path) {
  const email = newAddress();
  const asked = await submit(client, page, path, { email });
  return form(client, asked, `${path}/confirm`, { code: await site.code(email), password });
}

async function ofBanned(path) {
  const { client, page } = await banned();
  return form(client, page, path, path === "/appeal" ? { appeal: "Sorry" } : { password });
}

const newReply = async () => (await author.write((await newThread()).path, unique("reply"))).ref;

// For each route that is no GET, a send that is ready to go.
const SENDS = {
  "/{board}/": () => form(author, `/${board}/`, `/${board}/`, { text: unique("new") }),
  "/{board}/{thread}": async () => {
    const { path } = await newThread();
    return form(author, path, path, { text: "+1" });
  },
  "/{board}/{thread}/vote": async () => {
    const { path } = await newThread({ poll: "Yes\nNo" });
    return form(author, path, `${path}/vote`, { option: 1 });
  },
  "/{board}/{thread}/agree": async () => {
    const { path } = await newThread();
    return form(author, path, `${path}/agree`);
  },
  "/report": async () =>
    form(admin, `/report?post=${(await newThread()).ref}`, "/report", { reason: "spam" }),
  "/takedown": async () => ofVisitor("/takedown", { post: (await newThread()).ref, note: "Me" }),
  "/account/new": async () => {
    await newThread();
    return form(await site.browser(), "/account/new", "/account/new");
  },
  "/account/watch": async () => ({
    client: await site.browser(),
    path: "/account/watch",
    fields: { thread: (await newThread()).path },
  }),
  "/view": () => form(site.client(), "/about", "/view", { office: 1 }),
  "/signup": () => ofVisitor("/signup", { email: newAddress() }),
  "/signup/confirm": () => proof(site.client(), "/signup", "/signup"),
  "/signup/domain": async () => {
    const client = site.client();
    const page = await client.post("/signup", { email: `ann@${unique("new")}.example` });
    return form(client, page, "/signup/domain");
  },
  "/invite": async () =>
    ofVisitor("/invite", { invite: await site.command("invite", "new"), password }),
  "/login": async () => {
    const member = await site.member();
    const totp = await totpCode(await turnTotpOn(member), 30);
    return ofVisitor("/login", { login: member.login, password, totp });
  },
  "/login/export": () => ofBanned("/login/export"),
  "/login/delete": () => ofBanned("/login/delete"),
  "/appeal": () => ofBanned("/appeal"),
  "/logout": () => ofAccount("/logout"),
  "/recover": async () =>
    ofVisitor("/recover", { code: (await site.member()).recoveryCode, password }),
  "/account/password": () =>
    ofAccount("/account/password", { password, new_password: "a new walrus in tweed" }),
  "/account/recovery": () => ofAccount("/account/recovery", { password }),
  "/account/logout": () => ofAccount("/account/logout"),
  "/account/invites": () => ofAccount("/account/invites"),
  "/account/company": async () =>
    ofAccount("/account/company", { invite: await companyInvite(), password }),
  "/account/prove": () => ofAccount("/account/prove", { email: newAddress() }),
  "/account/prove/confirm": async () => proof(await site.browser(), "/account", "/account/prove"),
  "/account/seat": async () => {
    const [code] = secretsOn(await admin.post("/admin/seats", { label: unique("seat") }));
    return ofAccount("/account/seat", { code });
  },
  "/account/totp": async () => {
    const client = await site.browser();
    const page = await client.get("/account/totp");
    return form(client, page, "/account/totp", { password, totp: await totpCode(totpKeyOn(page)) });
  },
  "/account/delete": () => ofAccount("/account/delete", { password }),
  "/account/post": async () => {
    const page = await author.post("/account/post", { post: (await newThread()).ref });
    return form(author, page, "/account/post", { text: "Mended" });
  },
  "/account/posts": async () => {
    const { ref } = await newThread();
    return form(author, "/account/posts", "/account/posts", { act: "delete" }, `"${ref}"`);
  },
  "/mod/held": async () => {
    await author.post(`/${board}/`, { text: `suspect ${unique("post")}` });
    return form(admin, "/mod", "/mod/held", { act: "approve" });
  },
  "/mod/post": async () => {
    const { ref } = await (await site.member()).write(`/${board}/`, "rude");
    const typed = { act: "warn", reason: "Rude" };
    return form(admin, `/mod/post?post=${ref}`, "/mod/post", typed, 'name="reason"');
  },
  "/mod/move": async () => {
    const page = `/mod/move?post=${(await newThread()).ref}`;
    return form(admin, page, "/mod/move", { board: await site.board() });
  },
  "/mod/undo": async () => {
    const post = (await newThread()).ref;
    const pinned = await admin.post("/mod/post", { post, act: "pin", once: unique("once") });
    return form(admin, pinned.expect(303).location, "/mod/undo");
  },
  "/admin/name": async () => {
    const page = `/admin/name?board=${await site.board()}`;
    return form(admin, page, "/admin/name", { act: "rename", name: unique("renamed") });
  },
  "/mod/blocks": async () => {
    const file = unique("file");
    await site.sql(`INSERT INTO blocked_files VALUES ('${file}', '${file}', now())`);
    return ofAdmin("/mod/blocks", {}, `"${file}"`);
  },
  "/mod/bans": async () => ofAdmin("/mod/bans", { act: "lift" }, `>${(await banned()).reason}<`),
  "/mod/boards": async () => ofAdmin("/mod/boards", { slow_seconds: 5 }, `"${await site.board()}"`),
  "/admin/board": () =>
    ofAdmin("/admin/board", { name: unique("made"), title: "Made", access: "members" }),
  "/admin/site": async () => {
    await site.command("site", "close");
    const question = await submit(admin, "/mod/boards", "/admin/site", { closed: 0 });
    return form(admin, question, "/admin/site");
  },
  "/admin/companies": async () => {
    const domain = `${unique("gone")}.example`;
    await site.command("domain", "add", domain, "--company", domain);
    const question = await submit(
      admin,
      "/admin/companies",
      "/admin/companies",
      { domain },
      `Unlist ${domain}`,
    );
    return form(admin, question, "/admin/companies");
  },
  "/admin/import": async () => {
    const file = { name: "list.txt", bytes: Buffer.from(`${unique("listed")}.example`) };
    const preview = await submit(admin, "/admin/companies", "/admin/import", { file });
    return form(admin, preview, "/admin/import", { act: "import" });
  },
  // The setup page drops a form once its step is done, so these two are taken from their own pages.
  "/admin/setup/companies": async () => {
    const domain = `${unique("first")}.example`;
    const typed = { act: "add_domain", domain, company: domain };
    return { ...(await ofAdmin("/admin/companies", typed)), path: "/admin/setup/companies" };
  },
  "/admin/setup/board": async () => ({
    ...(await SENDS["/admin/board"]()),
    path: "/admin/setup/board",
  }),
  "/admin/setup/contact": () =>
    form(admin, "/admin/setup", "/admin/setup/contact", { contact: unique("contact") }),
  "/admin/setup/invites": () => form(admin, "/admin/setup", "/admin/setup/invites", { count: 3 }),
  "/admin/notice": () => ofAdmin("/admin/notice", { text: unique("notice") }),
  "/mod/feed": () => ofAdmin("/mod/feed", { act: "renew" }),
  "/admin/invites": () => ofAdmin("/admin/invites", { act: "make", count: 3 }),
  "/admin/filters": () => ofAdmin("/admin/filters", { act: "add", pattern: unique("word") }),
  "/admin/seats": () => ofAdmin("/admin/seats", { act: "open", label: unique("seat") }),

  "/api/v1/boards/{board}/threads": () => call(author, `/boards/${board}/threads`, { text: "+1" }),
  "/api/v1/boards/{board}/threads/{thread}/posts": async () =>
    call(author, `/boards/${board}/threads/${(await newThread()).thread}/posts`, { text: "+1" }),
  "/api/v1/boards/{board}/threads/{thread}/votes": async () => {
    const { thread } = await newThread({ poll: "Yes\nNo" });
    return call(author, `/boards/${board}/threads/${thread}/votes`, { option: 2 });
  },
  "/api/v1/boards/{board}/threads/{thread}/agreements": async () =>
    call(author, `/boards/${board}/threads/${(await newThread()).thread}/agreements`, { to: 1 }),
  "/api/v1/boards/{board}/preview": () => call(author, `/boards/${board}/preview`, { text: "Hi" }),
  "/api/v1/boards/{board}/look": () =>
    call(author, `/boards/${board}/look`, { file: sample("one-pixel.png") }),
  "/api/v1/posts/edit": async () =>
    call(author, "/posts/edit", { post: (await newThread()).ref, text: "Mended" }),
  "/api/v1/posts/delete": async () =>
    call(author, "/posts/delete", { post: (await newThread()).ref }),
  "/api/v1/posts/pin": async () => call(author, "/posts/pin", { post: await newReply() }),
  "/api/v1/posts/unpin": async () => call(author, "/posts/unpin", { post: await newReply() }),
  "/api/v1/reports": async () =>
    call(admin, "/reports", { post: (await newThread()).ref, reason: "spam" }),
  "/api/v1/accounts": async () =>
    call(site.client(), "/accounts", { invite: await site.command("invite", "new"), password }),
  "/api/v1/invites": () => call(admin, "/invites", { company: "Acme" }),
  "/api/v1/account/company": async () =>
    call(await site.member(), "/account/company", { invite: await companyInvite(), password }),
  "/api/v1/session": () => call(site.client(), "/session", { login: author.login, password }),
  "DELETE /api/v1/session": async () => call(await site.member(), "/session", {}, "DELETE"),
};

// With the cookies that the client had at first, as when the first reply is lost.
async function send({ client, method, path, fields, headers }) {
  const copy = Object.assign(site.client({ token: client.token }), {
    cookies: new Map(client.cookies),
  });
  if (method === "DELETE") return copy.request(method, path, { headers });
  const reply = await copy.send(path, fields, headers);
  return Object.assign(reply, { page: await copy.openStep(reply) });
}

// Without the notice that tells a cached page's form that it was a repeat.
function answerOf(reply) {
  assert.ok(reply.status < 400, `${reply.status}: ${reply.error}`);
  const cookies = reply.headers["set-cookie"]?.filter((cookie) => !cookie.startsWith("fresh="));
  return { status: reply.status, location: reply.location, cookies, text: reply.text };
}

const COUNTS = [
  ..."accounts boards filters invites moderation_log posts reports sanctions seats"
    .split(" ")
    .map((table) => `count(*) FROM ${table}`),
  "coalesce(sum(count), 0) FROM agreements",
  "sum(codes_sent) FROM domains",
  "coalesce(sum(requests), 0) FROM domain_requests",
];
const counts = async () =>
  (await site.sql(`SELECT ${COUNTS.map((count) => `(SELECT ${count})`)}`)).split("|").map(Number);

async function withGrowth(work) {
  const before = await counts();
  const result = await work();
  return [result, (await counts()).map((count, index) => count - before[index])];
}

for (const route of (await routes()).filter(({ method }) => method !== "GET")) {
  const name = route.method === "POST" ? route.path : `${route.method} ${route.path}`;
  test(`${name} is safe to send twice, in turn and at once`, async () => {
    const prepare = SENDS[name] ?? assert.fail("add this route to SENDS");
    const inTurn = await prepare();
    const [first, ofOne] = await withGrowth(() => send(inTurn));
    const [second, ofRepeat] = await withGrowth(() => send(inTurn));
    assert.deepEqual(answerOf(second), answerOf(first));
    const isPage = first.headers["content-type"]?.startsWith("text/html");
    assert.ok(inTurn.client.token || !isPage || first.status === 303, "Back would send it again");
    assert.ok(ofRepeat.every((growth) => growth === 0));

    const atOnce = await prepare();
    const [both, ofBoth] = await withGrowth(() => Promise.all([send(atOnce), send(atOnce)]));
    assert.deepEqual(answerOf(both[1]), answerOf(both[0]));
    assert.deepEqual(ofBoth, ofOne);

    const secrets = [first, both[0]].flatMap((reply) => secretsOn(reply.page ?? reply));
    const dump = secrets.length > 0 ? await site.dump() : "";
    for (const secret of secrets) assert.ok(!dump.includes(secret));
  });
}

test("every form has a random value, unless a cached page can hold it", () => {
  const forms = matchesIn(templates(), /(<form [^>]*method="post".*?<\/form>)/gs);
  assert.ok(forms.length > 50);
  assert.deepEqual(
    forms
      .filter(([html]) => !html.includes("[[>once]]"))
      .map(([, file]) => file)
      .sort(),
    ["following", "layout", "layout", "number_poll", "post", "post", "post", "post_form"].map(
      (name) => `templates/parts/${name}.html`,
    ),
  );
});

test("a reload of the page with a new recovery code leaves that code alive", async () => {
  const { client, path, fields } = await SENDS["/account/recovery"]();
  const [code] = secretsOn(await client.post(path, fields));
  assert.deepEqual(secretsOn(await client.post(path, fields)), [code]);
  (await site.client().post("/recover", { code, password })).expect(200);
});

test("a reload after joining, or after a new password, leaves the browser signed in", async () => {
  for (const route of ["/invite", "/signup/confirm", "/account/password", "/account/totp"]) {
    const { client, path, fields } = await SENDS[route]();
    const first = answerOf(await client.send(path, fields));
    assert.deepEqual(answerOf(await client.send(path, fields)), first);
    (await client.get("/account")).expect(200);
  }
});

test("two people with one invite and one password get two accounts", async () => {
  const typed = { invite: await site.command("invite", "new", "--uses", 4), password };
  const byPage = async () => secretsOn(await submit(site.client(), "/invite", "/invite", typed))[0];
  const byApi = async () => (await site.client().postJson("/api/v1/accounts", typed)).json.login;
  const logins = await Promise.all([byPage(), byPage(), byApi(), byApi()]);
  assert.equal(new Set(logins.filter(Boolean)).size, 4);
});

test("an answer goes to no other account, and to nobody after a sign-out", async () => {
  const { client, path, fields } = await SENDS["/account/invites"]();
  const codes = secretsOn(await client.post(path, fields));
  assert.notDeepEqual(secretsOn(await author.post(path, fields)), codes);
  (await site.client().post(path, fields)).expect(401);
  const copy = site.client({ token: client.cookies.get("session") });
  await client.post("/logout");
  assert.deepEqual(secretsOn((await copy.post(path, fields)).expect(409, /sent before/)), []);
});

test("a key with another body is another request, and a refusal is not kept", async () => {
  const headers = { "idempotency-key": "one key" };
  const { api } = await newThread();
  const post = async (text) => (await author.post(`${api}/posts`, { text }, headers)).json.post;
  assert.deepEqual([await post("a"), await post("b"), await post("a")], [2, 3, 2]);
  const tooLong = { "idempotency-key": "k".repeat(256) };
  (await author.post(`${api}/posts`, { text: "c" }, tooLong)).expect(400, /255 bytes/);

  const email = `ann@${unique("late")}.example`;
  const asking = await ofVisitor("/signup", { email });
  (await send(asking)).expect(403);
  await site.command("domain", "add", email.split("@")[1], "--company", "Late");
  (await send(asking)).page.expect(200);
});

test("the button that only opens a post's page shows the post as it is now", async () => {
  const { ref } = await newThread({ text: "REGRETTED" });
  const choosing = await form(admin, `/mod/thread?post=${ref}`, "/mod/post", { act: "choose" });
  assert.match((await send(choosing)).text, /REGRETTED/);
  await author.post("/account/posts", { act: "delete", post: ref });
  assert.doesNotMatch((await send(choosing)).text, /REGRETTED/);
});

test("a second +1 from the thread's page is posted, and one from the same page says why not", async () => {
  const member = await site.browser();
  const { path } = await newThread();
  const fields = { ...formOn(await member.get(path), path), text: "+1" };
  assert.equal((await member.post(path, fields)).location, `${path}#p2`);
  assert.equal((await submit(member, path, path, { text: "+1" })).location, `${path}#p3`);
  assert.equal((await member.post(path, fields)).location, `${path}#p2`);
  const notice = /just sent this same post/;
  assert.match((await member.get(path)).text, notice);
  assert.doesNotMatch((await site.visitor.get(path)).text, notice);
});

test("a second vote from a cached page says that the first one counts", async () => {
  const member = await site.browser();
  const thread = await newThread({ poll: "Yes\nNo" });
  for (const [option, notice] of [
    [1, /You have voted\./],
    [2, /your first vote is the one that counts/],
  ]) {
    (await submit(member, thread.path, `${thread.path}/vote`, { option })).expect(303);
    const page = await member.get(thread.path);
    assert.match(page.find(/class="notice" role="status">(.*?)</), notice);
    assert.deepEqual(page.findAll(/<meter value="(\d+)"/g), ["1", "0"]);
  }
});

test("office mode and another language keep the codes that are shown once", async () => {
  const pages = ["/invite", "/signup/confirm", "/recover", "/account/recovery", "/account/invites"];
  const browser = await site.browser();
  await site.command("role", "set", browser.login, "admin");
  for (const route of [...pages, "/admin/invites", "/admin/seats"]) {
    const { client: sender, path, fields } = await SENDS[route]();
    const client = sender === admin ? browser : sender;
    const shown = await client.post(path, fields);
    const office = await client.post("/view", { ...formOn(shown, "/view"), office: 1 });
    const russian = await client.post("/view", { ...formOn(office, "/view"), language: "ru" });
    assert.match(russian.text, /<html lang="ru" class="office">/);
    assert.notDeepEqual(secretsOn(shown), []);
    assert.deepEqual(secretsOn(russian), secretsOn(shown), route);
  }
});

test("once such codes are no longer kept, a change of view leaves the page as it is", async () => {
  const { client, path, fields } = await SENDS["/account/recovery"]();
  const view = formOn(await client.post(path, fields), "/view");
  await client.post("/account/logout");
  const headers = { accept: "text/html", referer: site.url + view.back };
  const { location } = await client.send("/view", { ...view, office: 1 }, headers);
  (await client.get(location, headers)).expect(204);
});
