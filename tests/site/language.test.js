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
const code = sources(/\.(cpp|h)$/, "fcgi", "lib", "cmd/admin");

let member, board;
const site = useSite({ config: { "paths.share": "share" } }, async () => {
  [member, board] = await Promise.all([site.member(), site.board()]);
  await site.command("domain", "add", "example.com", "--company", "Example");
});
for (const folder of ["templates", "static", "migrations"])
  fs.cpSync(path.join(ROOT, folder), site.file("share", folder), { recursive: true });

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
    assert.match(phrase, /[а-я]/i, key);
    const count = (pattern) => phrase.split(pattern).length;
    assert.equal(count(/\bone \{/), count(/, plural,/), key);
    assert.equal(count(/\bfew \{/), count(/, plural,/), key);
  }
});

test("every phrase that templates or code name exists", () => {
  const tables = [...new Set([...english.keys()].map((key) => key.split(".")[0]))].join("|");
  const wordsIn = (pattern, files = code) =>
    matchesIn(files, pattern).flatMap(([text, file]) =>
      matchesIn([[file, text]], /(?<!\{|== |!= )"([a-z][a-z_0-9]*)"/g),
    );
  const only = (pattern) => code.filter(([file]) => pattern.test(file));
  const uses = {
    "": [
      ...matchesIn(templates(), /\[\[([^>].*?)\]\]/g),
      ...matchesIn(
        code.filter(([file]) => !/^(lib\/config|cmd\/admin\/setup)\//.test(file)),
        new RegExp(`"((?:${tables})\\.(?!h"|html"|xml")[a-z_]+)"`, "g"),
      ),
    ],
    "refusal.": [
      ...wordsIn(/\b(?:Refusal(?: \w+)?|refusal\.emplace)\(\s*(?:Refusal::)?Kind::k\w+,([^{;]*)/g),
      // A limit that is spent right after `try` is caught, and never worded.
      ...matchesIn(code, /(?<!try \{\s+)\b(?:spend|spend_now|refund)\([^;{]*\{"(\w+)"/g),
      ...matchesIn(code, /\bRateLimit\b[^;]*?\{"(\w+)"/g),
      ...matchesIn(code, /\breturn \{\s*(?:Refusal::)?Kind::k\w+,\s*"(\w+)"/g),
      ...matchesIn(only(/convert\/cause/), /\b(?:plain|past)\("(\w+)"/g),
      ...matchesIn(only(/error_pages/), /\{"\d{3}", "(\w+)"\}/g),
    ],
    "act.": [
      ...wordsIn(/\brecord\((?:t\.)?tx,([^;]*);/g),
      ...matchesIn(only(/moderation\/acts\.cpp/), /^ {4}\{"(\w+)",(?![^\n]*kByItself)/gm),
      ...matchesIn(only(/staff\/companies/), /act [!=]= "(\w+)"/g),
      ...matchesIn(code, /"(\w+_(?:board|appeal)|lift_ban)"(?! *[,)] *\{\{)/g).filter(([, file]) =>
        /staff\/boards|moderation\/bans/.test(file),
      ),
    ],
    "done.": wordsIn(/\bredirect_done\("[^"]*",([^)]*)\)/g),
    "title.": matchesIn(code, /StaffPage page\(visit, "(\w+)"/g),
    "field.": [
      ...matchesIn(code, /\{"field", "(\w+)"\}/g),
      ...matchesIn(code, /\bchecked_(?:line|text|number)\([^;]*?, "(\w+)",/g),
    ],
    "reason.": matchesIn(templates(), /name="reason" value="(\w+)"/g),
  };
  const missing = Object.entries(uses).flatMap(([table, names]) => {
    assert.ok(names.length >= 5, `the search for ${table} finds nothing`);
    return names
      .filter(([name]) => !english.has(table + name))
      .map(([name, file]) => `${table}${name} in ${file}`);
  });
  assert.deepEqual(missing, []);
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
  assert.match((await visitor.get(`/${board}/`)).text, /<html lang="ru".*Создать тред/s);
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
  const { status, stderr } = await run(`${BIN}/breakroom-fcgi`, [
    "--check",
    site.file("breakroom.toml"),
  ]);
  fs.rmSync(file);
  assert.equal(status, 1);
  assert.match(stderr, /fr\.toml has no phrase refusal\.wrong_method/);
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
