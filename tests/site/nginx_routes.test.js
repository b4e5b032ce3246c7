// nginx's files repeat some facts of the route table. These tests hold the two together.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { routes } from "../support/routes.js";
import { ROOT } from "../support/site.js";

// The table does not say which forms lead to a mail. So each quick form that needs no account is
// either here or under nginx's limit for mail.
const SENDS_NO_MAIL = ["POST /view", "POST /logout", "POST /appeal"];

// For each kind of work: the pool that a page worker hands it to, and the megabytes of its form.
const WORK = {
  free: { megabytes: 2 },
  quick: { megabytes: 2 },
  cached: { megabytes: 0 },
  slow: { pool: "slow", megabytes: 2 },
  search: { pool: "search", megabytes: 0 },
  list: { pool: "slow", megabytes: 4 },
  // A body of 10 MB or more goes to @large_body.
  upload: { pool: "uploads", megabytes: 10 },
};

// A file's directives as { words, block }, with those of each include in its place.
function directivesOf(file) {
  const text = fs.readFileSync(path.join(ROOT, "nginx", path.basename(file)), "utf8");
  const blocks = [[]];
  let words = [];
  for (const [token, quoted] of text.matchAll(/#.*|"([^"]*)"|[{};]|[^\s{};]+/g)) {
    if (token.startsWith("#")) continue;
    if (token === "}") blocks.pop();
    else if (token === ";" || token === "{") {
      const directive = { words, block: [] };
      blocks.at(-1).push(...(words[0] === "include" ? directivesOf(words[1]) : [directive]));
      if (token === "{") blocks.push(directive.block);
      words = [];
    } else words.push(quoted ?? token);
  }
  return blocks[0];
}

const [http, site, metrics] = ["http.conf", "site.conf", "metrics.conf"].map(directivesOf);
const named = (block, name) => block.filter(({ words }) => words[0] === name);
const valueOf = (block, name) => named(block, name)[0]?.words[1];
const has = (block, start) => block.some(({ words }) => words.join(" ").startsWith(start));

// The entry of the map for `variable` that nginx picks for `key`, as [key, value].
const entriesOf = (variable) =>
  named(http, "map")
    .find(({ words }) => words[2] === variable)
    .block.map(({ words }) => words);
const entryFor = (variable, key) =>
  entriesOf(variable).find(([from]) => from === key) ??
  entriesOf(variable).find(([from]) => from.startsWith("~") && RegExp(from.slice(1)).test(key));

// The location that nginx picks for `uri`.
function locationFor(server, uri) {
  const all = named(server, "location");
  return (
    all.find(({ words }) => words[1] === "=" && words[2] === uri) ??
    all.find(({ words }) => words[1].startsWith("~") && RegExp(words[2]).test(uri)) ??
    all
      .filter(({ words }) => uri.startsWith(words.at(-1)) && words[1] !== "=")
      .sort((one, other) => other.words.at(-1).length - one.words.at(-1).length)[0]
  );
}

// The block that passes a location's requests to a worker: its own, or that for a missing file.
function passingBlockOf({ block }) {
  if (has(block, "internal")) return undefined;
  if (has(block, "fastcgi_pass")) return block;
  const fallback = named(block, "error_page").find(({ words }) => words.includes("404"));
  return fallback && locationFor(site, fallback.words.at(-1)).block;
}

function megabytesOf(block) {
  const size = valueOf(block, "client_max_body_size") ?? valueOf(site, "client_max_body_size");
  return parseInt(size) * { k: 1 / 1024, m: 1, g: 1024 }[size.at(-1)];
}

const nameOf = (route) => `${route.method} ${route.path}`;
const uriOf = (route) => route.path.replace("{board}", "b").replace(/\{\w+\}/g, "7");
const needsAccount = ({ who }) => ["poster", "member", "staff", "admin"].includes(who);
const keysOf = (route) =>
  (route.method === "GET" ? ["GET", "HEAD"] : [route.method]).map(
    (method) => `${method} ${uriOf(route)}`,
  );

// A member's costly work is limited for each account, by the workers.
function limitFor(route) {
  if (route.work === "search") return "search";
  if (needsAccount(route)) return undefined;
  if (route.work === "slow") return "password";
  return route.method === "GET" || SENDS_NO_MAIL.includes(nameOf(route)) ? undefined : "mail";
}

// What nginx must do for a route, each with whether it does.
function demandsOf(route) {
  const uri = uriOf(route);
  const block = passingBlockOf(locationFor(site, uri));
  if (!block) return { "reach a worker": false };
  const { pool, megabytes } = WORK[route.work];
  const limit = limitFor(route);
  const isMonitored = (server) => has(locationFor(server, uri).block, "fastcgi_param MONITOR");
  const isUpload = route.work === "upload";
  return {
    "go through the cache": route.work !== "cached" || has(block, "fastcgi_cache breakroom_public"),
    [`have ${limit ?? "no"} limit of its own`]:
      keysOf(route).every((key) => entryFor("$breakroom_kind", key)?.[1] === limit) &&
      (!limit || has(block, "limit_req zone=breakroom_costly")),
    [`take a body of ${megabytes} MB`]: route.method === "GET" || megabytesOf(block) >= megabytes,
    "send its files straight to their pool":
      !isUpload || has(block, "fastcgi_pass breakroom_$breakroom_pool"),
    "need an account, as a large body does": !isUpload || needsAccount(route),
    [`be handed to the pool ${pool}`]:
      !pool || has(locationFor(site, `@${pool}`)?.block ?? [], `fastcgi_pass breakroom_${pool}`),
    "be on the private port exactly if it is a monitor's":
      isMonitored(metrics) === (route.who === "monitor") && !isMonitored(site),
    "get nginx's errors as JSON exactly if it is the API's":
      (entryFor("$breakroom_error_file", `${uri} `)?.[1] === "json") === uri.startsWith("/api/"),
  };
}

function disagreementsWith(table) {
  const unmet = table.flatMap((route) =>
    Object.entries(demandsOf(route))
      .filter(([, isMet]) => !isMet)
      .map(([demand]) => `${nameOf(route)} must ${demand}`),
  );
  const limits = table.flatMap(keysOf).map((key) => entryFor("$breakroom_kind", key)?.[0]);
  const spare = [
    ...entriesOf("$breakroom_kind")
      .map(([key]) => key)
      .filter((key) => !limits.includes(key)),
    ...SENDS_NO_MAIL.filter((name) => !table.map(nameOf).includes(name)),
    ...[site, metrics].flatMap((server) =>
      named(server, "location")
        .filter((location) => !location.words[1].startsWith("@") && passingBlockOf(location))
        .filter((location) => !table.some((row) => locationFor(server, uriOf(row)) === location))
        .map(({ words }) => words.join(" ")),
    ),
  ];
  return [...unmet, ...spare.map((name) => `${name} has no route`)];
}

const table = await routes();
const withRow = (row) => {
  const [method, pattern, who, work] = row.split(" ");
  const route = { method, path: pattern, who, work };
  return [...table.filter((other) => nameOf(other) !== nameOf(route)), route];
};

test("nginx agrees with the route table", () => {
  assert.deepEqual(disagreementsWith(table), []);
});

test("an ordinary new route needs nothing of nginx", () => {
  for (const row of [
    "POST /mod/new staff quick",
    "POST /account/new_thing member slow",
    "GET /_since/{board}/{thread}/{other} reader cached",
  ])
    assert.deepEqual(disagreementsWith(withRow(row)), [], row);
});

test("a new or changed route that nginx would serve wrongly is found", () => {
  for (const [row, found] of Object.entries({
    "POST /unlock anyone slow": /password limit/,
    "POST /remind anyone quick": /mail limit/,
    "GET /{board}/find reader search": /search limit/,
    "GET /search visitor quick": /no limit/,
    "POST /login member slow": /no limit/,
    "POST /_since/mark member quick": /body of 2 MB/,
    "POST /_since/file member upload": /straight to their pool/,
    "POST /avatar anyone upload": /need an account/,
    "GET /_media/{board} reader cached": /through the cache/,
    "GET /_static/list anyone quick": /reach a worker/,
    "GET /_files/{name} member quick": /reach a worker/,
    "GET /status monitor quick": /private port/,
    "GET /metrics admin quick": /private port/,
    "GET /api/v2/boards visitor quick": /JSON/,
  }))
    assert.match(disagreementsWith(withRow(row)).join("\n"), found, row);
});

test("what nginx still says of a route that is gone is found", () => {
  for (const gone of [/^\/recover/, /filter$/, /^\/_since/, /^\/_media/, /^\/metrics/, /^\/view/]) {
    const rest = table.filter((route) => !gone.test(route.path));
    assert.match(disagreementsWith(rest).join("\n"), /has no route/, String(gone));
  }
});
