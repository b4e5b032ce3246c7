// What lies between the site and a database of the operator's own: poolers, and clients' versions.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { test } from "node:test";

import { assertFault, commandOn, configWith } from "../support/doctor.js";
import { eventually, freePort, useSite } from "../support/site.js";

const site = useSite({ ownCluster: true });
const command = (changes, args, launcher) =>
  commandOn(site, configWith(site, changes), args, launcher);

test("PgBouncer is refused in transaction mode, and works in session mode", async (t) => {
  const port = await freePort();
  const server = `host=${fs.realpathSync(site.file("sockets/pg"))} dbname=breakroom user=breakroom`;
  const ini = site.file("pgbouncer.ini");
  fs.writeFileSync(
    ini,
    `[databases]
shared = ${server} pool_mode=transaction
own = ${server} pool_mode=session
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
`,
  );
  const user = process.getuid() === 0 ? ["--user", "postgres"] : [];
  const pooler = spawn("/usr/sbin/pgbouncer", [...user, ini], { stdio: "ignore" });
  const exited = once(pooler, "exit");
  t.after(() => pooler.kill() && exited);
  const through = (name, ...args) =>
    command({ "database.connection": `host=127.0.0.1 port=${port} dbname=${name}` }, args);

  await eventually(async () => (await through("own", "board", "list")).status === 0);
  assert.match((await through("own", "doctor")).stdout, /^ok +database/m);
  assertFault(await through("shared", "doctor"), "database", /pooler in transaction mode/, /./);
  assert.match((await through("shared", "migrate")).stderr, /pool_mode = session/);
});

// Puts a script before the real pg_dump.
function withDumper(script) {
  fs.mkdirSync(site.file("bin"), { recursive: true });
  fs.writeFileSync(site.file("bin/pg_dump"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return ["env", `PATH=${site.file("bin")}:${process.env.PATH}`];
}

test("a backup uses the client that fits the server, whichever comes first", async () => {
  for (const version of ["9.6", "49.0"]) {
    const launcher = withDumper(`echo "pg_dump (PostgreSQL) ${version}"; test "$1" = --version`);
    const { status, stderr } = await command({}, ["backup"], launcher);
    assert.equal(status, 0, stderr);
  }
});

test("a key's passphrase reaches pg_dump, but not by its command line", async () => {
  const seen = site.file("seen");
  const launcher = withDumper(
    `[ "$1" = --version ] || { echo "$*"; cat "$PGSERVICEFILE"; echo "$PGSERVICEFILE"; } >${seen}
    exec /usr/bin/pg_dump "$@"`,
  );
  const connection = { "database.connection": "dbname=breakroom sslpassword=hunter2" };
  const { status, stderr } = await command(connection, ["backup"], launcher);
  assert.equal(status, 0, stderr);
  const [commandLine, , setting, file] = fs.readFileSync(seen, "utf8").split("\n");
  assert.doesNotMatch(commandLine, /hunter2/);
  assert.deepEqual([setting, fs.existsSync(file)], ["sslpassword=hunter2", false]);
});
