// Each act of staff says what it did, can be undone or asks first, and is what Enter would press.
import assert from "node:assert/strict";
import { test } from "node:test";

import { fieldsOf, formOn, formsTo } from "../support/forms.js";
import { eventually, PASSWORD, sample, useSite } from "../support/site.js";
import { matchesIn, templates } from "../support/sources.js";

let admin, author;
const site = useSite({}, async () => {
  [admin, author] = await Promise.all([site.staff("admin"), site.member()]);
});

const open = async (fields = "opening") => author.write(`/${await site.board()}/`, fields);
const follow = (reply) => (reply.status === 303 ? admin.get(reply.location) : reply);
const receiptOn = (page) => page.find(/class="notice receipt" role="status"><span>(.*?)</);

// Sends the form that has `marker` as Enter does, by its first button, unless `typed` has an act.
async function press(page, action, marker, typed = {}) {
  const shown = typeof page === "string" ? await admin.get(page) : page;
  const html = formsTo(shown, action).find((form) => form.includes(marker));
  const [, name, value] = html.match(/<button[^>]*?(?: name="(.*?)" value="(.*?)")?>/);
  const fields = { ...fieldsOf(html), ...(name && { [name]: value }), ...typed };
  return follow(await admin.post(action, fields));
}
const onPost = ({ ref }, marker, typed) =>
  press(`/mod/post?post=${ref}`, "/mod/post", marker, typed);
const undo = (page) => press(page, page.find(/role="status">.*?action="(.*?)"/), "");
function agree(page, question) {
  assert.match(page.find(/Are you sure\?<\/h1><p>(.*?)</) ?? page.error, question);
  return press(page, page.find(/warn narrow" method="post" action="(.*?)"/), "Are you sure?");
}

test("Enter in the ban form bans, the queue shows it, and a second ban changes nothing", async () => {
  const written = await (await site.member()).write((await open()).path, "rude");
  await author.post("/report", { post: written.ref, reason: "abuse" });
  const more = await press("/mod", "/mod/post", written.ref, { act: "choose" });
  const terms = { reason: "Rude", days: "7" };
  const queue = await press(more, "/mod/post", 'name="days"', terms);
  assert.equal(receiptOn(queue), `Banned the author of ${written.ref} from the board for 7 days.`);
  assert.match(queue.text, /class="card case".*author banned from the board until/s);
  assert.match(receiptOn(await onPost(written, 'name="days"', terms)), /already banned/);
  assert.equal(await site.sql("SELECT count(*) FROM sanctions"), "1");
  assert.match(receiptOn(await undo(queue)), /^Lifted the ban/);
  assert.equal(await site.sql("SELECT count(*) FROM sanctions"), "0");

  for (const act of ["keep", "delete"]) {
    const decided = await press("/mod", "/mod/post", written.ref, { act });
    assert.doesNotMatch(decided.text, /class="card case"/);
    assert.match((await undo(decided)).text, /class="card case".*Abuse/is);
  }
  const { location } = await admin.post("/mod/post", { act: "keep", post: written.ref, once: "1" });
  assert.equal(receiptOn(await (await site.staff("moderator")).get(location)), undefined);
});

test("no staff form with a field to type in has another act before its main one", () => {
  const staff = templates().filter(([file]) => file.includes("/staff/"));
  const firstActs = matchesIn(staff, /(<form [^>]*method="post".*?<\/form>)/gs)
    .filter(([html]) => /<input name=|ban_fields/.test(html))
    .map(([html]) => [...html.matchAll(/name="act" value="(\w+)"/g)].map(([, act]) => act))
    .filter((acts) => acts.length > 1)
    .map(([first]) => first);
  assert.deepEqual(firstActs.sort(), ["add", "ban", "show"]);
});

test("what cannot be undone asks first on a page, and is done at once for a program", async () => {
  const opened = await open({ text: "doomed", file: sample("grey.png") });
  await admin.post("/mod/post", { act: "delete_file", post: opened.ref });
  await author.post("/report", { post: opened.ref, reason: "spam" });
  const logged = () => site.sql("SELECT count(*) FROM moderation_log");
  for (const [act, question, receipt] of [
    ["purge_file", /erases the file/, /^Purged a file/],
    ["keep_and_mute", /30 days/, /^Kept, and muted/],
    ["purge", /for good, with a whole thread/, /^Purged/],
  ]) {
    const before = await logged();
    const asked = await onPost(opened, `value="${act}"`, { act });
    assert.equal(await logged(), before);
    assert.match(receiptOn(await agree(asked, question)), receipt);
  }
  const reply = await admin.post("/mod/post", { act: "purge", post: (await open()).ref });
  assert.equal(reply.location, "/mod?done=acted");
});

test("a new title is found by search, and a duplicate leads to its original", async () => {
  const opened = await open({ title: 'Old "name"', text: "first" });
  const original = await author.write(`/${opened.board}/`, "second");
  const found = async (word) =>
    (await author.get(`/api/v1/search?q=${word}&board=${opened.board}`)).text.includes(
      `"${opened.board}"`,
    );
  const retitled = await onPost(opened, 'name="title"', { title: " Salaries  2027 " });
  assert.equal((await author.fresh(opened.api)).json.title, "Salaries 2027");
  assert.deepEqual([await found("salaries"), await found("name")], [true, false]);
  await undo(retitled);
  assert.equal((await author.fresh(opened.api)).json.title, 'Old "name"');

  const refused = await onPost(opened, 'name="original"', { original: "nowhere/1" });
  assert.match(refused.expect(400, /no other thread/).text, /value="nowhere\/1"/);
  await onPost(opened, 'name="original"', { original: site.url + original.path });
  await eventually(async () =>
    (await site.visitor.get(opened.path)).text.includes(`duplicate of <a href="${original.path}"`),
  );
  const { duplicate_of } = (await author.fresh(opened.api)).json;
  assert.deepEqual(duplicate_of, { board: opened.board, thread: 2 });
});

test("a deletion's reason reaches its author alone, and a block is lifted from the list", async () => {
  const opened = await open({ text: "advert", file: sample("cmyk.jpg") });
  await onPost(opened, 'value="block_file"', { act: "block_file" });
  const page = await onPost(opened, "Delete with this reason", { reason: "NO <ADS>" });
  assert.match((await author.get("/account/posts")).text, /Their reason: <bdi>NO &lt;ADS/);
  for (const other of [page, await admin.get(`/${opened.board}/log`)])
    assert.doesNotMatch(other.text, /ADS/);
  await agree(await press("/mod/blocks", "/mod/blocks", opened.ref), /post this file again/);
  await open({ file: sample("cmyk.jpg") });
});

test("an appellant is led to the answer when they sign in", async () => {
  const banned = await site.member();
  const { ref } = await banned.write((await open()).path, "rude");
  await site.command("ban", ref, "--reason", "Rude");
  const browser = site.client();
  const signIn = () => browser.post("/login", { login: banned.login, password: PASSWORD });
  await browser.post("/appeal", { ...formOn(await signIn(), "/appeal"), appeal: "A QUOTE" });
  const asked = await press("/mod/bans", "/mod/bans", "A QUOTE", {
    answer: "So it was.\r\nSorry.",
  });
  assert.equal(receiptOn(await agree(asked, /ends now/)), "Lifted the ban.");
  assert.equal((await signIn()).location, "/account");
  assert.match((await browser.get("/account")).text, /was granted.*So it was\.\nSorry\./s);
  assert.notEqual((await signIn()).location, "/account");
});

test("a filter's and a board's changes can be undone, and lasting ones ask first", async () => {
  const board = await site.board("--members");
  const typed = { pattern: "C++", verdict: "hold", board };
  const filters = () => site.sql("SELECT pattern, action, board_id FROM filters");
  const added = await press("/admin/filters", "/admin/filters", 'name="pattern"', typed);
  const stored = await filters();
  const emptied = await undo(added);
  assert.equal(await filters(), "");
  assert.doesNotMatch(emptied.text, /mod\/undo/);
  await press("/admin/filters", "/admin/filters", 'name="pattern"', typed);
  await undo(await press("/admin/filters", "/admin/filters", 'value="remove"'));
  assert.equal(await filters(), stored);

  await author.post(`/${board}/`, { text: "C++ is held" });
  const rejecting = await press("/mod", "/mod/held", "Reject", { act: "reject" });
  assert.match(receiptOn(await agree(rejecting, /never be published/)), /^Rejected/);

  const stopped = await press("/mod/boards", "/mod/boards", `"${board}"`, { read_only: "1" });
  assert.equal(receiptOn(stopped), `“Title of ${board}” is now read-only.`);
  await undo(stopped);
  for (const text of ["one", "two", "three"]) await author.write(`/${board}/`, text);
  const save = (fields) => press(`/admin/board?board=${board}`, "/admin/board", "", fields);
  await undo(await save({ title: "Renamed", max_threads: "3" }));
  assert.match((await admin.get(`/admin/board?board=${board}`)).text, /value="Title of/);
  const asked = await save({ access: "public", max_threads: "1", archive_days: "0" });
  (await site.visitor.fresh(`/${board}/`)).expect(404);
  await agree(asked, /^Anyone on the internet.*2 oldest threads/);
  await eventually(async () => (await site.visitor.fresh(`/${board}/3`)).status === 200);

  await admin.post("/admin/seats", { label: "Nights" });
  const unseating = await press("/admin/seats", "/admin/seats", "Nights");
  assert.equal(receiptOn(await agree(unseating, /“Nights”/)), "Removed the seat “Nights”.");
  (await follow(await admin.get("/admin"))).expect(200);
});

test("someone with no account goes from “report” to a takedown, or pastes a thread and picks", async () => {
  const opened = await open();
  const naming = await author.write(opened.path, "It was Jo");
  const { visitor } = site;
  const signIn = await visitor.get((await visitor.get(`/report?post=${naming.ref}`)).location);
  const form = formOn(await visitor.get(signIn.find(/href="(\/takedown\?.*?)"/)), "/takedown");
  assert.equal(form.post, naming.ref);

  const ask = (post) => visitor.post("/takedown", { ...form, post, note: "I AM JO" });
  const choice = (await ask(`${site.url.slice(7)}${opened.path}/last`)).expect(200);
  assert.deepEqual(choice.findAll(/type="radio" name="post" value="(.*?)"/g), [
    opened.ref,
    naming.ref,
  ]);
  assert.doesNotMatch((await admin.get("/mod")).text, /I AM JO/);
  const picked = { ...formOn(choice, "/takedown"), post: naming.ref };
  (await visitor.post("/takedown", picked)).expect(303);
  assert.match((await admin.get("/mod")).text, /It was Jo.*I AM JO/s);

  const inside = await author.write(`/${await site.board("--members")}/`, "inside");
  await author.write(inside.path, "secret");
  for (const path of [inside.path, `/${inside.board}/9`, "/missing/1"]) {
    assert.equal((await ask(path)).location, "/takedown?done=takedown");
    (await visitor.post("/takedown", { thread: path, part: "1" })).expect(404);
  }
});

test("a takedown takes a picture's address, and both it and a duplicate follow a moved thread", async () => {
  const opened = await open();
  await author.write(opened.path, { text: "A FACE", file: sample("palette-alpha.png") });
  const thumbnail = (await author.fresh(opened.path)).find(/src="(\/_media\/.*?)"/);
  const ask = (post) => site.visitor.post("/takedown", { post, note: "MY FACE", pick: 1 });
  (await ask(`<${site.url}${thumbnail}>`)).expect(303);
  assert.match((await admin.get("/mod")).text, new RegExp(`id="c-${opened.board}-1-2"`));
  (await ask(`/_media/${opened.board}/unknown.png`)).expect(400, /no such post/);

  const lounge = await site.board("--members");
  const inside = await author.write(`/${lounge}/`, { file: sample("palette-alpha.png") });
  for (const address of [(await author.read(inside)).files[0].url, `/_media/${lounge}/unknown.png`])
    assert.equal((await ask(address)).location, "/takedown?done=takedown");
  assert.match((await admin.get("/mod")).text, new RegExp(`id="c-${lounge}-1-1"`));

  const other = await open();
  (await admin.post("/mod/move", { post: opened.ref, board: other.board })).expect(303);
  assert.match((await ask(opened.path)).expect(200).text, /A FACE/);
  await onPost(other, 'name="original"', { original: opened.path });
  assert.equal((await author.fresh(other.api)).json.duplicate_of.thread, 2);
});

test("a held edit, a deleted thread and a company's change are each named for what they are", async () => {
  const opened = await open();
  await admin.post("/admin/filters", { pattern: "casino", board: opened.board });
  await author.postJson("/api/v1/posts/edit", { post: opened.ref, text: "casino" });
  const asked = await press("/mod", "/mod/held", "Reject", { act: "reject" });
  assert.match(receiptOn(await agree(asked, /stays up/)), /^Rejected the edit/);
  const deleted = await onPost(opened, 'value="delete"', { act: "delete" });
  assert.equal(receiptOn(deleted), `Deleted ${opened.ref}, with a whole thread.`);

  const path = "/admin/companies";
  const added = await press(path, path, "add_domain", { domain: "a.example", company: "Acme" });
  await undo(await press(path, path, "change_company", { name: "Typo" }));
  assert.match(await site.command("domain", "list"), /\tAcme$/);
  assert.match(receiptOn(await agree(await undo(added), /Unlist a.example/)), /is unlisted/);
});
