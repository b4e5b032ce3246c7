// What becomes of an earlier release's backups, and of its setting for them.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { emptySite, openWithAge } from "../support/backups.js";
import { assertFault, commandOn, configWith } from "../support/doctor.js";
import { filesUnder, output, ROOT, useSite } from "../support/site.js";

const site = useSite();
const fixture = (release, name) => `${ROOT}/tests/fixtures/backups/${release}/${name}`;
const keysOf = (release) => fixture(release, "test-only-keys.toml");

// Leaves a copy of the release's backup as the only one in the site's backup directory.
function shelve(release) {
  const copy = site.file("backups", "2020-01-01T033000Z");
  fs.rmSync(site.file("backups"), { recursive: true, force: true });
  fs.mkdirSync(site.file("backups"), { mode: 0o700 });
  fs.cpSync(fixture(release, "backup"), copy, { recursive: true });
  return copy;
}

test("migrate takes backup.encrypt out of the config, and until then backups are encrypted", async () => {
  const old = configWith(site, { "backup.encrypt": false });
  const made = await commandOn(site, old, ["backup"]);
  assert.equal(made.status, 0, made.stderr);
  assert.match(made.stderr, /backup.encrypt is gone/);
  assert.match(await site.command("verify", made.stdout.trim()), /and encrypted/);
  assertFault(await commandOn(site, old, ["doctor"]), "config", /`breakroom migrate`/, /./);

  assert.match((await commandOn(site, old, ["migrate"])).stdout, /Took backup.encrypt out of/);
  assert.equal(
    fs.readFileSync(site.file("other.toml"), "utf8"),
    old.replace("backup.encrypt = false", ""),
  );
  assert.equal(fs.statSync(site.file("other.toml")).mode & 0o777, 0o644);
});

test("setup takes a config that still has backup.encrypt", async () => {
  const flags = ["--dry-run", "--host", "board.example.org", "--relay", "localhost:25"];
  const old = '[site]\nname = "Tea"\n[backup]\nencrypt = true\n';
  const { stdout, stderr } = await commandOn(site, old, ["setup", ...flags]);
  assert.match(stdout, /^site.name: Tea$/m, stderr);
});

test("doctor names each backup from before the author keys, even a damaged one", async () => {
  const note = async () =>
    (await site.attempt("doctor")).stdout.match(/^note +old backups: .*/m)[0];
  const plain = shelve("0.1.0");
  const [damaged, later] = ["2020-01-02T033000Z", "2020-01-03T033000Z"].map((name) => {
    fs.cpSync(fixture("0.2.0", "backup"), site.file("backups", name), { recursive: true });
    return site.file("backups", name);
  });
  fs.rmSync(`${damaged}/SHA256SUMS`);
  const facts = fs.readFileSync(`${later}/backup.toml`, "utf8");
  fs.writeFileSync(`${later}/backup.toml`, facts.replace(/schema = \d+/, "schema = 23"));
  assert.match(await note(), /for good.*: 2020-01-01T033000Z, 2020-01-02T033000Z\. They expire/);
  for (const folder of [plain, damaged]) fs.rmSync(folder, { recursive: true });
  assert.match(await note(), /none on this host/);
});

test("a damaged plain backup is refused", async () => {
  const plain = shelve("0.1.0");
  fs.appendFileSync(filesUnder(`${plain}/media`)[0], "rot");
  const { status, stderr } = await site.attempt("restore", plain, "--keys", keysOf("0.1.0"));
  assert.deepEqual([status, /media\/\S+ is missing or damaged/.test(stderr)], [1, true], stderr);
});

for (const release of ["0.1.0", "0.2.0"]) {
  test(`a backup of ${release} loses what was purged after the upgrade`, async () => {
    const restore = () => site.command("restore", shelve(release), "--keys", keysOf(release));
    const replies = "SELECT count(*) FROM posts WHERE source LIKE '%a reply'";
    await emptySite(site);
    await restore();
    assert.equal(await site.sql(replies), "1");
    await site.command("post", "delete", "talk/1/2", "--purge");
    const later = await site.command("backup");
    assert.deepEqual(
      filesUnder(`${later}/media`).filter((file) => !file.endsWith(".age")),
      [],
    );
    assert.deepEqual(fs.readdirSync(site.file("backups")), [path.basename(later)], "it expired");

    const old = site.file("backups", "2020-01-01T033000Z");
    fs.cpSync(fixture(release, "backup"), old, { recursive: true });
    await emptySite(site);
    assert.match(await site.command("restore", old), /posts erased: 1$/m);
    assert.equal(await site.sql(replies), "0");
  });
}

test("a database that has yet to be migrated is backed up in a form that its release reads", async () => {
  const clear = await openWithAge(fixture("0.2.0", "backup"), site.file("keys.toml"));
  await emptySite(site);
  await site.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
  const load = ["pg_restore", "--no-owner", "--dbname", site.connection, `${clear}/database.dump`];
  fs.chmodSync(clear, 0o755); // Under root, the wrapper runs as postgres.
  await output(site.file("pg"), load);
  fs.cpSync(`${clear}/media`, site.file("media/withheld"), { recursive: true });

  const backup = await site.command("backup");
  const facts = (folder) =>
    fs.readFileSync(`${folder}/backup.toml`, "utf8").match(/^(format|schema) = .*/gm);
  assert.deepEqual(facts(backup), facts(fixture("0.2.0", "backup")));
  assert.deepEqual(fs.readdirSync(backup), fs.readdirSync(fixture("0.2.0", "backup")));
});
