// The recipes of docs/backup.md, taken from the page so that the tests run what it shows.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { BIN, eventually, output, ROOT } from "./site.js";

// The page's block of code that contains `words`.
export function recipe(words) {
  const page = fs.readFileSync(`${ROOT}/docs/backup.md`, "utf8");
  const blocks = [...page.matchAll(/^```\w+\n(.*?)^```$/gms)].map((match) => match[1]);
  return blocks.find((block) => block.includes(words)) ?? assert.fail(`no recipe has ${words}`);
}

export const unitSendingTo = (folder) => recipe("ExecStart=rsync").replace(/\S+@\S+/, `${folder}/`);

// As on a host that has the programs and no site.
export const WITHOUT_SITE = {
  PATH: `${BIN}:${process.env.PATH}`,
  BREAKROOM_CONFIG: "/no/such/breakroom.toml",
};

// Decrypts a backup with stock age into a new folder beside `keys`, and returns that folder.
export async function openWithAge(backup, keys) {
  const folder = fs.mkdtempSync(path.join(path.dirname(keys), "opened-"));
  const script = recipe("age --decrypt").replace(/^backup=.*/, "");
  await output("bash", ["-eo", "pipefail", "-c", script], {
    cwd: folder,
    env: { ...WITHOUT_SITE, backup, keys },
  });
  return folder;
}

// A map from each media file's name to its path in an encrypted backup.
export async function storedPaths(backup, keys) {
  const script = 'breakroom key identity --keys "$1" | age -d -i - "$0/names.age"';
  const lines = await output("sh", ["-c", script, backup, keys], { env: WITHOUT_SITE });
  return new Map([...lines.matchAll(/^(\S+) (\S+)$/gm)].map(([, stored, name]) => [name, stored]));
}

// Leaves a running site as setup does, so that a restore takes it.
export async function emptySite(site) {
  await eventually(() =>
    site.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public").then(
      () => true,
      () => false,
    ),
  );
  for (const folder of ["boards", "withheld", "sources"])
    fs.rmSync(site.file("media", folder), { recursive: true, force: true });
  await site.command("migrate");
}
