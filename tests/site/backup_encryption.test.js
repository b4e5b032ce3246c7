// What the encryption of backups hides, and how they are opened.
import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { openWithAge, storedPaths, WITHOUT_SITE } from "../support/backups.js";
import { eventually, filesUnder, output, ROOT, run, sample, useSite } from "../support/site.js";

let written, backup;
const site = useSite({}, async () => {
  await site.command("key", "save", site.file("saved.keys"));
  await site.command("board", "add", "talk", "--title", "Talk");
  const member = await site.member();
  written = await member.write("/talk/", {
    title: "Hello",
    text: "a confidence",
    file: sample("IMG_0006.JPG"),
  });
  await site.settled();
  backup = await site.command("backup");
});
const spare = useSite();
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const served = () => filesUnder(site.file("media/boards"));
const inodes = (folder) => filesUnder(`${folder}/media`).map((file) => fs.statSync(file).ino);
const shared = (one, other) => inodes(one).filter((inode) => inodes(other).includes(inode)).length;
const alone = (...args) => run("breakroom", args, { env: WITHOUT_SITE });

// Runs a command of `host` with `script` in the place of `program`.
function runWith(program, script, host, ...args) {
  const bin = fs.mkdtempSync(host.file("bin-"));
  fs.writeFileSync(`${bin}/${program}`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return run(host.file("breakroom"), args, {
    env: { ...process.env, PATH: `${bin}:${process.env.PATH}` },
  });
}

function copyOf(folder) {
  const copy = fs.mkdtempSync(site.file("copy-"));
  fs.cpSync(folder, copy, { recursive: true });
  return copy;
}

test("a new site's backup shows no content, name, checksum or time of what it holds", async () => {
  const files = filesUnder(backup);
  const clear = files.filter(
    (file) => !fs.readFileSync(file, "latin1").startsWith("age-encryption.org/v1\n"),
  );
  assert.deepEqual(clear.map((file) => path.basename(file)).sort(), ["SHA256SUMS", "backup.toml"]);
  const all = files.map((file) => file + fs.readFileSync(file, "latin1")).join("");
  assert.equal(served().length, 2);
  for (const secret of [
    ...served().flatMap((file) => [
      path.basename(file).slice(0, 26),
      sha256(fs.readFileSync(file)),
    ]),
    ...fs.readFileSync(site.file("keys.toml"), "utf8").match(/[0-9a-f]{64}/g),
    ".jpg",
    "PGDMP",
    "AGE-SECRET-KEY",
  ])
    assert.ok(!all.includes(secret), secret);
  assert.deepEqual(
    filesUnder(`${backup}/media`).map((file) => fs.statSync(file).mtime.toISOString()),
    served().map(() => "2020-01-01T00:00:00.000Z"),
  );
});

test("stock age opens it with a saved key file and no site, and not with another site's", async () => {
  const clear = await openWithAge(backup, site.file("saved.keys"));
  assert.match(await output("pg_restore", ["--file=-", `${clear}/database.dump`]), /a confidence/);
  for (const file of served())
    assert.deepEqual(
      fs.readFileSync(`${clear}/media/${path.basename(file)}`),
      fs.readFileSync(file),
    );
  await assert.rejects(openWithAge(backup, spare.file("keys.toml")), /no identity matched/);
});

test("a released key file gives the identities that the manual describes", async () => {
  const keys = `${ROOT}/tests/fixtures/backups/0.1.0/test-only-keys.toml`;
  const derived = [...fs.readFileSync(keys, "utf8").matchAll(/^\d+ = "(\w+)"/gm)].map(([, key]) =>
    createHmac("sha256", Buffer.from(key, "hex"))
      .update("breakroom backup age identity")
      .digest("hex"),
  );
  const { stdout } = await alone("key", "identity", "--keys", keys);
  // 52 digits of five bits are the key and four bits of padding.
  const decoded = [...stdout.matchAll(/^AGE-SECRET-KEY-1(\w{52})\w{6}$/gm)].map(([, digits]) =>
    [...digits]
      .reduce(
        (sum, digit) => sum * 32n + BigInt("QPZRY9X8GF2TVDW0S3JN54KHCE6MUA7L".indexOf(digit)),
        0n,
      )
      .toString(16)
      .padStart(65, "0")
      .slice(0, 64),
  );
  assert.deepEqual([decoded.length, decoded], [2, derived]);
});

test("a copy is checked with no keys and no site", async () => {
  const copy = copyOf(backup);
  assert.equal(
    (await alone("verify", copy)).stdout,
    "The backup is whole, and encrypted under key 1.\n",
  );
  assert.match(await site.command("verify", path.basename(backup)), /is whole/);
  assert.equal(
    (await alone("verify", `${ROOT}/tests/fixtures/backups/0.1.0/backup`)).stdout,
    "The backup is whole, and not encrypted.\n",
  );
  fs.appendFileSync(`${copy}/names.age`, "rot");
  const { status, stderr } = await alone("verify", copy);
  assert.deepEqual([status, stderr], [1, `breakroom: ${copy}/names.age is missing or damaged\n`]);
  assert.equal((await run("sha256sum", ["--check", "SHA256SUMS"], { cwd: copy })).status, 1);
  assert.match((await alone("verify", `${copy}/none`)).stderr, /is not a backup/);
});

test("restore changes nothing if the keys are missing, age fails or files were swapped", async () => {
  const state = async () => [
    await spare.sql("SELECT id FROM accounts"),
    fs.readFileSync(spare.file("keys.toml"), "utf8"),
    filesUnder(spare.file("media")),
  ];
  const old = await state();
  const keys = ["--keys", site.file("saved.keys")];
  assert.match(
    (await spare.attempt("restore", backup, "--keys", site.file("lost.keys"))).stderr,
    /lost.keys: No such file/,
  );
  assert.match(
    (await runWith("age", "exit 1", spare, "restore", backup, ...keys)).stderr,
    /age failed/,
  );

  const copy = copyOf(backup);
  const [one, other] = filesUnder(`${copy}/media`);
  for (const [from, to] of [
    [one, `${copy}/aside`],
    [other, one],
    [`${copy}/aside`, other],
  ])
    fs.renameSync(from, to);
  const sums = await output("sh", ["-c", "sha256sum *.age media/* | tee SHA256SUMS"], {
    cwd: copy,
  });
  const facts = fs.readFileSync(`${copy}/backup.toml`, "utf8");
  fs.writeFileSync(
    `${copy}/backup.toml`,
    facts.replace(/^sums = .*/m, `sums = '${sha256(`${sums}\n`)}'`),
  );
  assert.equal((await alone("verify", copy)).status, 0);
  assert.match(
    (await spare.attempt("restore", copy, ...keys)).stderr,
    /was altered after it was made/,
  );
  assert.deepEqual(await state(), old);
});

test("no backup is made if either end of the pipe fails", async () => {
  const shelf = fs.readdirSync(site.file("backups"));
  for (const [program, script, message] of [
    ["pg_dump", '/usr/bin/pg_dump "$@" | head -c 5000; test "$1" = --version', /pg_dump failed/],
    ["age", "echo no space left >&2; exit 1", /no space left/],
  ]) {
    const { status, stderr } = await runWith(program, script, site, "backup");
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  assert.deepEqual(fs.readdirSync(site.file("backups")), shelf);
});

test("the dump is only ever in a pipe, and the identity in no argument, variable or file", async () => {
  const seen = site.file("seen");
  const spy = (program) =>
    `ends="<$(readlink /proc/$$/fd/0) >$(readlink /proc/$$/fd/1)"; echo "$* $(env) $ends" >>${seen}; exec /usr/bin/${program} "$@"`;
  const watch = async (program, host, ...args) => {
    fs.rmSync(seen, { force: true });
    const { status, stderr } = await runWith(program, spy(program), host, ...args);
    assert.equal(status, 0, stderr);
    return fs.readFileSync(seen, "utf8");
  };
  assert.match(await watch("pg_dump", site, "backup"), /^(?!.*--file).* >pipe:/s);
  const calls = await watch("age", spare, "restore", backup, "--keys", site.file("saved.keys"));
  assert.match(calls, /--output - \S+database.dump.age .*<\/memfd:.* >pipe:/s);
  assert.doesNotMatch(calls, /AGE-SECRET-KEY/);
  assert.equal((await run("grep", ["-rl", "AGE-SECRET-KEY", "-D", "skip", spare.dir])).stdout, "");
  assert.equal((await eventually(() => spare.visitor.read(written))).html, "a confidence");
});

test("after a rotation the old key file opens no new file, and the new one opens every backup", async () => {
  await site.command("key", "rotate");
  const [first, second] = [await site.command("backup"), await site.command("backup")];
  assert.deepEqual([shared(backup, first), shared(first, second)], [0, 2]);
  assert.match(await site.command("verify", second), /under key 2/);
  await assert.rejects(storedPaths(second, site.file("saved.keys")), /no identity matched/);
  for (const made of [backup, second])
    assert.equal(filesUnder(await openWithAge(made, site.file("keys.toml"))).length, 3);
});
