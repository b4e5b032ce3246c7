import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { filesUnder, ROOT } from "../support/site.js";

// Each file by itself and at nginx's level, as they are sent.
const gzipped = (ending) =>
  filesUnder(`${ROOT}/static`)
    .filter((file) => file.endsWith(ending))
    .reduce((sum, file) => sum + gzipSync(fs.readFileSync(file), { level: 6 }).length, 0);

for (const [what, ending, limit] of [
  ["script", ".js", 15_000],
  ["style", ".css", 8000],
]) {
  test(`the ${what} is under ${limit} bytes, gzipped`, (t) => {
    const size = gzipped(ending);
    t.diagnostic(`${size} bytes`);
    assert.ok(size > 0 && size < limit, `${size} bytes`);
  });
}
