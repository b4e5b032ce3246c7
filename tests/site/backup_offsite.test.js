// The manual's way to copy backups off the host, with a folder in the place of the other host.
// install.test.js has systemd run it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { recipe, unitSendingTo } from "../support/backups.js";
import { filesUnder, output, run, sample, useSite } from "../support/site.js";

const site = useSite({}, async () => {
  await site.command("board", "add", "talk", "--title", "Talk");
  const member = await site.member();
  await member.write("/talk/", { title: "Hello", text: "look", file: sample("one-pixel.png") });
  fs.mkdirSync(site.file("vault"));
  fs.rmSync(site.file("disclosure.key"));
});
const vault = (...parts) => site.file("vault/breakroom", ...parts);

function send(destination = vault()) {
  const unit = unitSendingTo(destination).replace("/var/backups/breakroom", site.file("backups"));
  return run("sh", ["-ec", unit.match(/(?<=^ExecStart=).*/gm).join("\n")], {
    env: { PATH: `${site.dir}:${process.env.PATH}` },
  });
}

async function note() {
  const { status, stdout } = await site.attempt("doctor");
  assert.equal(status, 0, stdout);
  return stdout.match(/^note +offsite: (.*)/m)[1];
}

test("doctor advises a copy until one has worked", async () => {
  assert.match(await note(), /^no copy .* backup.md/);
  await site.command("backup");
  assert.match((await send(site.file("no/such/place"))).stderr, /rsync error/);
  assert.match(await note(), /^no copy/);
  assert.equal((await send()).status, 0);
  assert.match(await note(), /last copied off this host 0 hours ago$/);
});

test("doctor says when the copies have stopped, and the next one mends that", async () => {
  const hoursAgo = (hours) =>
    fs.utimesSync(site.file("backups/.offsite"), 0, Date.now() / 1000 - hours * 3600);
  hoursAgo(47.5);
  assert.match(await note(), / 47 hours ago$/);
  hoursAgo(48.5);
  assert.match(await note(), / 48 hours ago. Find out why/);
  await send();
  assert.match(await note(), / 0 hours ago$/);
});

test("the copies are whole and share their files, and an unfinished backup is not sent", async () => {
  await site.command("backup");
  fs.mkdirSync(site.file("backups/.unfinished"));
  await send();
  const copies = fs.readdirSync(vault());
  assert.equal(copies.length, 2);
  for (const name of copies) {
    await output("sha256sum", ["--check", "SHA256SUMS"], { cwd: vault(name) });
    assert.deepEqual(
      filesUnder(vault(name, "media")).map((file) => fs.statSync(file).nlink),
      [2, 2],
    );
  }
});

test("a host that has lost its backups erases no copy, and records none", async () => {
  const copied = filesUnder(vault());
  fs.rmSync(site.file("backups"), { recursive: true });
  fs.mkdirSync(site.file("backups"), { mode: 0o700 });
  assert.match((await send()).stderr, /has no backup that could have been copied/);
  assert.deepEqual(filesUnder(vault()), copied);
  assert.match(await note(), /^no copy/);
});

test("the other host keeps the newest seven, and whatever is no backup", async () => {
  const real = fs.readdirSync(vault());
  const old = [1, 2, 3, 4, 5, 6, 7].map((day) => `2020-01-0${day}T033000Z`);
  for (const name of [...old, "mine"]) fs.mkdirSync(vault(name));
  await output("sh", ["-c", recipe("xargs rm")], {
    env: { HOME: path.dirname(vault()), PATH: process.env.PATH },
  });
  assert.deepEqual(fs.readdirSync(vault()).sort(), [...old.slice(2), ...real, "mine"].sort());
});
