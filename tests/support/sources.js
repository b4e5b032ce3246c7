// The product's own files, for tests that check them against each other.
import fs from "node:fs";
import path from "node:path";

import { filesUnder, ROOT } from "./site.js";

// [path, text] of each file under the folders whose name matches.
export const sources = (pattern, ...folders) =>
  folders
    .flatMap((folder) => filesUnder(path.join(ROOT, folder)))
    .filter((file) => pattern.test(file))
    .map((file) => [path.relative(ROOT, file), fs.readFileSync(file, "utf8")]);

export const templates = () => sources(/\.(html|xml)$/, "templates");

// [first group, path] of each match in the files.
export const matchesIn = (files, pattern) =>
  files.flatMap(([file, text]) => [...text.matchAll(pattern)].map((match) => [match[1], file]));

// A map from table.name to the phrase. It reads only the TOML that language files use.
export function phrasesIn(toml) {
  const phrases = new Map();
  let table;
  for (const [, heading, name, long, short] of toml.matchAll(
    /^\[(\w+)\]$|^(\w+) = (?:"""([^]*?)"""|"(.*)")$/gm,
  )) {
    if (heading) table = heading;
    else phrases.set(`${table}.${name}`, long ?? short);
  }
  return phrases;
}
