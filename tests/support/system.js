// Programs, files, ports and waiting: what tests need of the machine, with or without a site.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export { sleep };
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = process.env.BREAKROOM_BIN ?? path.join(ROOT, "build/bin");

// Resolves with { status, stdout, stderr }.
export function run(program, args = [], options = {}) {
  return new Promise((resolve) => {
    execFile(
      program,
      args.map(String),
      { maxBuffer: 1 << 30, ...options },
      (error, stdout, stderr) => resolve({ status: error ? (error.code ?? 1) : 0, stdout, stderr }),
    );
  });
}

export async function output(program, args, options) {
  const { status, stdout, stderr } = await run(program, args, options);
  assert.equal(status, 0, `${program} ${args?.join(" ")}: ${stderr}`);
  return stdout.trim();
}

// The first truthy result of `probe`. It fails once a probe that began after `seconds` has none.
export async function within(seconds, probe) {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const isLast = Date.now() >= deadline;
    const result = await probe();
    if (result) return result;
    assert.ok(!isLast, `not within ${seconds} s: ${probe}`);
    await sleep(50);
  }
}

export const eventually = (probe) => within(30, probe);

export async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export const filesUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath ?? entry.path, entry.name));

export const childrenOf = (pid) =>
  fs
    .readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8")
    .split(" ")
    .filter(Boolean)
    .map(Number);
