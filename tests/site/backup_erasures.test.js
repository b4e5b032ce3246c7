import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { filesUnder, PASSWORD, sample, useSite } from "../support/site.js";

const site = useSite();
const spare = useSite();

const restore = (backup, live) =>
  spare.attempt("restore", backup, "--keys", site.file("keys.toml"), "--erasures-from", live);

test("a restore erases again what members have erased since the backup, and nothing else", async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  const board = await site.board();
  const [ann, bob, cy, dee] = await Promise.all(
    ["ann", "bob", "cy", "dee"].map((name) => site.colleague(`${name}@acme.example`)),
  );
  await dee.write(`/${board}/`, "unlinked before the backup");
  (await dee.post("/account/posts", { act: "unlink_all" })).expect(303);
  const kept = await dee.write(`/${board}/`, "kept");
  const deleted = await ann.write(kept.path, { text: "regret-1", file: sample("one-pixel.png") });
  const unlinked = await ann.write(kept.path, "unlinked");
  await bob.write(kept.path, "regret-2");
  const ofCy = await cy.write(kept.path, "all unlinked");
  await dee.post(kept.path, { text: "regret-3", delay: "day" });
  const id = await site.sql("SELECT id FROM pending_posts");
  await dee.post(kept.path, { text: "regret-4", delay: "day" });
  const backup = await site.command("backup");
  // On the site's own host the files are still there, and a move has put them under another board.
  fs.cpSync(site.file("media/boards", board), spare.file("media/boards/moved"), {
    recursive: true,
  });

  (await ann.post("/account/posts", { act: "delete", post: deleted.ref })).expect(303);
  // The next erasure then names a post that the backup has at another address.
  await site.command("thread", "move", kept.path, await site.board());
  (await ann.post("/account/posts", { act: "unlink", post: unlinked.ref })).expect(303);
  (await bob.post("/account/delete", { password: PASSWORD, with_posts: "1" })).expect(303);
  (await cy.post("/account/posts", { act: "unlink_all" })).expect(303);
  (await dee.post("/account/posts", { act: "withdraw", id })).expect(303);
  const edit = { id: await site.sql("SELECT id FROM pending_posts"), text: "mended" };
  (await dee.postJson("/api/v1/posts/edit", edit)).expect(200);

  for (const wrong of ["host=/no/such/folder", spare.connection])
    assert.match((await restore(backup, wrong)).stderr, /nothing was restored/);
  const { stdout, stderr } = await restore(backup, site.connection);
  assert.match(stdout, /Erasures carried over: 4\./, stderr);

  assert.doesNotMatch(await spare.dump(), /regret/);
  assert.equal(await spare.sql("SELECT source FROM pending_posts"), "mended");
  assert.deepEqual(
    filesUnder(spare.file("media")).filter((name) => /\.(png|jpg|webp)$/.test(name)),
    [],
  );
  assert.equal(await spare.sql("SELECT count(*) FROM mailboxes"), "3");
  const disclose = async ({ ref }) =>
    (await spare.attempt("disclose", ref, "--reason", "test")).stdout;
  assert.match(await disclose(kept), /dee@acme/);
  for (const post of [unlinked, ofCy]) assert.doesNotMatch(await disclose(post), /@/);
});
