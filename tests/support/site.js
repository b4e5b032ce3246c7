// A whole site from scripts/run, for one test file.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before } from "node:test";

import { Client } from "./client.js";
import { createDatabase, dropDatabase, sharedCluster } from "./database.js";
import {
  BIN,
  childrenOf,
  eventually,
  filesUnder,
  freePort,
  output,
  ROOT,
  run,
  within,
} from "./system.js";

export * from "./system.js";
export const POOLS = ["pages", "slow", "uploads", "search", "bulk"];
export const PASSWORD = "correct horse battery";

// One of the media cases, as a form's file.
export const sample = (name) => ({
  name,
  bytes: fs.readFileSync(path.join(ROOT, "tests/convert/cases", name)),
});

const SLEEPERS = "pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";

const asToml = (config) =>
  Object.entries(config)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join("");

export class Site {
  #names = 0;
  #database;
  #readMail = new Set();

  // `config` has keys such as "accounts.badge_members". `launcher` is a command to start it under.
  // `ownCluster` is for tests that stop or configure PostgreSQL, or read its files or its log.
  constructor({
    limits = false,
    demo = false,
    config = {},
    launcher = [],
    ownCluster = false,
  } = {}) {
    this.launcher = launcher;
    this.flags = [...(demo ? [] : ["--empty"]), ...(limits ? [] : ["--no-limits"])];
    this.dir = fs.mkdtempSync(path.join(os.tmpdir(), "breakroom-test-"));
    fs.chmodSync(this.dir, 0o755);
    this.connection = `host=${this.file("sockets/pg")} dbname=breakroom`;
    if (sharedCluster && !ownCluster && !config["database.connection"]) {
      this.#database = path.basename(this.dir);
      this.connection = `host=${sharedCluster} dbname=${this.#database}`;
      config = { ...config, "database.connection": this.connection };
    }
    fs.writeFileSync(this.file("local.toml"), asToml(config));
  }

  async start() {
    if (this.#database && !this.process) await createDatabase(this.#database);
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
    if (this.#database) await dropDatabase(this.#database);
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

  // The flags of `disclose` and `bar`.
  order(reason = "an order") {
    return ["--reason", reason, "--key", this.file("disclosure.key")];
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
    const old = POOLS.map((pool) => this.workers(pool));
    for (const pool of POOLS) process.kill(this.pid(pool), "SIGUSR2");
    await eventually(() =>
      POOLS.every((pool, at) => {
        const workers = this.workers(pool);
        return workers.length === old[at].length && !workers.some((pid) => old[at].includes(pid));
      }),
    );
  }

  // The admin command's output. `attempt` lets it fail.
  command(...args) {
    return output(this.file("breakroom"), args);
  }

  attempt(...args) {
    return run(this.file("breakroom"), args);
  }

  #pg(program, ...args) {
    return output(this.file("pg"), [program, "--dbname", this.connection, ...args], { cwd: "/" });
  }

  sql(query) {
    return this.#pg("psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", query);
  }

  dump() {
    return this.#pg("pg_dump");
  }

  // Runs `meanwhile` while another session holds what the statement locks.
  async whileLocked(statement, meanwhile) {
    const holder = this.sql(`BEGIN; ${statement}; SELECT pg_sleep(600)`).catch(() => {});
    await this.untilSleeping();
    try {
      return await meanwhile();
    } finally {
      await this.sql(`SELECT pg_terminate_backend(pid) FROM ${SLEEPERS}`);
      await holder;
    }
  }

  // Until a session of this site's database is in pg_sleep().
  untilSleeping() {
    return eventually(async () => (await this.sql(`SELECT count(*) FROM ${SLEEPERS}`)) === "1");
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

  // An invited account with the cookies of its sign-in. It has `login` and `recoveryCode`.
  // The form signs it in with one password hash, where the API would take two.
  async browser(options) {
    this.invite ??= this.command("invite", "new", "--uses", 100000);
    const client = this.client(options);
    const fields = { invite: await this.invite, password: PASSWORD };
    const reply = (await client.post("/invite", fields)).expect(200);
    for (const name of ["steps", "fresh"]) client.cookies.delete(name);
    return Object.assign(client, {
      login: reply.find(/id="login">(.*?)</),
      recoveryCode: reply.find(/id="recovery">(.*?)</),
    });
  }

  // The same with a bearer token, in place of the cookies.
  async member(options) {
    const client = await this.browser(options);
    client.token = client.cookies.get("session");
    client.cookies.clear();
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
    // In one session, since a new one for each look is costly.
    await this.sql(`DO $$ BEGIN
      WHILE EXISTS (SELECT FROM changes) LOOP
        ASSERT clock_timestamp() < statement_timestamp() + '30 s', 'the refresher leaves changes';
        COMMIT;
        PERFORM pg_sleep(0.02);
      END LOOP;
    END $$`);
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
