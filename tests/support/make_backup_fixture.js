// Makes tests/fixtures/backups/VERSION afresh from the programs in build/. Once a version is
// released its fixture never changes, since every later release must open it. Run this on the
// oldest PostgreSQL that we support: an older pg_restore cannot read a newer dump.
import fs from "node:fs";

import { PASSWORD, ROOT, sample, Site } from "./site.js";

const site = new Site();
try {
  await site.start();
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  await site.command("board", "add", "talk", "--title", "Talk");
  await site.command("board", "add", "acme", "--title", "Acme", "--domain", "acme.example");
  const [colleague, invited] = [await site.colleague("ann@acme.example"), await site.member()];
  const voters = await Promise.all(Array.from({ length: 10 }, () => site.member()));
  await site.command("key", "rotate");
  const posts = [
    await invited.write("/talk/", {
      title: "Kept",
      text: "**Привет** from the fixture",
      file: sample("one-pixel.png"),
    }),
    await colleague.write("/talk/1", ">>1 a reply"),
    await colleague.write("/acme/", {
      title: "Ours",
      text: "for Acme alone",
      file: sample("one-pixel.png"),
    }),
    await colleague.write("/talk/", { text: "What do you earn?", poll_number: "Pay" }),
  ];
  for (const [index, voter] of voters.entries()) {
    const number = `${100 + index * 10}k`;
    (await voter.postJson("/api/v1/boards/talk/threads/2/votes", { number })).expect(204);
    (await voter.postJson("/api/v1/boards/talk/threads/1/agreements", { to: 2 })).expect(200);
  }
  await site.settled();

  const folder = `${ROOT}/tests/fixtures/backups/${(await site.command("--version")).split(" ")[1]}`;
  fs.rmSync(folder, { recursive: true, force: true });
  fs.cpSync(await site.command("backup"), `${folder}/backup`, { recursive: true });
  await site.command("key", "save", `${folder}/test-only-keys.toml`);
  const expected = { logins: [colleague.login, invited.login], password: PASSWORD, posts: [] };
  for (const written of posts) {
    const { html, files, agreed, number_poll } = await colleague.read(written);
    expected.posts.push({
      api: written.api,
      post: written.post,
      ref: written.ref,
      html,
      agreed,
      number_poll,
      files: files.map((file) => file.url),
    });
  }
  fs.writeFileSync(`${folder}/expected.json`, `${JSON.stringify(expected, null, 2)}\n`);
  console.log(folder);
} finally {
  await site.remove();
}
