import assert from "node:assert/strict";
import fs from "node:fs";
import net from "node:net";
import { test } from "node:test";

import { BIN, ROOT, eventually, run, sample, useSite } from "../support/site.js";
import { matchesIn, templates } from "../support/sources.js";

const site = useSite({ limits: true });
const viewing = (view) => site.client({ headers: { cookie: `view=${view}` } });

test("every template escapes, and only rendered markup is let through", () => {
  const roots = templates().filter(([file]) => /layout\.html$|\.xml$/.test(file));
  for (const [file, text] of roots)
    assert.match(text, /^\{\{%AUTOESCAPE context="(HTML|XML)"\}\}/, file);
  const modified = matchesIn(templates(), /\{\{(\w+:[^}]*)\}\}/g).filter(
    ([marker]) => !/^HTML:none$|:(pre_escape|url_query_escape)$/.test(marker),
  );
  assert.deepEqual(modified, []);
  assert.deepEqual(
    matchesIn(templates(), /(\sstyle=|\son[a-z]+=|<style|<script(?![^>]* src=))/g),
    [],
  );
});

test("every variable and section in a template is set somewhere in the workers", () => {
  const worker = fs.readFileSync(`${BIN}/breakroom-fcgi`);
  const valuesOf = (attribute) =>
    matchesIn(
      templates(),
      new RegExp(` ${attribute}="(\\w{1,20})(?:\\{\\{(?:N|SUFFIX)\\}\\})?"`, "g"),
    ).map(([value]) => value);
  const [fields, choices] = ["name", "value"].map(valuesOf);
  const typed = new Set(
    fields.flatMap((field) => [
      `typed_${field}`,
      ...choices.map((choice) => `typed_${field}_${choice}`),
    ]),
  );
  const times = new Set(
    matchesIn(templates(), /datetime="\{\{(\w+)/g).map(([name]) => `${name}_TEXT`),
  );
  const tabs = fs.readdirSync(`${ROOT}/templates/staff`).map((file) => `AT_${file.split(".")[0]}`);
  const used = matchesIn(templates(), /\{\{#?(?!BI_)(\w+)[:}]/g);
  assert.ok(used.length > 300);
  assert.deepEqual(
    used.filter(
      ([name]) =>
        !(name.startsWith("typed_")
          ? typed.has(name)
          : worker.includes(`${name}\0`) || times.has(name) || tabs.includes(name)),
    ),
    [],
  );
});

test("the site's own pages have their texts in each language, with every value filled in", async () => {
  for (const [view, letter] of [
    ["en", /[a-z]/g],
    ["ru", /[а-я]/g],
  ]) {
    for (const name of ["about", "faq", "rules", "terms", "privacy", "contacts"]) {
      const text = (await viewing(view).get(`/${name}`))
        .expect(200)
        .find(/<main>(.*)<\/main>/s)
        .replace(/<.*?>/g, "");
      assert.ok(text.match(letter).length > 60, `${view} ${name}`);
      assert.doesNotMatch(text, /[{}]/, `${view} ${name}`);
    }
    assert.match(
      (await viewing(view).get("/faq")).text,
      /<code>\*\*(.+?)\*\*<\/code>.*<strong>\1<\/strong>/,
    );
  }
});

test("office mode names no site, loads no picture, and is cached as one page for all who use it", async () => {
  const [member, board] = await Promise.all([site.member(), site.board()]);
  const thread = await member.write(`/${board}/`, { title: "Quitting", file: sample("grey.png") });
  await site.settled();
  const visitor = site.client();
  for (const client of [member, visitor]) (await client.post("/view", { office: 1 })).expect(303);
  for (const path of ["/", "/all", `/${board}/`, `/${board}/catalog`, thread.path]) {
    const page = await visitor.fresh(path);
    assert.doesNotMatch((await member.fresh(path)).text, /<img|<video|breakroom/, path);
    assert.match(page.text, /<title>Notes<\/title><link rel="icon" href="[^"]*notes\.svg"/, path);
    assert.doesNotMatch(page.text, /<img|<video|breakroom/, path);
    assert.equal((await viewing("en.office").get(path)).text, page.text, path);
    (await visitor.get(path, { "if-none-match": page.headers.etag })).expect(304);
    assert.match((await site.visitor.get(path)).text, /<img/, path);
  }
  const kept = fs
    .readdirSync(site.file("nginx/cache"), { recursive: true })
    .map((name) => site.file("nginx/cache", name))
    .filter((file) => fs.statSync(file).isFile());
  assert.ok(
    kept.some((file) =>
      fs.readFileSync(file, "latin1").includes(`KEY:  en.office  ${thread.path}\n`),
    ),
  );
  await member.post("/view", { language: "ru" });
  assert.equal(member.cookies.get("view"), "ru.office");
  await member.post("/view", { office: 0 });
  assert.equal(member.cookies.get("view"), "ru");
});

// `ask(client, isApi)` makes nginx itself answer with `status`.
async function assertErrorPages(status, code, advice, ask) {
  for (const [view, language, words] of [
    ["", "en", advice],
    ["ru", "ru", /^[^a-z]+$/i],
    ["ru.office", "ru", /^[^a-z]+$/i],
    ["xx", "en", advice],
  ]) {
    const page = (await ask(viewing(view), false)).expect(status, words);
    assert.match(
      page.text,
      new RegExp(`<html lang="${language}"${view.endsWith("office") ? ' class="office"' : ""}>`),
    );
    assert.match(page.headers["content-security-policy"], /default-src 'none'/);
    (await site.visitor.get(page.find(/rel="stylesheet" href="(.*?)"/))).expect(200);
  }
  const reply = (await ask(site.visitor, true)).expect(status, advice);
  assert.deepEqual(
    [reply.headers["content-type"], reply.json.error.code],
    ["application/json", code],
  );
}

const announce = (bytes) => (client, isApi) =>
  client.request("POST", isApi ? "/api/v1/boards/b/threads" : "/b/", {
    headers: { "content-length": bytes },
  });

test("nginx's 413 looks like the site, and says what a post takes", () =>
  assertErrorPages(413, "body_too_large", /pictures of up to \d+ MB/, announce(2 ** 30)));

test("nginx's 429 looks like the site, and says to wait", async (t) => {
  // More uploads than one address may have under way. Once one is refused, the rest hold the places.
  const uploads = Array.from({ length: 40 }, () =>
    net.connect(site.port, "127.0.0.1").on("error", () => {}),
  );
  t.after(() => uploads.forEach((socket) => socket.destroy()));
  await new Promise((resolve) => {
    for (const socket of uploads)
      socket
        .once("data", resolve)
        .write("POST /b/ HTTP/1.1\r\nHost: test\r\nContent-Length: 300000\r\n\r\n");
  });
  await assertErrorPages(429, "flood", /Wait a minute/, announce(300_000));
});

test("nginx's 502 looks like the site, and says to try again", async (t) => {
  const socket = site.file("sockets/pages.sock");
  fs.renameSync(socket, `${socket}.away`);
  t.after(() => fs.renameSync(`${socket}.away`, socket));
  await assertErrorPages(502, "no_worker", /Reload this page/, (client, isApi) =>
    isApi ? client.get("/api/v1/boards") : client.post("/login", { login: "x" }),
  );
});

test("the operator's name, logo and texts replace the site's own", async () => {
  const logo = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><circle r="1"/></svg>';
  (await site.visitor.get("/_logo")).expect(404);
  fs.mkdirSync(site.file("site"), { recursive: true });
  fs.writeFileSync(site.file("site/logo.svg"), logo);
  fs.writeFileSync(
    site.file("site/about.txt"),
    "\uFEFF# Who <we> are\r\nA **union** {{SITE}} <script>\r\nof {us}\r\n",
  );
  fs.writeFileSync(site.file("site/about.ru.txt"), "\uFEFFМы профсоюз.\r\n");
  fs.writeFileSync(site.file("site/rules.txt"), "Be kind.");
  const name = `{{O'Neil}} & <Co> [[x]]`;
  await site.configure({ "site.name": name });

  const about = await eventually(async () => {
    const reply = await site.visitor.get("/about");
    return reply.text.includes("union") && reply;
  });
  assert.match(
    about.text,
    /<h2>Who &lt;we&gt; are<\/h2><div class="text">A <strong>union<\/strong> \{\{SITE\}\} &lt;script&gt;<br>of \{us\}<\/div>/,
  );
  assert.equal(about.find(/<title>(.*?)<\/title>/), `About · ${name}`);
  assert.match(
    (await viewing("ru").fresh("/about")).text,
    /<div class="text">Мы профсоюз\.<\/div>/,
  );
  assert.match((await viewing("ru").fresh("/rules")).text, /Be kind\./);
  const served = await site.visitor.fresh(about.find(/rel="icon" href="(.*?)"/));
  assert.deepEqual([served.headers["content-type"], served.text], ["image/svg+xml", logo]);
});

test("a text that is not UTF-8 is refused by its name before a worker starts", async (t) => {
  fs.writeFileSync(site.file("site/terms.txt"), Buffer.from("Line\nCaf\xe9", "latin1"));
  t.after(() => fs.rmSync(site.file("site/terms.txt")));
  const { status, stderr } = await run(`${BIN}/breakroom-fcgi`, [
    "--check",
    site.file("breakroom.toml"),
  ]);
  assert.equal(status, 1);
  assert.match(stderr, /terms\.txt: Line 2/);
});
