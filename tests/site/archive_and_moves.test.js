// The archive, moved threads and renamed boards, as an organiser and their readers meet them.
import assert from "node:assert/strict";
import { test } from "node:test";

import { formOn, submit } from "../support/forms.js";
import { routes } from "../support/routes.js";
import { eventually, sample, useSite } from "../support/site.js";

let admin, member;
const site = useSite({}, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  [admin, member] = await Promise.all([site.staff("admin"), site.browser()]);
});

const receiptOn = (page) => page.find(/class="notice receipt" role="status"><span>(.*?)</);
const follow = (reply) => admin.get(reply.expect(303).location);
function agree(page, action, question) {
  assert.match(page.find(/Are you sure\?<\/h1><p>(.*?)</) ?? page.error, question);
  return admin.post(action, formOn(page, action)).then(follow);
}
const undo = (page) => admin.post("/mod/undo", formOn(page, "/mod/undo")).then(follow);

async function withPicture(author, board) {
  const fields = { title: "Pay", text: "salaries", poll: "Yes\nNo", file: sample("grey.png") };
  const opened = await author.write(`/${board}/`, fields);
  await author.write(opened.path, ">>1 It was Jo");
  await site.sql("UPDATE posts SET poster_id = 'abc234' WHERE poster_id = ''");
  const [{ url }] = (await author.read(opened)).files;
  return { ...opened, url, name: url.split("/").pop(), poster: "abc234", stamp: 1 };
}

const readersRoutes = async () =>
  (await routes()).filter(({ method, who }) => method === "GET" && /reader|poster/.test(who));
const whole = ({ status, headers, text }) => [status, { ...headers, date: "" }, text];

test("a pruned thread stays at its address, in the archive's list, in search and in the API", async () => {
  const board = await site.board("--max-threads", 1);
  const old = await withPicture(member, board);
  const keep = { act: "keep_for_good" };
  const kept = await follow(await submit(admin, `/mod/thread?post=${old.ref}`, "/mod/post", keep));
  assert.equal(receiptOn(kept), `Kept for good ${old.ref}.`);
  await undo(kept);
  await member.write(`/${board}/`, "newer");
  await site.settled();

  const page = (await member.fresh(old.path)).expect(200);
  assert.match(page.text, /in the archive.*erased after \d{4}-/);
  assert.doesNotMatch(page.text, /<textarea|class="reply" href/);
  assert.equal(
    (await member.post(old.path, { text: "Late" })).expect(404, /archive/).typed,
    "Late",
  );
  for (const path of [old.url, `${old.path}/top`, `${old.path}/by/abc234`])
    (await site.visitor.get(path)).expect(200);
  const lists = async (path) => (await site.visitor.fresh(path)).text.includes(`"${old.path}`);
  assert.ok(await lists(`/${board}/archive`));
  assert.ok(await lists(`/search?q=salaries&board=${board}`));
  for (const path of [`/${board}/`, `/${board}/catalog`, "/all", "/"])
    assert.ok(!(await lists(path)), path);

  const { error } = (await site.visitor.fresh(old.api)).expect(404).json;
  assert.deepEqual([error.code, error.url], ["thread_gone", old.path]);
  assert.equal((await site.visitor.get(error.archive)).json.posts.length, 2);
  await member.post("/account/posts", { act: "delete", post: `${board}/1/2` });
  await eventually(async () => !(await site.visitor.get(old.path)).text.includes("It was Jo"));
});

test("restoring a thread on a full board names the thread that would be lost", async () => {
  const board = await site.board("--max-threads", 1, "--archive-days", 0);
  const { ref } = await member.write(`/${board}/`, "first");
  const deleted = await submit(admin, `/mod/post?post=${ref}`, "/mod/post", { act: "delete" });
  const newer = await member.write(`/${board}/`, { title: "Newer", text: "second" });
  const asked = await admin.post("/mod/undo", formOn(await follow(deleted), "/mod/undo"));
  assert.ok(await member.read(newer));
  const done = await agree(asked, "/mod/undo", /erases for good its oldest thread: \S+2 \(Newer\)/);
  assert.equal(receiptOn(done), `Restored ${ref}.`);
  assert.equal(await member.read(newer), undefined);
});

test("a moved thread's old addresses lead its readers on, and are the ordinary 404 to others", async () => {
  const [from, to] = [await site.board(), await site.board("--members")];
  const old = await withPicture(member, from);
  await member.post("/account/watch", { thread: old.path });
  (await site.visitor.get(old.path)).expect(200);
  const asked = await submit(admin, `/mod/move?post=${old.ref}`, "/mod/move", { board: to });
  assert.match(receiptOn(await agree(asked, "/mod/move", /cannot be undone/)), /is now \/\w+\/1,/);
  await eventually(async () => (await site.visitor.get(old.path)).status === 404);

  for (const route of await readersRoutes()) {
    if (!/{thread}|{name}/.test(route.path) || /archive|look/.test(route.path)) continue;
    const [path, never] = [old, { ...old, thread: 99, name: "none.png" }].map(route.fill);
    const reply = await member.get(path);
    if (route.work !== "cached" && route.path.includes("{thread}")) reply.expect(200);
    else if (!path.endsWith(".atom"))
      assert.equal(reply.location, route.fill({ ...old, board: to }));
    if (route.who === "reader")
      assert.deepEqual(
        whole(await site.visitor.get(path)),
        whole(await site.visitor.get(never)),
        path,
      );
  }
  (await member.get(old.url.replace(from, to))).expect(200);
  assert.doesNotMatch((await site.visitor.get(`/${from}/log`)).text, new RegExp(`/${to}/`));

  assert.equal((await member.write(old.path, "from a stale page")).ref, `${to}/1/3`);
  await member.post("/account/posts", { act: "delete", post: `${from}/1/3` });
  assert.equal((await member.fresh(`/api/v1/boards/${to}/threads/1`)).json.post_count, 2);
  assert.match((await member.get("/account/new")).text, new RegExp(`"thread" value="/${to}/1"`));
  await member.post("/account/watch", { thread: old.path, stop: 1 });
  assert.equal(member.cookies.get("watched"), "-");

  const takedown = (client, post) => client.post("/takedown", { post, pick: 1, note: "I AM JO" });
  assert.match((await takedown(member, old.path)).expect(200).text, /It was Jo/);
  (await takedown(site.visitor, `${site.url}${old.path}#p2`)).expect(303);
  assert.match((await admin.get("/mod")).text, /It was Jo.*I AM JO/s);
});

test("a move between equals is undone from its receipt, and each address still leads there", async () => {
  const [from, to] = [await site.board(), await site.board()];
  const old = await withPicture(member, from);
  const moved = await submit(admin, `/mod/move?post=${old.ref}`, "/mod/move", { board: to });
  await undo(await follow(moved));
  for (const path of [old.path, `/${to}/1`])
    await eventually(async () => (await site.visitor.get(path)).location === `/${from}/2`);
  (await site.visitor.get(old.url)).expect(200);
  assert.equal(await site.command("thread", "move", old.path, to), `/${to}/2`);

  const asked = await submit(
    admin,
    `/admin/name?board=${from}`,
    "/admin/name",
    { act: "remove" },
    "remove",
  );
  assert.equal(
    receiptOn(await agree(asked, "/admin/name", /for good/)),
    `Removed “Title of ${from}”.`,
  );
  await eventually(async () => (await site.visitor.get(`/${from}/`)).status === 404);
  assert.equal((await site.visitor.get(old.path)).location, `/${to}/2`);
  assert.equal((await site.visitor.get(old.url)).location, old.url.replace(from, to));
  (await admin.get("/admin/history")).expect(200);
});

test("a renamed board's old addresses lead its readers on, and tell outsiders nothing", async () => {
  const colleague = await site.colleague("ann@acme.example");
  const board = await site.board("--domain", "acme.example");
  const old = await withPicture(colleague, board);
  const typed = { act: "rename", name: " Acme " };
  const renamed = await follow(
    await submit(admin, `/admin/name?board=${board}`, "/admin/name", typed),
  );
  await eventually(async () => (await colleague.get(`/${board}/`)).location === "/acme/");

  for (const route of (await readersRoutes()).filter(({ who }) => who === "reader")) {
    const [path, now, never] = [board, "acme", "x".repeat(board.length)].map((name) =>
      route.fill({ ...old, board: name }),
    );
    const reply = await colleague.get(path);
    if (reply.status !== 200) assert.equal(reply.location, now);
    for (const outsider of [site.visitor, member]) {
      const [status, headers, text] = whole(await outsider.get(path));
      const missing = whole(await outsider.get(never));
      assert.deepEqual([status, headers, text.replaceAll(path, never)], missing, path);
    }
  }
  (await colleague.get(old.url.replace(board, "acme"))).expect(200);
  assert.match((await colleague.get("/acme/1")).text, /class="text".*href="\/acme\/1#p1"/s);
  assert.equal((await colleague.write(old.path, "from a stale page")).ref, "acme/1/3");
  await undo(renamed);
  await eventually(async () => (await colleague.get(old.url)).status === 200);
});
