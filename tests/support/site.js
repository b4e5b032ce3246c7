// A whole site from scripts/run, for one test file.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";

import { Client } from "./client.js";
import { childrenOf, eventually, filesUnder, freePort, output, run, within } from "./system.js";

export * from "./system.js";
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = process.env.BREAKROOM_BIN ?? path.join(ROOT, "build/bin");
export const POOLS = ["pages", "slow", "uploads", "search", "bulk"];
export const PASSWORD = "correct horse battery";

// One of the media cases, as a form's file.
export const sample = (name) => ({
  name,
  bytes: fs.readFileSync(path.join(ROOT, "tests/convert/cases", name)),
});

const asToml = (config) =>
  Object.entries(config)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join("");

export class Site {
  #names = 0;
  #readMail = new Set();

  // `config` has keys such as "accounts.badge_members". `launcher` is a command to start it under.
  constructor({ limits = false, demo = false, config = {}, launcher = [] } = {}) {
    this.launcher = launcher;
    this.flags = [...(demo ? [] : ["--empty"]), ...(limits ? [] : ["--no-limits"])];
    this.dir = fs.mkdtempSync(path.join(os.tmpdir(), "breakroom-test-"));
    fs.chmodSync(this.dir, 0o755);
    fs.writeFileSync(this.file("local.toml"), asToml(config));
  }

  async start() {
    this.port ??= await freePort();
    this.url = `http://127.0.0.1:${this.port}`;
    const [program, ...args] = [
      ...this.launcher,
      path.join(ROOT, "scripts/run"),
      "--port",
      this.port,
      "--dir",
      this.dir,
      ...this.flags,
    ];
    this.process = spawn(program, args, {
      env: { ...process.env, BREAKROOM_BIN: BIN },
      cwd: "/",
    });
    this.exited = once(this.process, "exit");
    this.printed = "";
    for (const stream of [this.process.stdout, this.process.stderr])
      stream.on("data", (text) => (this.printed += text));
    await within(120, () => this.printed.includes("mail lands") || this.process.exitCode !== null);
    assert.equal(this.process.exitCode, null, this.printed);
    this.visitor = this.client();
  }

  async stop(signal = "SIGTERM") {
    this.process?.kill(signal);
    await this.exited;
  }

  async remove() {
    await this.stop();
    const logs = filesUnder(this.dir)
      .filter((file) => file.endsWith(".log"))
      .map((file) => fs.readFileSync(file, "utf8"));
    fs.rmSync(this.dir, { recursive: true, force: true });
    // The logs are gone, so the failure shows the stack that follows.
    const [report] = logs.join("").match(/.*(Sanitizer|runtime error).*(\n.*){0,80}/) ?? [];
    assert.ok(!report, report);
  }

  file(...parts) {
    return path.join(this.dir, ...parts);
  }

  // Of a pool, refresher, mail, videos or nginx.
  pid(name) {
    const pid = Number(fs.readFileSync(this.file("sockets", `${name}.pid`)));
    // A signal to 0 would reach the whole test run.
    assert.ok(pid > 0, `${name}.pid is empty`);
    return pid;
  }

  workers(pool) {
    return childrenOf(this.pid(pool));
  }

  // By name and labels, such as 'breakroom_refusals_total{kind="invalid"}'.
  async metrics() {
    const { text } = (
      await this.client({ socket: this.file("sockets/metrics.sock") }).get("/metrics")
    ).expect(200);
    return Object.fromEntries(
      [...text.matchAll(/^([^#\s]+) (.*)$/gm)].map(([, name, value]) => [name, Number(value)]),
    );
  }

  // Changes keys of the config, and waits until every worker has started afresh.
  async configure(config = {}) {
    const lines = fs.readFileSync(this.file("breakroom.toml"), "utf8").split(/^/m);
    const kept = lines.filter((line) => !(line.split(" ")[0] in config)).join("");
    fs.writeFileSync(this.file("breakroom.toml"), kept + asToml(config));
    const workers = POOLS.flatMap((pool) => this.workers(pool));
    const layout = (pid) => fs.readFileSync(`/proc/${pid}/auxv`, "hex");
    const old = workers.map(layout);
    for (const pool of POOLS) process.kill(this.pid(pool), "SIGUSR2");
    // A worker catches SIGUSR2 only once it is ready to accept.
    const isReady = (pid) =>
      parseInt(fs.readFileSync(`/proc/${pid}/status`, "utf8").match(/SigCgt:.*(.{4})/)[1], 16) &
      0x800;
    await eventually(() =>
      workers.every((pid, index) => layout(pid) !== old[index] && isReady(pid)),
    );
  }

  // The admin command's output. `attempt` lets it fail.
  command(...args) {
    return output(this.file("breakroom"), args);
  }

  attempt(...args) {
    return run(this.file("breakroom"), args);
  }

  sql(query) {
    return output(this.file("pg"), ["psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", query], {
      cwd: "/",
    });
  }

  dump() {
    return output(this.file("pg"), ["pg_dump"], { cwd: "/" });
  }

  client(options) {
    return new Client(this.url, options);
  }

  // Makes a board with a new name, and returns the name.
  async board(...flags) {
    const name = `board${++this.#names}`;
    await this.command("board", "add", name, "--title", `Title of ${name}`, ...flags);
    return name;
  }

  // An invited account with a bearer token. It has `login` and `recoveryCode`.
  async member(options) {
    this.invite ??= this.command("invite", "new", "--uses", 100000);
    const client = this.client(options);
    const account = (
      await client.postJson("/api/v1/accounts", { invite: await this.invite, password: PASSWORD })
    ).expect(200).json;
    const { token } = (
      await client.postJson("/api/v1/session", { login: account.login, password: PASSWORD })
    ).expect(200).json;
    return Object.assign(client, {
      token,
      login: account.login,
      recoveryCode: account.recovery_code,
    });
  }

  // The same with the cookies of a sign-in, in place of the token.
  async browser() {
    const client = Object.assign(await this.member(), { token: undefined });
    (await client.post("/login", { login: client.login, password: PASSWORD })).expect(303);
    return client;
  }

  async staff(role, ...flags) {
    const client = await this.member();
    await this.command("role", "set", client.login, role, ...flags);
    return client;
  }

  // An account that signed up by mail, with its cookie. Its domain must be listed.
  async colleague(email, options = {}) {
    const client = this.client(options);
    (await client.post("/signup", { email })).expect(200);
    const fields = { email, code: await this.code(email), password: options.password ?? PASSWORD };
    const reply = (await client.post("/signup/confirm", fields)).expect(200);
    return Object.assign(client, {
      login: email,
      recoveryCode: reply.find(/id="recovery">(.*?)</),
    });
  }

  // The oldest unread mail to that address.
  mail(email) {
    return eventually(() => {
      for (const name of fs.readdirSync(this.file("mail")).sort()) {
        if (name.startsWith(".") || this.#readMail.has(name)) continue;
        const text = fs.readFileSync(this.file("mail", name), "utf8");
        if (text.includes(`<${email}>`)) return this.#readMail.add(name) && text;
      }
    });
  }

  async code(email) {
    return (await this.mail(email))
      .split("\r\n\r\n")
      .slice(1)
      .join("\n")
      .match(/\b\d{8}\b/)[0];
  }

  // Until the refresher has seen every change, and has told the workers.
  async settled() {
    await eventually(async () => (await this.sql("SELECT count(*) FROM changes")) === "0");
    const now = Date.now();
    await eventually(() => fs.statSync(this.file("sockets/snapshot/confirmed")).mtimeMs > now);
  }
}

// Starts a site and runs `prepare` before the file's tests, and removes it after them.
export function useSite(options, prepare) {
  const site = new Site(options);
  before(async () => {
    await site.start();
    await prepare?.(site);
  });
  after(() => site.remove());
  return site;
}
