import assert from "node:assert/strict";
import { test } from "node:test";

import { routes } from "../support/routes.js";
import { sample, sleep, useSite, within } from "../support/site.js";

const people = {};
const boards = {};
const site = useSite({}, async () => {
  for (const domain of ["acme.example", "acme.test", "rival.example"])
    await site.command("domain", "add", domain, "--company", domain.split(".")[0]);
  const kinds = {
    open: [],
    lounge: ["--members"],
    acme: ["--domain", "ACME.example", "--domain", "acme.test"],
    rival: ["--domain", "rival.example"],
  };
  for (const [name, flags] of Object.entries(kinds))
    await site.command("board", "add", name, "--title", `MARK-${name}`, ...flags);
  Object.assign(people, {
    visitor: site.visitor,
    invited: await site.member(),
    colleague: await site.colleague("ann@acme.test"),
    outsider: await site.colleague("rob@rival.example"),
    moderator: await site.staff("moderator"),
    acmeModerator: await site.staff("moderator", "--board", "acme"),
    otherModerator: await site.staff("moderator", "--board", "rival"),
    admin: await site.staff("admin"),
  });
  for (const name of ["open", "lounge", "acme"]) {
    const written = await people.colleague.write(`/${name}/`, {
      title: `MARK-${name}`,
      text: `MARK-${name} findable`,
      file: sample("grey.png"),
    });
    (await people.colleague.post("/report", { post: written.ref, reason: "spam" })).expect(200);
    const [file] = (await people.colleague.read(written)).files;
    boards[name] = { ...written, file, poster: "abc234", name: file.url.split("/").pop() };
  }
  await site.sql("UPDATE posts SET poster_id = 'abc234'");
  for (const name of Object.keys(boards))
    await people.colleague.write(`/${name}/`, { title: `MARK-${name}`, text: "findable" });
  await site.sql("UPDATE threads SET archived_on = current_date WHERE number = 2");
  await site.settled();
  for (const board of Object.values(boards))
    board.stamp = (await people.colleague.fresh(board.path)).find(/data-stamp="(\d+)"/);
});

const MEMBERS = [
  "invited",
  "colleague",
  "outsider",
  "moderator",
  "acmeModerator",
  "otherModerator",
  "admin",
];
const READERS = {
  open: ["visitor", ...MEMBERS],
  lounge: MEMBERS,
  acme: ["colleague", "acmeModerator"],
};
const MODERATORS = {
  open: ["moderator", "admin"],
  lounge: ["moderator", "admin"],
  acme: ["acmeModerator"],
};
const ADMITTED = { member: MEMBERS, staff: MEMBERS.slice(3), admin: ["admin"], monitor: [] };
const UNCACHED = /^private, no-store(, no-transform)?$/;

const call = (client, route, path, fields = {}) =>
  route.method === "GET"
    ? client.get(path)
    : route.method === "POST"
      ? client.post(path, fields)
      : client.request(route.method, path);
const comparable = (reply, board) => [
  reply.status,
  reply.text.replaceAll(board, "BOARD"),
  Object.keys(reply.headers).sort(),
  reply.headers["cache-control"],
];

test("each guarded route turns away each lesser role", async () => {
  const guarded = (await routes()).filter(({ who }) => who in ADMITTED);
  assert.ok(guarded.length > 40);
  for (const route of guarded) {
    const path = route.fill(boards.open);
    for (const [role, client] of Object.entries(people)) {
      const isAdmitted = ADMITTED[route.who].includes(role);
      if (isAdmitted && /logout|session/.test(path)) continue;
      const reply = await call(client, route, path);
      const where = `${role}: ${route.method} ${path} gave ${reply.status}`;
      const isTurnedAway =
        /^Only (admins|this board’s staff)|need to sign in/.test(reply.error ?? "") ||
        /^\/login\?next=/.test(reply.location ?? "");
      if (route.who === "monitor") assert.equal(reply.status, 404, where);
      else assert.equal(isTurnedAway, !isAdmitted, where);
      if (role === "visitor" && route.who !== "monitor")
        assert.equal(
          reply.status,
          route.method === "GET" && !path.startsWith("/api") ? 303 : 401,
          where,
        );
      assert.match(reply.headers["cache-control"], UNCACHED, where);
    }
  }
});

test("to each role that may not read it, a board is the same as one that does not exist", async () => {
  const ofBoards = (await routes()).filter(({ who }) => who === "reader" || who === "poster");
  assert.ok(ofBoards.length > 15);
  for (const route of ofBoards) {
    for (const [name, live] of Object.entries(boards)) {
      const board = route.path.includes("/archive/") ? { ...live, thread: 2 } : live;
      // Readers come first, so that the cache holds whatever could leak.
      for (const role of new Set([...READERS[name], ...Object.keys(people)])) {
        const reply = await call(people[role], route, route.fill(board));
        const where = `${role}: ${route.method} ${route.fill(board)} gave ${reply.status}`;
        const turnedAway =
          role === "visitor" && route.who === "poster"
            ? { GET: 303, POST: 401 }[route.method]
            : null;
        if (!READERS[name].includes(role)) {
          const missing = await call(
            people[role],
            route,
            route.fill({ ...board, board: "missing" }),
          );
          assert.equal(reply.status, turnedAway ?? 404, where);
          assert.deepEqual(comparable(reply, `/${name}/`), comparable(missing, "/missing/"), where);
        } else if (route.method === "GET" && route.path.endsWith("/look") && !turnedAway) {
          reply.expect(404, /half an hour/);
        } else if (route.method === "GET") {
          assert.equal(
            reply.status,
            route.path === "/{board}"
              ? 301
              : name !== "open" && route.path.endsWith(".atom")
                ? 404
                : (turnedAway ?? 200),
            where,
          );
          if (name !== "open") assert.match(reply.headers["cache-control"], UNCACHED, where);
        } else {
          assert.equal(reply.status === 401, role === "visitor", where);
        }
      }
    }
  }
});

test("no page of any role shows a board that it may not read", async () => {
  await people.colleague.write("/acme/1", ">>/open/1#1 >>/lounge/1#1");
  await people.colleague.write("/lounge/1", ">>/open/1#1");
  for (const route of (await routes()).filter(({ method }) => method === "GET")) {
    for (const [role, client] of Object.entries(people)) {
      // Admins set every board's title and access.
      if (role === "admin" && /^\/admin|^\/mod\/boards/.test(route.path)) continue;
      for (const hidden of Object.keys(boards).filter((name) => !READERS[name].includes(role))) {
        for (const query of [`post=${hidden}/1/1&board=${hidden}&q=findable`, "q=findable"]) {
          const { text } = await client.fresh(
            `${route.fill({ ...boards.open, name: boards[hidden].name })}?${query}`,
          );
          assert.doesNotMatch(
            text,
            new RegExp(`MARK-${hidden}|href="/${hidden}/|"board":"${hidden}"`),
            `${role}: ${route.path}?${query}`,
          );
        }
      }
    }
  }
});

test("staff act only on the boards that they moderate", async () => {
  for (const [name, board] of Object.entries(boards)) {
    for (const role of ADMITTED.staff) {
      const [client, may] = [people[role], MODERATORS[name].includes(role)];
      for (const path of [
        `/mod/post?post=${board.ref}`,
        `/mod/thread?post=${board.ref}`,
        `/mod/move?post=${board.ref}`,
        `/mod/file/${board.name}`,
        `/mod/write?board=${name}`,
      ]) {
        (await client.get(path)).expect(may ? 200 : 404);
      }
      assert.equal(
        (await client.get("/mod")).find(/<main>(.*)/s).includes(`MARK-${name}`),
        may,
        `${role} on ${name}`,
      );
      (await client.post("/mod/post", { act: "unpin", post: board.ref })).expect(may ? 303 : 404);
      (await client.post("/mod/move", { post: board.ref, board: name })).expect(may ? 303 : 404);
      (await client.post("/mod/boards", { board: name })).expect(may ? 303 : 404);
      assert.equal(
        (await client.post(board.path, { text: `as ${role}`, staff: "1" })).status === 303,
        may,
      );
    }
  }
});

test("a quote of a private post is the same as a quote of none", async () => {
  const written = await people.colleague.write("/open/1", ">>/acme/1#1 >>/acme/9#9");
  assert.doesNotMatch((await people.colleague.read(written)).html, /<a/);
  assert.deepEqual((await people.colleague.read(boards.acme)).replies, []);
  assert.deepEqual((await people.colleague.read(boards.open)).replies, []);
});

test("no path or header reaches a private page or file past the guard", async () => {
  const { name, path } = boards.acme;
  (await people.colleague.get(path)).expect(200);
  for (const guess of [
    `/_files/boards/acme/${name}`,
    `/_media/open/${name}`,
    `/_media/open/../acme/${name}`,
    `/_media/open/%2e%2e/acme/${name}`,
    `/_media/../boards/acme/${name}`,
    `/_media/open/..%2facme/${name}`,
    "/_static/a/../../keys.toml",
    "/_static/a/%2e%2e/README.md",
    "/_errors/404",
    "//acme/1",
    "/@private",
  ]) {
    assert.ok([400, 404].includes((await site.visitor.get(guess)).status), guess);
  }
  (
    await site.visitor.get(path, {
      private: "1",
      pool: "slow",
      "x-accel-redirect": "@private",
      cookie: "view=private",
    })
  ).expect(404);
  (await site.visitor.get("/metrics", { monitor: "1" })).expect(404);
});

test("search engines are turned away unless the operator lets them in", async () => {
  assert.equal((await site.visitor.get("/robots.txt")).text, "User-agent: *\nDisallow: /\n");
  assert.match((await site.visitor.get("/open/")).headers["x-robots-tag"], /noindex/);
  await site.configure({ "site.allow_search_engines": true });
  assert.doesNotMatch((await site.visitor.fresh("/robots.txt")).text, /Disallow: \/\n/);
  assert.equal((await site.visitor.fresh("/open/")).headers["x-robots-tag"], undefined);
});

for (const [what, close, open] of [
  ["a board", ["board", "set", "open", "--members"], ["board", "set", "open", "--public"]],
  ["the site", ["site", "close"], ["site", "open"]],
]) {
  test(`closing ${what} takes its pages and media from outsiders within three seconds`, async () => {
    const { path, api, file } = boards.open;
    const paths = [
      path,
      "/open/",
      api,
      file.url,
      file.thumb,
      "/",
      "/all",
      "/search?q=findable",
      "/open/feed.atom",
    ];
    const leaks = async (page) => {
      const reply = await site.visitor.get(page);
      return (
        reply.status === 200 && (page.startsWith("/_media") || reply.text.includes("MARK-open"))
      );
    };
    for (const page of paths) await within(3, () => leaks(page));
    await site.command(...close);
    await Promise.all(paths.map((page) => within(3, async () => !(await leaks(page)))));
    await sleep(1000);
    for (const page of paths) assert.ok(!(await leaks(page)), page);
    for (const page of paths.slice(0, 5))
      assert.equal(
        (await people.invited.get(page)).expect(200).headers["cache-control"],
        "private, no-store",
      );
    (await site.visitor.get("/login")).expect(200);
    await site.command(...open);
  });
}

test("a board that has just been closed is drawn for no outsider, though the snapshot still calls it public", async () => {
  await within(3, async () => (await site.visitor.get("/open/1")).status === 200);
  await site.sql("UPDATE boards SET access = 'members' WHERE name = 'open'");
  const [outsider, member] = await Promise.all([
    site.visitor.fresh("/open/1"),
    people.invited.fresh("/open/1"),
  ]);
  outsider.expect(404);
  assert.equal(member.expect(200).headers["cache-control"], "private, no-store");
});
