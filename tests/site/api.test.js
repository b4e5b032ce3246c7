import assert from "node:assert/strict";
import { test } from "node:test";

import Ajv from "ajv/dist/2020.js";

import { routes } from "../support/routes.js";
import { eventually, PASSWORD, sample, useSite } from "../support/site.js";

let spec, ajv, member, board;
const site = useSite({}, async () => {
  spec = (await site.visitor.get("/api/v1/openapi.json")).expect(200).json;
  // Clients must allow new fields, but here a field that the file does not describe is a fault.
  const closed = JSON.parse(JSON.stringify(spec), (_, value) =>
    value?.properties ? { ...value, additionalProperties: false } : value,
  );
  ajv = new Ajv({ strict: false }).addSchema(closed, "spec");
  [member, board] = await Promise.all([site.member(), site.board()]);
});

const operations = () =>
  Object.entries(spec.paths).flatMap(([path, item]) =>
    Object.keys(item).map((method) => ({ path, method, ...item[method] })),
  );
const succeeded = new Set();

function assertFits(pointer, value) {
  const validate = ajv.getSchema(`spec${pointer}/content/application~1json/schema`);
  assert.ok(
    validate(value),
    `${pointer}: ${ajv.errorsText(validate.errors)} in ${JSON.stringify(value)}`,
  );
}

// Calls an operation as the file describes it, and checks the reply against the file.
async function call(client, id, status, { body, form, query = "", headers, ...args } = {}) {
  const { path, method, responses } = operations().find(
    (operation) => operation.operationId === id,
  );
  const pointer = `#/paths/${encodeURIComponent(path.replaceAll("/", "~1"))}/${method}`;
  const address = `/api/v1${path.replace(/{(\w+)}/g, (_, name) => ({ board, ...args })[name])}?${query}`;
  if (body && status < 400) assertFits(`${pointer}/requestBody`, body);
  const reply = await (form
    ? client.post(address, form)
    : body
      ? client.postJson(address, body)
      : client.request(method.toUpperCase(), address, { headers }));
  reply.expect(status);
  const described =
    responses[status >= 400 ? "default" : status] ??
    assert.fail(`${id} does not describe ${status}`);
  if (status < 400) succeeded.add(id);
  if ([204, 304].includes(status)) return assert.equal(reply.text, "");
  assert.match(reply.headers["content-type"], /^application\/json/);
  assertFits(described.$ref ?? `${pointer}/responses/${status}`, reply.json);
  return reply.json;
}

test("the description lists exactly the API's routes, and who may call each", async () => {
  const served = (await routes()).filter(({ path }) => path.startsWith("/api/"));
  const needs = {
    anyone: "nothing",
    visitor: "access",
    reader: "access",
    poster: "account",
    member: "account",
  };
  const described = operations().map(
    ({ method, path, security }) =>
      `${method.toUpperCase()} /api/v1${path} ${!security ? "access" : security.length > 0 ? "account" : "nothing"}`,
  );
  assert.deepEqual(
    described.sort(),
    served.map(({ method, path, who }) => `${method} ${path} ${needs[who]}`).sort(),
  );
  await call(site.visitor, "describe", 200);
});

test("a program makes an invite to a company, and enters it on an account", async () => {
  await site.command("domain", "add", "invited.example", "--company", "Invited");
  const [admin, guest] = await Promise.all([site.staff("admin"), site.member()]);
  const body = { company: "Invited", uses: 2, days: 7 };
  const { code } = await call(admin, "makeInvite", 201, { body });
  const { token } = await call(guest, "enterCompanyInvite", 200, {
    body: { invite: code, password: PASSWORD },
  });
  assert.equal((await site.client({ token }).get("/account/export")).json.invited_to, "Invited");
});

test("a program joins, signs in and signs out", async () => {
  const invite = await site.command("invite", "new");
  const { login } = await call(site.visitor, "redeemInvite", 200, {
    body: { invite, password: PASSWORD },
  });
  const program = site.client(
    await call(site.visitor, "signIn", 200, { body: { login, password: PASSWORD } }),
  );
  await call(program, "signOut", 204);
  assert.equal((await call(program, "signOut", 401)).error.code, "signed_out");
});

test("a program posts with files, votes, reads, searches and reports", async () => {
  const { thread } = await call(member, "openThread", 201, {
    body: { title: "Lunch", text: "Where?", poll: ["Here", "There"], op: true, badge: false },
  });
  const files = [sample("grey.png"), sample("vp9-opus.webm")];
  const posted = await call(member, "reply", 201, {
    thread,
    form: { text: ">>1 canteen", file: files },
  });
  assert.match((await site.visitor.get(posted.url)).text, /id="p2"/);
  await call(member, "reply", 202, { thread, body: { text: "later", delay: "day" } });
  await call(member, "vote", 204, { thread, body: { option: 2 } });
  await call(member, "openThread", 201, { form: { file: sample("grey.png") } });

  const { posts } = await eventually(async () => {
    const read = await call(site.visitor, "showThread", 200, { thread, query: "new=1" });
    return read.posts[1].files[1].url && read;
  });
  assert.deepEqual(posts[0].poll, [
    { text: "Here", votes: 0 },
    { text: "There", votes: 1 },
  ]);
  assert.deepEqual(
    [posts[0].op, posts[0].badge, posts[0].replies],
    [true, null, [{ board, thread, post: 2 }]],
  );
  assert.deepEqual(
    posts[1].files.map((file) => file.kind),
    ["picture", "video"],
  );

  await site.settled();
  assert.equal((await call(site.visitor, "showThreadEnd", 200, { thread })).posts.length, 2);
  assert.equal((await call(site.visitor, "showBoard", 200)).threads[1].posts.length, 2);
  assert.deepEqual(
    (await call(site.visitor, "showCatalog", 200)).threads.map((one) => [
      one.excerpt,
      one.file?.kind,
    ]),
    [
      ["", "picture"],
      ["Where?", undefined],
    ],
  );
  assert.deepEqual(
    (await call(site.visitor, "search", 200, { query: "q=canteens" })).matches.map(
      (match) => match.pieces[1],
    ),
    ["canteen"],
  );
  assert.match(
    (await call(member, "preview", 200, { body: { text: "**a** >>2", thread } })).html,
    /^<strong>a<\/strong> <a href="[^"]+#p2"/,
  );
  await call(member, "report", 204, { body: { post: `${board}/${thread}/2`, reason: "spam" } });
  assert.equal(await site.sql("SELECT count(*) FROM reports"), "1");

  const { etag } = (await site.visitor.get(`/api/v1/boards/${board}`)).headers;
  await call(site.visitor, "showBoard", 304, { headers: { "if-none-match": etag } });
});

test("a program agrees, reads by agreement and by poster, and answers a poll with a number", async () => {
  const others = await Promise.all(Array.from({ length: 10 }, () => site.member()));
  const { thread } = await call(member, "openThread", 201, { body: { poll_number: "Pay" } });
  assert.deepEqual(await call(member, "agree", 200, { thread, body: { to: 1 } }), { agreed: 1 });
  for (const [index, other] of others.entries())
    await call(other, "vote", 204, { thread, body: { number: index ? `1${index}0k` : 100000 } });
  assert.deepEqual(await call(others[0], "showVote", 200, { thread }), { voted: true });
  assert.deepEqual(await call(member, "showVote", 200, { thread }), { voted: false });
  await site.sql(
    `UPDATE posts SET poster_id = 'abc234' WHERE thread_id IN (SELECT id FROM threads WHERE number = ${thread})`,
  );
  const top = await call(site.visitor, "showMostAgreed", 200, { thread });
  assert.deepEqual(await call(site.visitor, "showPoster", 200, { thread, poster: "abc234" }), top);
  assert.deepEqual(top.thread.posts[0].number_poll.plot, {
    answers: 10,
    lower_quartile: 122500,
    median: 145000,
    upper_quartile: 167500,
  });
  assert.deepEqual(await call(member, "showAgreements", 200, { thread }), { posts: [1] });
  const [listed] = (await call(member, "showTopThreads", 200)).threads;
  assert.deepEqual(
    [listed.board, listed.id, listed.agreed, listed.poll_kind, listed.votes],
    [board, thread, 1, "number", 10],
  );
  assert.deepEqual(await call(member, "agree", 200, { thread, body: { take_back: 1 } }), {
    agreed: 0,
  });

  const raise = await call(member, "openThread", 201, { body: { poll_number: "Raise, %" } });
  for (const other of others.slice(5))
    await call(other, "vote", 204, { thread: raise.thread, body: { number: 2.125 } });
  const { posts } = await call(member, "showThread", 200, { thread: raise.thread, query: "new=1" });
  assert.equal(posts[0].number_poll.plot.median, 2.1);
});

test("a program looks at a picture, edits and deletes", async () => {
  const look = await call(member, "look", 200, {
    form: { file: sample("grey.png"), crop1: "0,0,0.01,0.01" },
  });
  assert.deepEqual(
    [look.width, Buffer.from(look.base64, "base64").toString("latin1", 1, 4)],
    [1, "PNG"],
  );
  const { thread } = await call(member, "openThread", 201, { body: { text: "Frist" } });
  const post = `${board}/${thread}/1`;
  await call(member, "editPost", 200, { body: { post, text: "First" } });
  const { posts } = await call(member, "showThread", 200, { thread, query: "new=1" });
  assert.deepEqual([posts[0].html, posts[0].edited], ["First", true]);
  await call(member, "deletePost", 204, { body: { post } });
  await call(member, "showThread", 404, { thread, query: "new=1" });

  const waiting = async () => (await call(member, "listPendingPosts", 200)).posts;
  const [{ id }] = await waiting();
  await call(member, "editPost", 200, { body: { id, text: "much later" } });
  assert.equal((await waiting())[0].text, "much later");
  await call(member, "deletePost", 204, { body: { id } });
  assert.deepEqual(await waiting(), []);
});

test("a private board is listed for its readers, and is the missing board's error to others", async () => {
  const closed = await site.board("--members");
  const names = async (client) =>
    (await call(client, "listBoards", 200)).boards.map(({ name }) => name);
  await eventually(async () => (await names(member)).includes(closed));
  assert.deepEqual(await names(site.visitor), [board]);
  for (const id of ["showBoard", "showCatalog", "showThread", "showThreadEnd"]) {
    assert.deepEqual(
      await call(site.visitor, id, 404, { board: closed, thread: 1 }),
      await call(site.visitor, id, 404, { board: "none", thread: 1 }),
    );
  }
});

test("a program asks what is new, and filters the catalog", async () => {
  const [reader, own] = await Promise.all([site.member(), site.board()]);
  const mine = await reader.write(`/${own}/`, "Mine");
  const watched = await member.write(`/${own}/`, "Watched");
  const { mark } = await call(reader, "showNews", 200);
  await member.write(mine.path, "An answer");
  const query = `since=${mark}&watch=${own}/${watched.thread}`;
  const { replies, threads } = await call(reader, "showNews", 200, { query });
  assert.deepEqual([replies[0].excerpt, replies[0].unread], ["An answer", true]);
  assert.deepEqual(
    threads.map((one) => [one.title, one.first_unread]),
    [
      ["Mine", 2],
      ["Watched", null],
    ],
  );
  await call(member, "showNews", 400, { query });
  await site.settled();
  const found = await call(reader, "filterCatalog", 200, { board: own, query: "q=MINE" });
  assert.deepEqual(
    found.threads.map((one) => [one.id, one.last_time]),
    [[mine.thread, replies[0].time]],
  );
});

test("a program finds a pruned thread in the archive", async () => {
  const board = await site.board("--max-threads", 1);
  for (const text of ["old", "new"])
    await call(member, "openThread", 201, { board, body: { text } });
  const { error } = await call(member, "reply", 404, { board, thread: 1, body: { text: "late" } });
  assert.deepEqual(
    [error.code, error.archive],
    ["thread_gone", `/api/v1/boards/${board}/archive/1`],
  );
  const { threads } = await call(site.visitor, "showArchive", 200, { board });
  const thread = await call(site.visitor, "showArchivedThread", 200, { board, thread: 1 });
  assert.deepEqual(
    threads.map((one) => one.archived_on),
    [thread.archived_on],
  );
  await call(site.visitor, "showArchivedThread", 404, { board, thread: 2 });
});

test("each operation that needs an account, or a body, refuses in the described shape", async () => {
  for (const { operationId, security, requestBody } of operations()) {
    if (security?.length > 0)
      await call(site.visitor, operationId, 401, { thread: 1, body: requestBody && {} });
    if (requestBody) await call(member, operationId, 400, { thread: 1, body: ["no", "object"] });
  }
});

test("a program pins a reply, and is asked first in a thread that was delayed", async () => {
  const where = await site.board();
  await member.post(`/${where}/`, { text: "What we know", delay: "hour" });
  await site.sql(`UPDATE pending_posts SET due_at = now() WHERE source = 'What we know'`);
  await eventually(async () => (await member.fresh(`/${where}/1`)).status === 200);
  const { ref: post } = await member.write(`/${where}/1`, "Severance: eight weeks");
  const pinned = async () =>
    (await call(member, "showThread", 200, { board: where, thread: 1, query: "new=1" }))
      .pinned_reply;
  for (const [id, html] of [
    ["pinReply", "Severance: eight weeks"],
    ["unpinReply", undefined],
  ]) {
    const { error } = await call(member, id, 409, { body: { post } });
    assert.match(`${error.code} ${error.message}`, /^needs_consent .*at the site now/);
    await call(member, id, 204, { body: { post, agreed: error.agreed } });
    assert.equal((await pinned())?.html, html);
  }
});

test("the tests above saw each operation succeed", () => {
  assert.deepEqual(
    [...succeeded].sort(),
    operations()
      .map(({ operationId }) => operationId)
      .sort(),
  );
});
