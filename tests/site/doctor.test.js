import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { assertFault, commandOn, configWith } from "../support/doctor.js";
import { BIN, eventually, freePort, run, useSite } from "../support/site.js";
import { startSmtp } from "../support/smtp.js";

const site = useSite({ ownCluster: true }, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  await site.colleague("ann@acme.example");
});

const doctorOn = (bytes, ...flags) => commandOn(site, bytes, ["doctor", ...flags]);
const doctor = (changes = {}, ...flags) => doctorOn(configWith(site, changes), ...flags);

test("the disclosure key on the host is a fault, and a sound site passes every check", async () => {
  assertFault(await doctor(), "disclosure key", /still on this host/, /disclosure\.key.*shred/);
  fs.rmSync(site.file("disclosure.key"));
  const { status, stdout } = await doctor();
  assert.equal(status, 0, stdout);
  assert.deepEqual(
    [...stdout.matchAll(/^ok +(.*?):/gm)].map((match) => match[1]),
    [
      "config",
      "pages",
      "database",
      "schema",
      "keys",
      "disclosure key",
      "permissions",
      "disk",
      "media helper",
      "mail",
      "refresher",
      "queues",
      "backups",
    ],
  );
});

test("a fault of the config is named with its line", async () => {
  for (const [text, finding] of [
    [
      "\ufeff# mine\r\n[mail]\r\nrelya = 'x'\r\n",
      /line 3: unknown key mail.relya. Did you mean mail.relay\?/,
    ],
    ["[Site]\nName = 'x'", /line 2: unknown key Site.Name. Did you mean site.name\?/],
    [
      "[site]\n\nkeep_days = 3",
      /line 3: unknown key site.keep_days. Did you mean backup.keep_days\?/,
    ],
    ["relay = 'x'", /line 1: relay is outside a \[table\]. Did you mean mail.relay\?/],
    ["[site]\nfavourite_colour = 1", /line 2: unknown key site.favourite_colour$/],
    ["[backup]\nkeep_days = '7'", /line 2: backup.keep_days must be a whole number/],
    ["site.url = 'board.example'", /line 1: site.url must start with https/],
    ["site.url = 'https://a.example/forum'", /line 1: site.url must end with the host/],
    ["mail.from = 'Desk <a@b.example>'", /line 1: mail.from must be a bare address/],
    ["mail.relay = 'smtp://a:b@c.example'", /line 1: mail.relay must not hold the login/],
    ['site.name = "a\\nb"', /line 1: site.name must be one line/],
    ["site.name = ' '", /line 1: site.name must not be empty/],
    ["paths.media = ''", /line 1: paths.media must not be empty/],
    ["backup.directory = '~/backups'", /line 1: backup.directory must be spelt out/],
    ["\nsite.name = “Tea”", /line 2: /],
    [Buffer.from("\ufeff[site]\n", "utf16le"), /is not UTF-8/],
  ])
    assertFault(await doctorOn(text), "config", finding, /edit it/);
  assertFault(
    await run(`${BIN}/breakroom`, ["--config", site.file("none"), "doctor"]),
    "config",
    /No such file/,
    /breakroom setup/,
  );
  assertFault(
    await run(`${BIN}/breakroom`, ["--config", site.dir, "doctor"]),
    "config",
    /is a folder/,
    /./,
  );
  assertFault(await doctor({ "site.language": "xx" }), "pages", /site.language/, /reload/);
});

test("a database that is away, old, in the locale C or logging statements", async () => {
  assertFault(
    await doctor({ "database.connection": "dbname=missing" }),
    "database",
    /"missing" does not exist/,
    /breakroom setup/,
  );
  await site.sql("CREATE DATABASE plain TEMPLATE template0 LOCALE 'C'");
  const plain = await doctor({ "database.connection": "dbname=plain" });
  assertFault(plain, "database", /locale is not UTF-8/, /C.UTF-8/);
  assertFault(plain, "schema", /has schema 0/, /breakroom migrate/);
  for (const [name, wrong, right] of [
    ["log_statement", "mod", "none"],
    ["log_min_duration_statement", 9000, -1],
    ["log_min_error_statement", "error", "panic"],
    ["log_parameter_max_length", -1, 0],
    ["log_error_verbosity", "default", "terse"],
  ]) {
    assertFault(
      await doctor({ "database.connection": `options=-c${name}=${wrong}` }),
      "database",
      /logs statements/,
      new RegExp(`^set ${name} = ${right} for .* managed server`),
    );
  }
});

test("keys that are missing, damaged or another site's", async () => {
  const keys = fs.readFileSync(site.file("keys.toml"), "utf8");
  assertFault(
    await doctor({ "paths.keys": "other.keys" }),
    "keys",
    /other.keys: No such file/,
    /saved copy/,
  );
  for (const [text, finding] of [
    [keys.slice(0, 100), /damaged/],
    [keys.replace(/^1 = .*/m, `1 = "${"0".repeat(64)}"`), /do not open .* key 1/],
  ]) {
    fs.writeFileSync(site.file("other.keys"), text, { mode: 0o600 });
    assertFault(await doctor({ "paths.keys": "other.keys" }), "keys", finding, /saved copy/);
  }
});

test("each loose permission comes with a command that mends it", async () => {
  await site.command("backup");
  for (const [name, mode] of [
    ["keys.toml", 0o640],
    ["media", 0o755],
    ["backups", 0o755],
  ]) {
    fs.chmodSync(site.file(name), mode);
    const result = await doctor();
    assertFault(result, "permissions", new RegExp(`others can read .*${name}`), /^chmod /);
    await run("sh", ["-c", result.stdout.match(/To mend it: (.*)/)[1]]);
  }
  assert.equal((await doctor()).status, 0);
  assertFault(
    await doctor({ "mail.password": "secret" }),
    "permissions",
    /others can read .*other.toml/,
    /chmod 640/,
  );
});

test("a full disk, a missing helper, a stopped refresher and old backups", async () => {
  fs.mkdirSync(site.file("stale"));
  fs.writeFileSync(site.file("stale/confirmed"), "");
  fs.utimesSync(site.file("stale/confirmed"), 0, Date.now() / 1000 - 300);
  fs.mkdirSync(site.file("old/2020-01-01T000000Z"), { recursive: true, mode: 0o700 });
  const result = await doctor({
    "limits.free_megabytes": 1e9,
    "paths.media_helper": `${BIN}/none`,
    "paths.snapshot": "stale",
    "backup.directory": "old",
  });
  assertFault(result, "disk", /only \d+ MB free/, /make room/);
  assertFault(result, "media helper", /./, /paths.media_helper/);
  assertFault(result, "refresher", /last ran 3\d\d s ago/, /systemctl start/);
  assertFault(result, "backups", /hours old/, /breakroom backup/);
});

test("a relay that is down, lacks TLS, or works", async (t) => {
  const port = await freePort();
  const relay = { "mail.directory": "", "mail.relay": ` SMTP://127.0.0.1:${port} ` };
  assertFault(await doctor(relay), "mail", /connect/, /host and port/);
  const server = startSmtp(port, site.file("inbox"));
  t.after(server.stop);
  await eventually(async () => (await doctor(relay)).status === 0);
  assertFault(await doctor({ ...relay, "mail.require_tls": true }), "mail", /SSL/, /port for TLS/);
  assert.deepEqual(server.mails(), []);

  assert.match((await doctor(relay, "--mail-to", " Me@Acme.example")).stdout, /took a test mail/);
  assert.match(server.mails()[0], /X-RcptTo: me@acme.example/);
});
