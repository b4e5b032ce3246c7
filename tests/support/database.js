// The PostgreSQL cluster that the sites of one run share. Each site has a database in it.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

import { BIN, output } from "./system.js";

export function pgProgram(name) {
  const newest = Math.max(...fs.readdirSync("/usr/lib/postgresql").map(Number));
  return `/usr/lib/postgresql/${newest}/bin/${name}`;
}

// The folder of its socket. A file that runs alone has no such cluster.
export const sharedCluster = process.env.BREAKROOM_CLUSTER;

function sql(statement) {
  const server = `host=${process.env.BREAKROOM_CLUSTER} port=5432 user=breakroom dbname=postgres`;
  return output(pgProgram("psql"), [server, "-Xc", statement]);
}

// Offers the cluster of scripts/with-postgres to the test files that this process starts.
export async function shareCluster() {
  assert.match(process.env.PGHOST ?? "", /breakroom-postgres/, "use scripts/with-postgres");
  process.env.BREAKROOM_CLUSTER = process.env.PGHOST;
  await sql("CREATE DATABASE migrated");
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), "breakroom-template-"));
  const config = path.join(dir, "breakroom.toml");
  fs.writeFileSync(
    config,
    'database.connection = "dbname=migrated"\npaths.keys = "keys.toml"\npaths.media = "media"\n',
  );
  await output(path.join(BIN, "breakroom"), ["--config", config, "migrate"]);
  fs.rmSync(dir, { recursive: true });
  // Some tests reach other clusters, and count on libpq's defaults.
  for (const name of ["PGHOST", "PGUSER", "PGDATABASE"]) delete process.env[name];
}

export const createDatabase = (name) => sql(`CREATE DATABASE "${name}" TEMPLATE migrated`);
export const dropDatabase = (name) => sql(`DROP DATABASE IF EXISTS "${name}" WITH (FORCE)`);
