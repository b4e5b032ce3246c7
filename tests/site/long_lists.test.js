// Each list that can grow reaches its end by links, counts truly, and keeps a moderator's place.
import assert from "node:assert/strict";
import { test } from "node:test";

import { fieldsOf, formOn, formsTo } from "../support/forms.js";
import { fillLists } from "../support/long_lists.js";
import { useSite } from "../support/site.js";
import { range } from "../support/threads.js";

const ROWS = 250;
let admin, author, lists;
const site = useSite({}, async () => {
  [admin, author] = await Promise.all([site.staff("admin"), site.browser()]);
  lists = await fillLists(site, author, ROWS);
});

const nextOf = (page) => page.find(/<a href="([^"]*)" rel="next">/);
const currentOf = (page) => page.find(/aria-current="page">(\d+)</);
const headingOf = (page) => page.find(/<h1>(.*?)<\/h1>/);

// What `pattern` finds on each page, from `path` to the list's end.
async function walk(client, path, pattern) {
  const pages = [];
  while (path) {
    const page = (await client.get(path)).expect(200);
    pages.push(page.findAll(pattern));
    path = nextOf(page);
  }
  return pages;
}

// Sends a form, agrees to any question, and returns the page that this leads to.
async function send(client, action, fields) {
  let reply = await client.post(action, fields);
  if (reply.text.includes('name="agreed"'))
    reply = await client.post(action, formOn(reply, action, 'name="agreed"'));
  return reply.status === 303 ? client.get(reply.location.split("#")[0]) : reply;
}

const lastForm = (page, action, marker = "") =>
  fieldsOf(formsTo(page, action).findLast((html) => html.includes(marker)));

test("each list shows every row once, and a page past its end is the last one", async () => {
  for (const [path, pattern] of Object.entries(lists.rows)) {
    const pages = await walk(admin, path, pattern);
    const rows = pages.flat();
    assert.deepEqual([rows.length, new Set(rows).size, pages.length], [ROWS, ROWS, 3], path);
    const past = await admin.get(`${path}${path.includes("?") ? "&" : "?"}page=99`);
    assert.deepEqual(past.expect(200).findAll(pattern), pages.at(-1), path);
  }
});

test("the counts are of whole lists, and lead to them", async () => {
  for (const path of ["/mod", "/mod?page=2", "/mod?list=held&page=3"])
    assert.equal(headingOf(await admin.get(path)), `${ROWS} reported, ${ROWS} held`, path);
  const queue = await admin.get("/mod");
  assert.equal(queue.find(/href="\/mod\?list=held">(.*?)</), `All held posts: ${ROWS}`);
  assert.equal(queue.find(/list=notes">(.*?)</), `All notes: ${ROWS}`);
  assert.equal(queue.find(/ ×(\d+)</), String(ROWS));
  assert.equal(
    (await admin.get("/admin/companies")).find(/\?list=requests">(.*?)</),
    `All domains asked for: ${ROWS}`,
  );
});

test("another board's moderator gets no row, count or page of these", async () => {
  const other = await site.staff("moderator", "--board", await site.board());
  for (const path of ["/mod", "/mod?list=held", "/mod/bans", "/mod/deleted", "/mod/blocks"]) {
    const page = (await other.get(path)).expect(200);
    assert.deepEqual([page.findAll(lists.rows[path]), nextOf(page)], [[], undefined], path);
  }
  assert.equal(headingOf(await other.get("/mod?page=2")), "0 reported, 0 held");
  (await other.get(lists.notes)).expect(404);
});

test("the work feed tells of a held post that comes after a page of them", async () => {
  const shown = await admin.post("/mod/feed", { act: "renew" });
  const feed = shown.find(/(\/mod\/feed\/[\w-]+)/);
  const before = (await site.visitor.get(feed)).expect(200).text;
  await site.sql("UPDATE pending_posts SET due_at = now() WHERE source = 'Held 200'");
  assert.notEqual((await site.visitor.get(feed)).text, before);
});

test("an act on page 3 comes back to page 3, and so does its undoing", async () => {
  for (const [path, action, marker, act] of [
    ["/mod?page=3", "/mod/post", 'name="post"', "keep"],
    ["/mod?list=held&page=3", "/mod/held", 'value="reject"', "reject"],
    ["/mod/bans?page=3", "/mod/bans", "", "lift"],
    ["/mod/deleted?page=3", "/mod/post", "", "restore"],
    ["/mod/blocks?page=3", "/mod/blocks", "", ""],
    ["/admin/invites?page=3", "/admin/invites", 'value="revoke"', "revoke"],
    ["/admin/filters?page=3", "/admin/filters", 'value="remove"', "remove"],
    ["/admin/seats?page=3", "/admin/seats", "Seat ", "remove"],
    ["/admin/companies?list=requests&page=3", "/admin/companies", "asked", "dismiss_domain"],
  ]) {
    const form = lastForm(await admin.get(path), action, marker);
    const after = (await send(admin, action, { ...form, act })).expect(200);
    assert.match(after.text, /class="notice receipt"/, path);
    assert.equal(currentOf(after), "3", path);
    if (formsTo(after, "/mod/undo").length > 0)
      assert.equal(
        currentOf(await send(admin, "/mod/undo", formOn(after, "/mod/undo"))),
        "3",
        path,
      );
  }
});

test("a refused form comes back on the page that its row is on now", async () => {
  const ban = { ...lastForm(await admin.get("/mod/bans?page=2"), "/mod/bans"), act: "lift" };
  const answer = "x".repeat(5000);
  const refusedOn = async () => {
    const page = (await admin.post("/mod/bans", { ...ban, answer })).expect(400);
    assert.equal(formOn(page, "/mod/bans", 'role="alert"').answer, answer);
    return currentOf(page);
  };
  assert.equal(await refusedOn(), "2");
  await site.sql(`UPDATE sanctions SET appeal = 'Sorry' WHERE id = ${ban.id}`);
  assert.equal(await refusedOn(), "1");

  const held = lastForm(await admin.get("/mod?list=held&page=2"), "/mod/held");
  const page = await admin.post("/mod/held", { ...held, act: "ban", reason: "Rude", days: "x" });
  assert.equal(formOn(page.expect(400), "/mod/held", 'role="alert"').reason, "Rude");
  assert.equal(currentOf(page), "2");
});

test("a search for companies lasts through its pages, a refusal and a change", async () => {
  const path = nextOf(await admin.get("/admin/companies?search=firm+1"));
  const form = lastForm(await admin.get(path), "/admin/companies", 'name="networks"');
  for (const [networks, status] of [
    ["no network", 400],
    ["192.0.2.0/24", 200],
  ]) {
    const page = await send(admin, "/admin/companies", {
      ...form,
      networks,
      act: "change_company",
    });
    assert.equal(page.expect(status).find(/name="search"[^>]* value="(.*?)"/), "firm 1");
    assert.equal(currentOf(page), "2");
  }
});

test("an import's plan, and a company with many domains, go on over pages", async () => {
  const domains = range(1, ROWS).map((number) => `branch${number}.example`);
  const file = { name: "list.txt", bytes: Buffer.from(domains.join("\n")) };
  const browser = await site.browser();
  await site.command("role", "set", browser.login, "admin");
  const sent = await browser.send("/admin/import", { file, company: "Wide", preview: 1 });
  const pattern = /<td>(branch.*?)</g;
  assert.deepEqual((await walk(browser, sent.location, pattern)).flat().sort(), domains.sort());
  const last = await browser.get(`${sent.location}&page=3`);
  await browser.post("/admin/import", { ...formOn(last, "/admin/import"), act: "import" });
  const pages = await walk(admin, "/admin/companies?search=wide", pattern);
  assert.deepEqual([pages.length, pages.flat().sort()], [3, domains]);
});

test("the boards go on over pages, and a board's settings lead back to its page", async () => {
  const blank = formOn(await admin.get("/admin/board"), "/admin/board");
  for (const number of range(1, 100)) {
    const fields = { ...blank, once: "", name: `z${number}`, title: "Z", access: "public" };
    (await admin.post("/admin/board", fields)).expect(303);
  }
  const names = (await walk(admin, "/mod/boards", /href="\/mod\/write\?board=(\w+)"/g)).flat();
  assert.equal(String(new Set(names).size), await site.sql("SELECT count(*) FROM boards"));
  const link = (await admin.get("/mod/boards?page=2")).find(/href="(\/admin\/board\?.*?)"/);
  const form = formOn(await admin.get(link), "/admin/board");
  assert.equal(currentOf(await send(admin, "/admin/board", { ...form, title: "Y" })), "2");
});

test("one's own posts end with the last, and deleting that leads to the page before", async () => {
  const writer = await site.browser();
  const { path } = await writer.write(`/${lists.board}/`, "Own 0");
  for (const number of range(1, 99)) await writer.write(path, `Own ${number}`);
  assert.equal(nextOf(await writer.get("/account/posts")), undefined);
  for (const number of [100, 101]) await writer.write(path, `Own ${number}`);
  assert.equal(new Set((await walk(writer, "/account/posts", />Own (\d+)</g)).flat()).size, 102);
  let page = await writer.get("/account/posts?page=2");
  for (const left of [1, 100]) {
    const form = formOn(page, "/account/posts", 'name="post"');
    page = await send(writer, "/account/posts", { ...form, act: "unlink" });
    assert.equal(page.findAll(/>Own (\d+)</g).length, left);
  }
});

test("an account's page and its export have all its invites and warnings", async () => {
  const others = await site.sql("SELECT array_agg(id) FROM accounts");
  const member = await site.browser();
  const { ref } = await member.write(`/${lists.board}/`, "Rude");
  await admin.post("/mod/post", { post: ref, act: "warn", reason: "Mind it" });
  await site.sql(`
    INSERT INTO sanctions (id, kind, site_wide, board_id, reason, created_at, ends_at, nonce, tag)
    SELECT -n, kind, site_wide, board_id, reason, created_at, ends_at, nonce, tag
    FROM sanctions, generate_series(1, 500) n WHERE reason = 'Mind it';
    INSERT INTO invites (id, code_hash, batch, by_member, uses, created_on, expires_on, inviter_id)
    SELECT -n, 'own' || n, '', true, 1, current_date - n, current_date - n, id
    FROM accounts, generate_series(1, 1001) n WHERE id <> ALL ('${others}')`);
  const { invites, sanctions } = (await member.get("/account/export")).json;
  assert.deepEqual([invites.length, sanctions.length], [1001, 501]);
  const days = (await walk(member, "/account", /<li>(\d{4}-\d\d-\d\d)/g)).flat();
  assert.equal(new Set(days).size, 1001);
});

test("the list of all boards says at its end that it has only the latest threads", async () => {
  await site.command("seed", lists.board, "--threads", 160, "--posts", 1);
  await site.settled();
  const notes = await walk(admin, "/all", /(only the latest threads)/g);
  assert.deepEqual([notes.flat().length, notes.at(-1).length], [1, 1]);
});
