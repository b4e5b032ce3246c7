// The check before posting, and the text that nobody may post.
import assert from "node:assert/strict";
import { test } from "node:test";

import { formOn, submit } from "../support/forms.js";
import { PASSWORD, sample, useSite } from "../support/site.js";

let anna, admin, board;
const site = useSite({}, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  [anna, admin, board] = await Promise.all([
    site.colleague("anna.berg@acme.example"),
    site.staff("admin"),
    site.board(),
  ]);
});

test("a form lists all that was found, and only “Post anyway” passes it", async () => {
  const { path } = await admin.write(`/${board}/`, "Who said it?");
  const warned = await submit(anna, path, path, { text: "Berg here. Ask Anna, just Anna" });
  assert.deepEqual(warned.expect(409).error.match(/“.*?”/g), ["“Berg”", "“Anna”"]);
  const fields = formOn(warned, path);
  (await anna.post(path, fields)).expect(409, /“Berg”/);

  const anyway = warned.find(/name="anyway" value="(\w+)"/);
  const more = { ...fields, anyway, text: "Anna, at anna.berg@acme.example" };
  (await anna.post(path, more)).expect(409, /“anna.berg@acme.example”/);
  assert.equal((await anna.post(path, { ...fields, anyway })).expect(303).location, `${path}#p2`);
});

test("a program gets the findings only if it asks, and passes them in the same way", async () => {
  const { api } = await admin.write(`/${board}/`, "And by the API?");
  const post = (fields) => anna.postJson(`${api}/posts`, { text: "Berg here", ...fields });
  const { error } = (await post({ check_name: true })).expect(409).json;
  assert.deepEqual(error.findings, [{ code: "own_name", message: error.message }]);
  (await post({ check_name: true, anyway: "1" })).expect(409);
  assert.equal((await post({ check_name: true, anyway: error.anyway })).expect(201).json.post, 2);
  assert.equal((await post({ text: "Anna here" })).expect(201).json.post, 3);
});

const HEADER = "From: Bo Li <bo@acme.example>\nTo: Cy Moe; Di Ng\n";
const LINK = "https://news.example/a?p=2&k=9f8e7d6c5b4a39281706f5e4";

test("a mail's header and a link's code are shown, and each can be removed by itself", async () => {
  const thread = await admin.write(`/${board}/`, "Who has the mail?");
  const { path } = thread;
  const warned = (
    await submit(anna, path, path, { text: `${HEADER}Subject: Cuts\n${LINK}` })
  ).expect(409);
  for (const part of [HEADER, `\n${LINK}\n`]) assert.ok(warned.error.includes(part), warned.error);
  assert.ok(warned.error.endsWith("\nhttps://news.example/a?p=2"));
  assert.deepEqual(warned.findAll(/name="remove" value="(\w+)"/g), ["mail_header", "link_code"]);

  const half = (await anna.post(path, { ...formOn(warned, path), remove: "mail_header" })).expect(
    409,
  );
  assert.equal(half.typed, `Subject: Cuts\n${LINK}`);
  const last = { ...formOn(half, path), remove: "link_code" };
  for (const post of [await anna.write(path, last), await anna.write(path, last)])
    assert.equal(post.post, 2);
  assert.match(
    (await anna.read({ ...thread, post: 2 })).html,
    /^Subject: Cuts<br><a .*>https:\/\/news\.example\/a\?p=2<\/a>$/,
  );
});

test("an edit, a title and a description are checked and mended as a text is", async () => {
  const own = await anna.write(`/${board}/`, "Soon");
  const edit = { post: own.ref, title: LINK, text: `${HEADER}Cuts`, check_name: true };
  const { findings } = (await anna.postJson("/api/v1/posts/edit", edit)).expect(409).json.error;
  assert.deepEqual(
    findings.map(({ code }) => code),
    ["mail_header", "link_code"],
  );
  (
    await anna.postJson("/api/v1/posts/edit", { ...edit, remove: ["mail_header", "link_code"] })
  ).expect(200);
  const { title, posts } = (await anna.fresh(own.api)).json;
  assert.deepEqual([title, posts[0].html], ["https://news.example/a?p=2", "Cuts"]);
  const described = { file: sample("grey.png"), description1: "The desk of Berg", check_name: 1 };
  (await anna.post(own.path, described)).expect(409, /“Berg”/);
});

test("a link that is personal as a whole is pointed out, with nothing to remove", async () => {
  const text = "https://www.reddit.com/r/layoffs/s/a1B2c3";
  const warned = await submit(anna, `/${board}/`, `/${board}/`, { text });
  assert.doesNotMatch(warned.expect(409, /made for one person/).text, /name="remove"/);
});

test("a table past the limit is refused with its text", async () => {
  const text = `${"1\t".repeat(50)}1\n1\t2`;
  assert.equal((await anna.post(`/${board}/`, { text })).expect(413, /50 columns/).typed, text);
});

test("a recovery code is refused wherever others would read it, real or not", async () => {
  const own = await anna.write(`/${board}/`, "Mine");
  const threads = `/api/v1/boards/${board}/threads`;
  for (const code of [anna.recoveryCode, "K3MQ 7XTD 9FHW 2BCN 5RVZ 8GJP"]) {
    const text = `Is this right? ${code}`;
    for (const [client, path, fields] of [
      [anna, `/${board}/`, { text }],
      [anna, `/${board}/`, { title: code, text: "Hi" }],
      [anna, `/${board}/`, { text: "Hi", poll: `No\n${code}` }],
      [anna, `/${board}/`, { poll_number: code }],
      [anna, own.path, { text, delay: "day", anyway: "1" }],
      [anna, "/account/post", { post: own.ref, act: "edit", text }],
      [anna, "/report", { post: own.ref, reason: "other", note: text }],
      [site.client(), "/takedown", { post: own.ref, note: text }],
      [anna, threads, { text: `\`${code}\`` }],
      [anna, `${own.api}/posts`, { text: code.replace(/[- ]/g, "$&\u200B") }],
      [anna, "/api/v1/posts/edit", { post: own.ref, title: code }],
      [anna, "/api/v1/reports", { post: own.ref, reason: "other", note: text }],
      [admin, "/mod/post", { post: own.ref, act: "retitle", title: code }],
      [admin, "/mod/post", { post: own.ref, act: "warn", reason: text }],
      [admin, "/admin/notice", { act: "set", text, hours: 1 }],
    ])
      (await client.post(path, fields)).expect(400, /looks like a recovery code/);
    assert.equal((await anna.post(own.path, { text })).typed, text);
    assert.ok(!(await site.dump()).includes(code));
  }
  (await site.client().post("/recover", { code: anna.recoveryCode, password: PASSWORD })).expect(
    200,
  );
});
