import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { BIN, eventually, ROOT, run, useSite } from "../support/site.js";
import { matchesIn, phrasesIn, sources, templates } from "../support/sources.js";

const languages = new Map(
  sources(/\.toml$/, "templates/lang").map(([file, toml]) => [
    path.basename(file, ".toml"),
    phrasesIn(toml),
  ]),
);
const english = languages.get("en");

let member, board;
const site = useSite({ config: { "paths.share": "share" } }, async () => {
  [member, board] = await Promise.all([site.member(), site.board()]);
  await site.command("domain", "add", "example.com", "--company", "Example");
});
for (const folder of ["templates", "static", "migrations"])
  fs.cpSync(path.join(ROOT, folder), site.file("share", folder), { recursive: true });

const check = () => run(`${BIN}/breakroom-fcgi`, ["--check", site.file("breakroom.toml")]);
const speaking = (view) => site.client({ headers: { cookie: `view=${view}` } });

test("every language has every phrase, with the same values in it", () => {
  const valuesOf = (phrase) =>
    [...new Set(phrase.match(/(?<!(?:=\d+|one|few|many|other) )\{[a-z_]+(?=[,}])/g))].sort();
  assert.ok(english.size > 400 && languages.has("ru"));
  for (const [language, phrases] of languages) {
    assert.deepEqual([...phrases.keys()].sort(), [...english.keys()].sort(), language);
    for (const [key, phrase] of phrases) {
      assert.ok(phrase.trim(), `${language} ${key}`);
      assert.deepEqual(valuesOf(phrase), valuesOf(english.get(key)), `${language} ${key}`);
    }
  }
});

test("no Russian phrase is left in English, or lacks a plural form", () => {
  for (const [key, phrase] of languages.get("ru")) {
    const isNumber = /^(\{\w+, number[^}]*\}|[\d,]+)$/.test(english.get(key));
    if (!isNumber) assert.match(phrase, /[а-я]/i, key);
    const count = (pattern) => phrase.split(pattern).length;
    // A choice among exact numbers has no word that follows a number.
    const counted = count(/, plural,(?! (?:=\d+ \{[^}]*\} )+other)/);
    assert.equal(count(/\bone \{/), counted, key);
    assert.equal(count(/\bfew \{/), counted, key);
  }
});

// The compiler and tests/moderation check those that the programs name.
test("every phrase that a template names exists", () => {
  const uses = [
    ...matchesIn(templates(), /\[\[([^>].*?)\]\]/g),
    ...matchesIn(templates(), /name="reason" value="(\w+)"/g).map(([name]) => [`reason.${name}`]),
  ];
  assert.ok(uses.length > 200);
  assert.deepEqual(
    uses.filter(([key]) => !english.has(key)),
    [],
  );
});

test("every phrase that the script says is in the layout", () => {
  const given = matchesIn(
    templates().filter(([file]) => file.endsWith("script_words.html")),
    /data-([\w-]+)=/g,
  ).map(([name]) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()));
  assert.deepEqual(
    [
      ...new Set(matchesIn(sources(/\.js$/, "static"), /\bwords\.(\w+)/g).map(([name]) => name)),
    ].sort(),
    given.sort(),
  );
});

test("a visitor switches language and stays on the page, and others keep theirs", async () => {
  const visitor = site.client();
  assert.equal(
    (await visitor.post("/view", { language: "ru", back: `/${board}/` })).expect(303).location,
    `/${board}/`,
  );
  assert.match((await visitor.get(`/${board}/`)).text, /<html lang="ru".*Пишут только участники/s);
  assert.match((await site.visitor.get(`/${board}/`)).text, /<html lang="en"/);
  assert.equal(
    (await visitor.post("/view", { language: "xx", back: "//example.com" })).location,
    "/",
  );
  assert.equal(visitor.cookies.get("view"), "ru");
  assert.match((await speaking("xx").get("/")).text, /<html lang="en"/);
});

test("Russian counts take the right plural", async () => {
  const counts = {
    1: "1 ответ",
    2: "2 ответа",
    5: "5 ответов",
    11: "11 ответов",
    21: "21 ответ",
    22: "22 ответа",
  };
  for (const replies of Object.keys(counts))
    await site.command("seed", board, "--threads", 1, "--posts", Number(replies) + 1);
  await site.settled();
  assert.deepEqual(
    (await speaking("ru").fresh(`/${board}/catalog`)).findAll(/>(\d+ ответ[а-я]*)</g).sort(),
    Object.values(counts).sort(),
  );
});

test("errors and mail come in the visitor's language", async () => {
  const russian = site.client({ token: member.token, headers: { cookie: "view=ru" } });
  (await russian.get("/nothing/")).expect(404, /^[^a-z]+$/i);
  (await russian.post(`/${board}/`, { title: "я".repeat(999), text: "x" })).expect(
    400,
    /Заголовок/,
  );
  (await russian.postJson(`/api/v1/boards/${board}/threads`, {})).expect(400, /^[^a-z]+$/i);
  await russian.post("/signup", { email: "ru@example.com" });
  const body = (await site.mail("ru@example.com")).split("\r\n\r\n").slice(1).join("\n");
  assert.match(
    decodeURIComponent(body.replaceAll("=\r\n", "").replaceAll("=", "%")),
    /Ваш код:.*\d{8}.*30 минут\./s,
  );
});

test("a language that lacks a phrase is refused at the start, even if no template uses it", async () => {
  const file = site.file("share/templates/lang/fr.toml");
  fs.writeFileSync(
    file,
    fs
      .readFileSync(site.file("share/templates/lang/en.toml"), "utf8")
      .replace(/^wrong_method = .*\n/m, ""),
  );
  const { status, stderr } = await check();
  fs.rmSync(file);
  assert.equal(status, 1);
  assert.match(stderr, /fr\.toml has no phrase refusal\.wrong_method/);
});

test("a broken template is refused at the start, and does not reach the workers that run", async () => {
  const file = site.file("share/templates/transparency.html");
  const source = fs.readFileSync(file, "utf8");
  for (const [fault, message] of [
    ["{{/UNOPENED}}", /broken template transparency\.html/],
    ["[[>absent]]", /no template parts\/absent\.html/],
    ["[[absent.phrase]]", /no phrase absent\.phrase/],
  ]) {
    // Fresh workers have not drawn this page yet.
    await site.configure();
    fs.writeFileSync(file, source + fault);
    try {
      const { status, stderr } = await check();
      assert.equal(status, 1);
      assert.match(stderr, message);
      (await site.visitor.fresh("/transparency")).expect(200);
    } finally {
      fs.writeFileSync(file, source);
    }
  }
});

test("a third language is one file, and can be the site's default", async () => {
  const toml = fs.readFileSync(site.file("share/templates/lang/en.toml"), "utf8");
  fs.writeFileSync(
    site.file("share/templates/lang/de.toml"),
    toml
      .replace('"English"', '"Deutsch"')
      .replace('"Active threads"', '"Aktive Fäden"')
      .replace("Your code is", "Dein Code ist"),
  );
  await site.configure();
  await eventually(async () =>
    /value="de" lang="de">Deutsch/.test((await site.visitor.get("/")).text),
  );
  assert.match((await speaking("de").get("/")).text, /<html lang="de".*Aktive Fäden/s);

  await site.configure({ "site.language": "de" });
  await eventually(async () => /Aktive Fäden/.test((await site.visitor.get("/")).text));
  assert.match((await speaking("en").get("/")).text, /Active threads/);
  await site.visitor.post("/signup", { email: "de@example.com" });
  assert.match(await site.mail("de@example.com"), /Dein Code ist/);
});

test("no phrase uses a word that a newcomer would not know, or calls a board by its address", () => {
  for (const [language, jargon] of [
    ["en", /\bproof\b|\bprov(e|ed|en|es|ing)\b|\bOP\b|erase\w* (the|their|its) links?/i],
    ["ru", /доказ|(?<!\p{L})ОП(?!\p{L})|(стер|стир|сотр)\p{L}* связ/u],
  ]) {
    const lines = fs.readFileSync(`${ROOT}/templates/lang/${language}.toml`, "utf8").split("\n");
    assert.deepEqual(
      lines.filter((line) => jargon.test(line.replace(/^\w+ = /, ""))),
      [],
    );
    assert.deepEqual(
      lines.filter((line) => line.includes("/{board}/")).map((line) => line.split(" ")[0]),
      ["board_renamed", "board_exists", "board_name_taken"],
    );
  }
});
