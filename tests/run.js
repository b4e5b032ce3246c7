// Runs test files side by side, with their sites in one PostgreSQL cluster:
// scripts/with-postgres node tests/run.js FILE...
import os from "node:os";
import path from "node:path";
import { run } from "node:test";
import { spec } from "node:test/reporters";

import { shareCluster } from "./support/database.js";

// These start first, so that none of them is left to run alone at the end. `node --test` cannot do
// that, since it sorts its files by name.
const LONGEST = [
  "double_submit",
  "launch_day",
  "database",
  "accessibility",
  "reading_place",
  "processes",
  "cache",
  "idempotency",
  "user_journeys",
  "install",
  "backup",
  "signout",
  "backup_erasures",
  "access",
  "drafts",
  "firefox_and_webkit",
  "bad_input",
  "floods",
  "thread_controls",
];

function rank(file) {
  const place = LONGEST.indexOf(path.basename(file, ".test.js"));
  return place < 0 ? LONGEST.length : place;
}

const files = process.argv
  .slice(2)
  .map((file) => path.resolve(file))
  .sort((one, other) => rank(one) - rank(other));

await shareCluster();
// Many of the tests mostly wait.
run({ files, concurrency: 2 * os.availableParallelism() + 1 })
  .on("test:fail", () => (process.exitCode = 1))
  .compose(new spec())
  .pipe(process.stdout);
