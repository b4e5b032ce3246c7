import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { underLoad } from "../support/load.js";
import { output, sample, Site } from "../support/site.js";

test("a full disk refuses uploads clearly, and reading and text go on", async (t) => {
  const site = new Site({ config: { "limits.free_megabytes": 0 } });
  const disks = [site.file("media"), site.file("nginx/temp")];
  t.after(async () => {
    await site.stop();
    await output("umount", disks);
    await site.remove();
  });
  for (const disk of disks) {
    fs.mkdirSync(disk, { recursive: true });
    await output("mount", ["-t", "tmpfs", "-o", "size=8m", "none", disk]);
  }
  await site.start();
  const member = await site.member();

  const { reads, writes } = await underLoad(site, member, async (load) => {
    const { path } = load.threads[0];
    for (const disk of disks)
      assert.throws(() => fs.writeFileSync(`${disk}/filler`, Buffer.alloc(9 << 20)), {
        code: "ENOSPC",
      });
    (await member.post(path, { file: { name: "large.jpg", bytes: Buffer.alloc(300000) } })).expect(
      507,
      /disk is full/,
    );
    fs.truncateSync(`${disks[1]}/filler`);
    // From no room for the upload to no room for what is made of it.
    for (let room = 0; room < 3; room++) {
      const reply = await member.post(path, { file: sample("phone-48mp.jpg"), text: "kept" });
      assert.equal(reply.expect(507, /disk is full/).typed, "kept");
      fs.truncateSync(
        `${disks[0]}/filler`,
        (fs.statSync(`${disks[0]}/filler`).size -
          sample("phone-48mp.jpg").bytes.length / 2 -
          4096) |
          0,
      );
    }
    await load.progress();
    for (const disk of disks) fs.rmSync(`${disk}/filler`);
    await member.write(path, { file: sample("grey.png"), text: "room again" });
  });
  assert.deepEqual([...reads], [200]);
  assert.ok(
    [...writes].every((status) => [303, 507].includes(status)),
    [...writes].join(),
  );
});
