import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { emptySite, openWithAge, storedPaths } from "../support/backups.js";
import {
  eventually,
  filesUnder,
  output,
  PASSWORD,
  ROOT,
  run,
  sample,
  useSite,
} from "../support/site.js";

const DUMP = "database.dump.age";
const site = useSite({ ownCluster: true }, () =>
  site.command("domain", "add", "acme.example", "--company", "Acme"),
);
const spare = useSite();
const picture = sample("one-pixel.png");
const names = (folder) =>
  filesUnder(folder)
    .map((file) => path.basename(file))
    .sort();
const stored = (host) =>
  ["boards", "withheld", "sources"].flatMap((folder) => names(host.file("media", folder))).sort();
const restore = (backup, keys = site.file("keys.toml")) =>
  spare.attempt("restore", backup, "--keys", keys);
const opened = (backup) => openWithAge(backup, site.file("keys.toml"));
const pathIn = async (backup, name) =>
  `${backup}/${(await storedPaths(backup, site.file("keys.toml"))).get(name)}`;
const succeeded = ({ status, stderr }) => assert.equal(status, 0, stderr);

// Runs a backup in which `script` runs just before pg_dump does.
function backUpAround(script) {
  fs.mkdirSync(site.file("bin"), { recursive: true });
  fs.writeFileSync(
    site.file("bin/pg_dump"),
    `#!/bin/sh\n[ "$1" = --version ] || { ${script}; } >&2\nexec /usr/bin/pg_dump "$@"\n`,
    {
      mode: 0o755,
    },
  );
  return run(site.file("breakroom"), ["backup"], {
    env: { ...process.env, PATH: `${site.file("bin")}:${process.env.PATH}` },
  });
}

let ann, bob, backup, open, closed, deleted;

test("a backup is closed to others, checks out with sha256sum, and holds no key or address", async () => {
  [ann, bob] = await Promise.all([site.colleague("ann@acme.example"), site.member()]);
  await site.command("board", "add", "talk", "--title", "Talk");
  await site.command("board", "add", "ours", "--title", "Acme", "--domain", "acme.example");
  await site.command("board", "rename", "ours", "acme");
  open = await bob.write("/talk/", {
    title: "Hello",
    text: "Привет",
    file: sample("IMG_0006.JPG"),
  });
  await ann.write(open.path, ">>1 yes");
  closed = await ann.write("/acme/", { title: "Ours", text: "private", file: picture });
  deleted = await bob.write(open.path, { text: "regret", file: picture });
  deleted.url = (await bob.read(deleted)).files[0].url;
  await site.command("post", "delete", deleted.ref);
  await site.command("key", "save", site.file("early.keys"));
  await site.command("key", "rotate");
  await site.settled();

  backup = await site.command("backup");
  assert.equal(fs.statSync(backup).mode & 0o77, 0);
  await output("sha256sum", ["--check", "SHA256SUMS"], { cwd: backup });
  const clear = await opened(backup);
  assert.deepEqual(names(`${clear}/media`), stored(site));
  const all =
    (await output("pg_restore", ["--file=-", `${clear}/database.dump`])) +
    fs.readFileSync(`${backup}/backup.toml`);
  assert.match(all, /Привет/);
  for (const secret of [
    ...fs.readFileSync(site.file("keys.toml"), "utf8").match(/[0-9a-f]{64}/g),
    "ann@",
  ])
    assert.ok(!all.includes(secret));
  // Each query fails once its table has another name.
  for (const table of ["codes", "outbox", "rate_limits", "act_history", "flash"]) {
    await site.sql(`SELECT FROM ${table}`);
    assert.ok(!all.includes(`COPY public.${table} `), table);
  }
});

test("keys are saved apart, and never over a file", async () => {
  assert.equal(fs.statSync(site.file("early.keys")).mode & 0o777, 0o600);
  assert.match(
    (await site.attempt("key", "save", `${backup}/keys`)).stderr,
    /apart from the backups/,
  );
  assert.match((await site.attempt("key", "save", site.file("early.keys"))).stderr, /exists/);
});

test("restore notices wrong keys and a damaged backup, and changes nothing", async () => {
  const state = async () => [
    await spare.sql("SELECT id FROM accounts"),
    fs.readFileSync(spare.file("keys.toml"), "utf8"),
    stored(spare),
  ];
  const old = await state();
  assert.match(
    (await spare.attempt("restore", backup)).stderr,
    /keys are not those of the site that made/,
  );
  assert.match(
    (await restore(backup, site.file("early.keys"))).stderr,
    /saved before a `breakroom key rotate`/,
  );
  assert.match((await restore(site.file("backups"))).stderr, /is not a backup/);
  const copy = site.file("copy");
  const edit = (name, change) =>
    fs.writeFileSync(`${copy}/${name}`, change(fs.readFileSync(`${copy}/${name}`, "utf8")));
  for (const [damage, message] of [
    [() => fs.truncateSync(`${copy}/${DUMP}`, 5000), new RegExp(`${DUMP} is missing or damaged`)],
    [() => fs.rmSync(filesUnder(`${copy}/media`)[0]), /media\/\S+ is missing or damaged/],
    [() => edit("SHA256SUMS", (text) => text.replace(/.*\n$/, "")), /SHA256SUMS is damaged/],
    [() => edit("backup.toml", (text) => text.slice(0, 30)), /backup.toml is damaged/],
    [
      () => edit("backup.toml", (text) => text.replace(/schema = \d+/, "schema = 999")),
      /a later release/,
    ],
  ]) {
    fs.cpSync(backup, copy, { recursive: true });
    damage();
    assert.match((await restore(copy)).stderr, message);
  }
  assert.deepEqual(await state(), old);
});

test("restore gives the same pages, files and logins, and hides what was hidden", async () => {
  succeeded(await restore(`${backup}/`));
  const colleague = spare.client();
  (await colleague.post("/login", { login: ann.login, password: PASSWORD })).expect(303);
  // A page's header names the boards in the refresher's snapshot.
  await spare.settled();
  // The two sites differ in their address, and so in their fingerprint.
  const same = (reply, host) =>
    reply
      .expect(200)
      .text.replaceAll(host.url, "")
      .replace(/_static\/\w+/g, "");
  for (const page of ["/talk/", "/talk/catalog", open.path, open.api, "/acme/", closed.path]) {
    assert.equal(same(await colleague.fresh(page), spare), same(await ann.fresh(page), site), page);
  }
  for (const written of [open, closed]) {
    const { url } = (await ann.read(written)).files[0];
    const [was, is] = [(await ann.get(url)).expect(200), (await colleague.get(url)).expect(200)];
    assert.deepEqual(
      [is.bytes, is.headers["last-modified"]],
      [was.bytes, was.headers["last-modified"]],
    );
    (await spare.visitor.get(url)).expect(written === open ? 200 : 404);
  }
  (await spare.visitor.get(deleted.url)).expect(404);
  assert.deepEqual(names(spare.file("media/withheld")), names(site.file("media/withheld")));
  assert.match(
    (await spare.visitor.get("/search?q=%D0%BF%D0%A0%D0%98%D0%B2%D0%B5%D1%82")).text,
    /Привет/,
  );
  assert.equal(
    (await spare.client({ token: bob.token }).write(open.path, "after")).post,
    deleted.post + 1,
  );
  await spare.settled();
  assert.equal(await spare.command("disclose", closed.ref, ...site.order()), ann.login);
  assert.ok(fs.readdirSync(spare.dir).some((name) => name.startsWith("keys.toml.before-")));
});

test("restore refuses a site that is in use", async () => {
  const { status, stderr } = await restore(backup);
  assert.deepEqual([status, /this site is in use/.test(stderr)], [1, true]);
  assert.equal(await spare.sql("SELECT count(*) FROM posts WHERE source = 'after'"), "1");
});

test("a restore that is killed before or after its database can be run again", async () => {
  fs.mkdirSync(spare.file("bin"));
  for (const first of ["", '/usr/bin/pg_restore "$@"']) {
    await emptySite(spare);
    fs.writeFileSync(spare.file("bin/pg_restore"), `#!/bin/sh\n${first}\nkill -KILL $PPID\n`, {
      mode: 0o755,
    });
    assert.notEqual(
      (
        await run(spare.file("breakroom"), ["restore", backup], {
          env: { ...process.env, PATH: `${spare.file("bin")}:${process.env.PATH}` },
        })
      ).status,
      0,
    );
    assert.match((await spare.attempt("doctor")).stdout, /restore was stopped half way/);
    succeeded(await restore(backup));
    assert.deepEqual(names(spare.file("media/boards")), names(site.file("media/boards")));
  }
});

test("a post that is purged during a backup leaves the site at once, and is whole in the backup", async () => {
  const written = await bob.write("/talk/", { title: "Brief", text: "soon gone", file: picture });
  const { url } = (await bob.read(written)).files[0];
  const result = await backUpAround(
    `${site.file("breakroom")} post delete ${written.ref} --purge && test ! -e ${site.file("media/boards/talk", path.basename(url))} || exit 1`,
  );
  succeeded(result);
  await emptySite(spare);
  succeeded(await restore(result.stdout.trim()));
  await eventually(async () => (await spare.visitor.get(url)).status === 200);
  assert.equal((await spare.visitor.read(written)).html, "soon gone");
  assert.deepEqual(fs.readdirSync(site.file("media/jobs")), []);
});

test("backups made while posts are written, deleted and pruned have exactly their rows' files", async () => {
  await site.command("board", "add", "busy", "--title", "Busy", "--max-threads", 2);
  await site.command("board", "set", "busy", "--archive-days", 0);
  let isDone = false;
  let count = 0;
  const writers = [ann, bob].map(async (client) => {
    while (!isDone) {
      const written = await client.write("/busy/", {
        title: "T",
        text: `post ${++count}`,
        file: [picture, picture],
      });
      // A deleted post's files stay for a week, and would make each round longer than the last.
      const purge = count > 12 ? ["--purge"] : [];
      if (written.thread % 3 === 0) await site.attempt("post", "delete", written.ref, ...purge);
    }
  });
  try {
    await eventually(() => count > 4);
    for (let round = 0; round < (process.env.BREAKROOM_LONG ? 40 : 3); round++) {
      const made = await opened(await site.command("backup"));
      const rows = await output("pg_restore", [
        "--data-only",
        "--table=files",
        "--file=-",
        `${made}/database.dump`,
      ]);
      const stems = rows
        .match(/^\w{26}(?=\t)/gm)
        .flatMap((stem) => [stem, stem])
        .sort();
      assert.deepEqual(
        names(`${made}/media`).map((name) => name.slice(0, 26)),
        stems,
      );
    }
  } finally {
    isDone = true;
    await Promise.all(writers);
  }
  assert.ok(count > 6);
});

test("a video that waits for conversion is converted after a restore", async () => {
  process.kill(site.pid("videos"), "SIGSTOP");
  const written = await bob.write("/talk/", {
    title: "Film",
    text: "look",
    file: sample("theora.ogv"),
  });
  const made = await site
    .command("backup")
    .finally(() => process.kill(site.pid("videos"), "SIGCONT"));
  assert.equal(
    names(`${await opened(made)}/media`).filter((name) => !name.includes(".")).length,
    1,
  );
  await emptySite(spare);
  succeeded(await restore(made));
  const url = await eventually(async () => (await spare.visitor.read(written))?.files[0].url);
  (await spare.visitor.get(url)).expect(200);
});

test("backups share unchanged files, but not a damaged one, and a lost file is reported", async () => {
  const [thumb, file] = ["thumb", "url"].map((kind) =>
    bob.read(open).then((post) => path.basename(post.files[0][kind])),
  );
  const first = await site.command("backup");
  fs.appendFileSync(await pathIn(first, await thumb), "rot");
  const second = await site.command("backup");
  const inode = async (folder, name) => fs.statSync(await pathIn(folder, await name)).ino;
  assert.equal(await inode(second, file), await inode(first, file));
  await output("sha256sum", ["--check", "SHA256SUMS"], { cwd: second });

  const lost = site.file("media/boards/talk", await file);
  fs.renameSync(lost, site.file("lost"));
  const { status, stdout, stderr } = await site.attempt("backup");
  fs.renameSync(site.file("lost"), lost);
  assert.deepEqual([status, fs.existsSync(`${stdout.trim()}/${DUMP}`)], [1, true]);
  assert.match(stderr, /has lost 1 of/);
});

test("old backups expire, even if the new one fails, and nothing else is removed", async () => {
  fs.rmSync(site.file("backups"), { recursive: true });
  const aged = (days) =>
    new Date(Date.now() - days * 86_400_000).toISOString().replace(/:|\.\d+/g, "");
  const [oldest, old, recent] = [30, 7, 6].map(aged);
  const shelf = () => fs.readdirSync(site.file("backups")).sort();
  for (const name of [oldest, old, `${oldest}.mine`])
    fs.mkdirSync(site.file("backups", name), { recursive: true, mode: 0o700 });
  assert.match((await backUpAround("echo broken; exit 1")).stderr, /broken/);
  assert.deepEqual(shelf(), [`${oldest}.mine`, old]);

  fs.mkdirSync(site.file("backups", recent));
  const { stdout, stderr } = await backUpAround(
    `${site.file("breakroom")} backup 2>${site.file("second")}`,
  );
  assert.deepEqual(shelf(), [`${oldest}.mine`, recent, path.basename(stdout.trim())]);
  assert.match(stderr, /^database\.\.\.$/m);
  assert.match(fs.readFileSync(site.file("second"), "utf8"), /another backup is being made/);
});

test("the database's password stays off pg_dump's command line, and a full disk stops a backup", async () => {
  const config = fs.readFileSync(site.file("breakroom.toml"), "utf8");
  fs.writeFileSync(
    site.file("breakroom.toml"),
    `${config}database.connection = "postgresql:///breakroom?password=it%27s&application_name=a%27%20b"\n`,
  );
  succeeded(await backUpAround(`echo "$PGPASSWORD | $*" >${site.file("seen")}`));
  assert.match(fs.readFileSync(site.file("seen"), "utf8"), /^it's \| (?!.*password=)/);
  fs.writeFileSync(site.file("breakroom.toml"), `${config}limits.free_megabytes = 1000000000\n`);
  assert.match((await site.attempt("backup")).stderr, /no room for a backup/);
  fs.writeFileSync(site.file("breakroom.toml"), config);
});

// The answers in that fixture are 100,000 to 190,000, whose true figures 0.2.0 did not show.
function redrawn(release, poll) {
  if (release !== "0.2.0" || !poll) return poll;
  const plot = { answers: 10, lower_quartile: 122500, median: 145000, upper_quartile: 167500 };
  return { ...poll, answers: 10, plot };
}

for (const release of fs.readdirSync(`${ROOT}/tests/fixtures/backups`)) {
  test(`the backup that release ${release} made still opens`, async () => {
    const folder = `${ROOT}/tests/fixtures/backups/${release}`;
    const { logins, password, posts } = JSON.parse(
      fs.readFileSync(`${folder}/expected.json`, "utf8"),
    );
    await emptySite(spare);
    succeeded(await restore(`${folder}/backup`, `${folder}/test-only-keys.toml`));
    const clients = logins.map(() => spare.client());
    for (const [index, login] of logins.entries())
      (await clients[index].post("/login", { login, password })).expect(303);
    if (release === "0.1.0")
      assert.equal(await spare.sql("SELECT max(archive_days) FROM boards"), "0");
    // Its proof of address ages, as any does.
    await spare.sql("UPDATE accounts SET proven_on = current_date WHERE proven_on IS NOT NULL");
    (await clients[0].post("/login", { login: logins[0], password })).expect(303);
    for (const written of posts) {
      const post = await eventually(() => clients[0].read(written));
      assert.deepEqual(
        [post.html, post.files.map((file) => file.url), post.agreed, post.number_poll],
        [written.html, written.files, written.agreed ?? 0, redrawn(release, written.number_poll)],
      );
      for (const url of written.files) (await clients[0].get(url)).expect(200);
    }
    // Its links became its members' own, and are sealed to the key of the site that restored it.
    const own = await Promise.all(
      clients.map(async (client) => (await client.get("/account/export")).json.posts),
    );
    assert.ok(own.flat().length >= posts.length && own.every((list) => list.length > 0));
    const [{ board, thread, post }] = own[0];
    assert.equal(
      await spare.command("disclose", `${board}/${thread}/${post}`, ...spare.order()),
      logins[0],
    );
    // The refresher indexes its posts again. Only the new index can tell a title from a text.
    await eventually(
      async () => (await clients[0].get("/api/v1/search?q=kept&titles=1")).json.matches.length,
    );
    await clients[1].write("/talk/1", { text: "years later", file: picture });
    // A fixture whose schema had drifted from the migrations would fail some later query.
    const schema = async (host) =>
      await host.sql(
        `SELECT table_name, column_name, data_type FROM information_schema.columns WHERE table_schema = 'public' ORDER BY 1, 2`,
      );
    assert.equal(await schema(spare), await schema(site));
  });
}
