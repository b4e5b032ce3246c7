import assert from "node:assert/strict";
import fs from "node:fs";
import net from "node:net";
import { test } from "node:test";

import { BOUNDARY, multipart } from "../support/client.js";
import { random } from "../support/random.js";
import { routes } from "../support/routes.js";
import { POOLS, sample, useSite } from "../support/site.js";

let member, thread, board;
const site = useSite({}, async () => {
  [member, board] = await Promise.all([site.member(), site.board()]);
  thread = await member.write(`/${board}/`, "opening");
});

const FORM = "application/x-www-form-urlencoded";
const MULTIPART = `multipart/form-data; boundary=${BOUNDARY}`;
const send = (type, body, path = thread.path, client = member) =>
  client.request("POST", path, { body, headers: { "content-type": type } });

test("text is limited to 10,000 characters, with CRLF counted once", async () => {
  await member.write(thread.path, "😀".repeat(10000));
  await member.write(thread.path, "я\r\n".repeat(5000));
  const text = `\n  <b>&amp;</textarea>\n\n${"я".repeat(10000)}`;
  assert.equal(
    (await member.post(thread.path, { text })).expect(400, /10,024 characters.*limit is 10,000/)
      .typed,
    text,
  );
  const huge = "я".repeat(300000);
  assert.equal(
    (await member.post(thread.path, { text: huge })).expect(400, /limit is 10,000/).typed,
    huge,
  );
});

test("a title is limited to 120 characters, quotes to 50 and files to 4", async () => {
  await member.write(`/${board}/`, {
    title: "я".repeat(120),
    text: ">>1#1 ".repeat(50),
    file: Array(4).fill(sample("one-pixel.png")),
  });
  const title = `"${"я".repeat(120)}`;
  const long = (
    await member.post(`/${board}/`, { title, text: "kept", badge: "1", delay: "hour" })
  ).expect(400, /Title.*limit is 120/);
  assert.deepEqual([long.typed, long.find(/name="title" value="(.*?)"/)], ["kept", title]);
  assert.match(long.text, /value="hour" selected.*name="badge" value="1" checked/s);
  assert.equal(
    (await member.post(thread.path, { text: ">>1 ".repeat(51) })).expect(400, /50 quotes/).typed,
    ">>1 ".repeat(51),
  );
  const files = await member.post(thread.path, {
    file: Array(5).fill(sample("one-pixel.png")),
    text: "after the files",
  });
  assert.equal(files.expect(400, /4 files/).typed, "after the files");
});

test("a body past its limit is refused by name", async () => {
  (await member.post(thread.path, { text: "x".repeat(3 << 20) })).expect(413, /2 MB/);
  (await member.post(thread.path, { text: Buffer.alloc(3 << 20, "x") })).expect(413, /2 MB/);
  (await send(FORM, "a=1&".repeat(2000))).expect(413, /1,100 fields/);
  const file = { name: "", bytes: Buffer.alloc(0) };
  (await member.post(thread.path, { file, a: Array(4001).fill(1) })).expect(413, /4,000 fields/);
  (await member.post(thread.path, { file, a: Array(11).fill("x".repeat(1 << 20)) })).expect(413);
  (await send("application/json", "[".repeat(100000), "/api/v1/session")).expect(
    400,
    /JSON object/,
  );
});

test("a file input that was left alone is no file", async () => {
  const written = await member.write(thread.path, {
    text: "no file",
    file: { name: "", bytes: Buffer.alloc(0) },
  });
  assert.deepEqual((await member.read(written)).files, []);
});

test("broken UTF-8 and NUL are refused, and the rest of the text comes back", async () => {
  for (const bad of ["%FF", "%00", "%C0%80", "%ED%A0%80", "%F0%9F%98"]) {
    assert.match(
      (await send(FORM, `text=before${bad}after`)).expect(400, /UTF-8/).typed,
      /^before\uFFFD+after$/,
    );
  }
  (await member.post(thread.path, { text: Buffer.from("a\0b") })).expect(400, /NUL/);
  (await member.postJson(`${thread.api}/posts`, { text: "a\0b" })).expect(400, /NUL/);
  (await site.visitor.get("/search?q=%FF")).expect(400, /UTF-8/);
});

test("a cut-off body posts nothing", async () => {
  const before = await site.sql("SELECT count(*) FROM posts");
  const whole = multipart({ text: "cut off", file: sample("grey.png") });
  for (const cut of [20, 90, whole.length - 400, whole.length - 30, whole.length - 10])
    (await send(MULTIPART, whole.subarray(0, cut))).expect(400);
  (await send(FORM, "text=cut%D0%B")).expect(400);
  const socket = net.connect(site.port, "127.0.0.1");
  socket.end(
    `POST ${thread.path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${member.token}\r\nContent-Type: ${FORM}\r\nContent-Length: 99\r\n\r\ntext=cut`,
  );
  assert.doesNotMatch((await socket.toArray()).join(""), /^HTTP\/1.1 [235]/);
  assert.equal(await site.sql("SELECT count(*) FROM posts"), before);
});

test("a form may end right at its closing boundary, or go on after it", async () => {
  const fields = { text: "ends", file: sample("grey.png") };
  for (const whole of [multipart(fields), multipart({ file: fields.file, text: "ends too" })])
    for (const body of [whole.subarray(0, -2), Buffer.concat([whole, Buffer.alloc(999, "x")])])
      (await send(MULTIPART, body)).expect(303);
});

test("a chunked form is read like any other", async () => {
  const body = multipart({ text: "chunked", file: sample("grey.png") });
  const reply = await member.request("POST", thread.path, {
    body,
    headers: { "content-type": MULTIPART, "transfer-encoding": "chunked" },
  });
  reply.expect(303);
});

test("a cross-site form is refused", async () => {
  const browser = site.client();
  browser.cookies.set("session", member.token);
  for (const headers of [
    { origin: "https://evil.example" },
    { origin: "null" },
    { origin: `${site.url}.evil.example` },
    { "sec-fetch-site": "cross-site" },
    { "sec-fetch-site": "same-site", origin: site.url },
  ]) {
    for (const path of [thread.path, "/login", "/logout", "/account/delete", "/api/v1/reports"]) {
      (await browser.post(path, { text: "forged" }, headers)).expect(403, /another site/);
    }
  }
  (await browser.post(thread.path, { text: "ours" }, { origin: site.url })).expect(303);
  (
    await browser.post(thread.path, { text: "ours too" }, { "sec-fetch-site": "same-origin" })
  ).expect(303);
});

test("a visitor's post is refused with its text", async () => {
  assert.equal(
    (await site.visitor.post(thread.path, { text: "mine", file: sample("grey.png") })).expect(
      401,
      /sign in/,
    ).typed,
    "mine",
  );
});

test("what users type stays text", async () => {
  const mark = `"'><img src=x onerror=1>{{TITLE}}[[nav.all]]`;
  const written = await member.write(`/${board}/`, { title: mark, text: mark, poll: `${mark}\nb` });
  await site.settled();
  const replies = await Promise.all(
    [
      written.path,
      `/${board}/`,
      `/${board}/catalog`,
      "/",
      "/account/posts",
      `/search?q=${encodeURIComponent(mark)}`,
      `/invite?code=${encodeURIComponent(mark)}`,
    ].map((path) => member.fresh(path)),
  );
  replies.push(
    await member.post(thread.path, {
      file: { name: "<img src=x onerror=1>.jpg", bytes: Buffer.from("no picture") },
    }),
  );
  for (const reply of replies) {
    assert.ok(reply.text.includes("&lt;img src=x"));
    assert.ok(!reply.text.includes("<img src=x"));
    assert.match(reply.headers["content-security-policy"], /^default-src 'none'/);
    assert.equal(reply.headers["referrer-policy"], "same-origin");
  }
});

test("a field that its form lacks changes nothing on the returned page, and no password comes back", async () => {
  const fields = { login: "nobody", password: "NOT-SHOWN" };
  const plain = (await site.visitor.post("/login", fields)).expect(401);
  assert.equal(plain.find(/name="login" value="(.*?)"/), "nobody");
  assert.doesNotMatch(plain.text, /NOT-SHOWN/);
  const names = [
    "",
    "я",
    "ERROR",
    "NOTICE",
    "OFFICE",
    "SITE",
    "HERE",
    "BI_SPACE",
    "typed_login",
    "{{SITE}}",
    ...Array.from({ length: 1000 }, (_, i) => `made_up_${i}`),
  ];
  assert.equal(
    (
      await site.visitor.post("/login", {
        ...fields,
        ...Object.fromEntries(names.map((name) => [name, "1"])),
      })
    ).steadyText,
    plain.steadyText,
  );
});

test("no route answers random forms with a 500 or a dead worker", async () => {
  const admin = await site.staff("admin");
  const workers = POOLS.flatMap((pool) => site.workers(pool));
  const next = random(7);
  const names = [
    "act",
    "appeal",
    "back",
    "board",
    "code",
    "count",
    "days",
    "delay",
    "domain",
    "email",
    "file",
    "id",
    "invite",
    "label",
    "login",
    "name",
    "networks",
    "note",
    "option",
    "page",
    "pass",
    "pattern",
    "poll",
    "poll_number",
    "number",
    "group",
    "post",
    "q",
    "reason",
    "role",
    "search",
    "text",
    "title",
    "uses",
    "access",
    "max_threads",
    "company",
    "thread",
  ];
  const values = [
    "",
    " ",
    "0",
    "1",
    "-1",
    "2147483648",
    "9".repeat(30),
    board,
    thread.ref,
    `${board}/99/1`,
    "a@b.example",
    "'; --",
    "\\",
    "{a}",
    "%",
    "я".repeat(300),
    "\u202e",
    "a\nb",
    "keep",
    "black_out",
    "warn",
    "pin",
    "choose",
    "lift",
    "remove",
    "revoke",
    "change_company",
    "add_domain",
    "withdraw",
    "unlink",
    "approve",
    "spam",
    "!!:*&|",
    "10.0.0.1/33",
  ];
  const body = multipart({
    text: "some text",
    file: { name: "a.png", bytes: Buffer.from("bytes") },
  });
  for (const route of (await routes()).filter(({ path }) => !/logout|session$|site$/.test(path))) {
    const path = route.fill({ board, thread: 1, post: 1, poster: "abc234", name: "a.jpg" });
    for (let round = 0; round < 12; round++) {
      const fields = Object.fromEntries(
        names.filter(() => next(3) > 0).map((name) => [name, values[next(values.length)]]),
      );
      const mangled = Buffer.from(body);
      for (let i = 0; i < 3; i++) mangled[next(mangled.length)] = next(256);
      const query = new URLSearchParams(
        Object.entries(fields).filter(([, value]) => value.length < 100),
      );
      const reply = await (route.method === "GET"
        ? admin.get(`${path}?${query}`)
        : round < 9
          ? admin.post(path, fields)
          : send(MULTIPART, mangled, path, admin));
      assert.ok(
        reply.status < 500,
        `${reply.status} for ${route.method} ${path} ${JSON.stringify(fields)}: ${fs.readFileSync(site.file("log/pages.log"))}`,
      );
    }
  }
  assert.deepEqual(
    POOLS.flatMap((pool) => site.workers(pool)),
    workers,
  );
});

test("a search of many dashes is refused, and a board named api returns its forms", async () => {
  (await site.visitor.get(`/search?q=${"-".repeat(40)}word`)).expect(400, /at least one word/);
  (await site.visitor.get(`/search?q=salary+or+bonus+${"-".repeat(25)}intern`)).expect(200);
  await site.command("board", "add", "api", "--title", "APIs");
  assert.equal((await member.post("/api/7", { text: "kept" })).expect(404).typed, "kept");
});
