// The admin command under another config, while the site itself goes on under its own.
import assert from "node:assert/strict";
import fs from "node:fs";

import { run } from "./system.js";

// `launcher` is a command to start it under.
export function commandOn(site, bytes, args, launcher = []) {
  fs.writeFileSync(site.file("other.toml"), bytes);
  fs.chmodSync(site.file("other.toml"), 0o644);
  const wrapper = fs
    .readFileSync(site.file("breakroom"), "utf8")
    .replace("breakroom.toml", "other.toml");
  const [program, ...rest] = [...launcher, "bash", "-c", wrapper, "breakroom", ...args];
  return run(program, rest);
}

export function configWith(site, changes) {
  const kept = fs
    .readFileSync(site.file("breakroom.toml"), "utf8")
    .split("\n")
    .filter((line) => !(line.split(" ")[0] in changes));
  const changed = Object.entries(changes).map(
    ([key, value]) => `${key} = ${JSON.stringify(value)}`,
  );
  return [...kept, ...changed].join("\n");
}

export function assertFault({ status, stdout }, check, finding, mend) {
  const [, found, told] =
    stdout.match(new RegExp(`^FAIL +${check}: (.*)\n +To mend it: (.*)`, "m")) ??
    assert.fail(stdout);
  assert.match(found, finding);
  assert.match(told, mend);
  assert.equal(status, 1);
}
