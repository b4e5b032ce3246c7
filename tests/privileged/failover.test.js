import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";

import { Cluster } from "../support/cluster.js";
import { underLoad } from "../support/load.js";
import { eventually, sample, within } from "../support/site.js";

const cluster = new Cluster();
const { hosts } = cluster;
const [one, two] = hosts;
let token;
before(async () => {
  await cluster.start();
  ({ token } = await one.member());
});
after(() => cluster.remove());

const shows = async (host, path, text) => (await host.visitor.get(path)).text.includes(text);

test("the thread cap holds across hosts", async () => {
  const board = await one.board("--max-threads", 5, "--archive-days", 0);
  await Promise.all(
    Array.from({ length: 50 }, (_, i) =>
      hosts[i % 2].client({ token }).write(`/${board}/`, `racing ${i}`),
    ),
  );
  const statuses = await Promise.all(
    Array.from(
      { length: 50 },
      async (_, i) => (await two.visitor.get(`/${board}/${i + 1}`)).status,
    ),
  );
  assert.deepEqual(statuses, [...Array(45).fill(404), ...Array(5).fill(200)]);
});

test("what is posted or deleted on one host is fresh on the other, under the same validators", async () => {
  const { path, board } = await one.client({ token }).write(`/${await one.board()}/`, "opening");
  await Promise.all([two.visitor.get(path), two.visitor.get(`/${board}/`)]);
  const written = await one
    .client({ token })
    .write(path, { text: "from the first", file: sample("grey.png") });
  await Promise.all([
    within(2, () => shows(two, path, "from the first")),
    within(3, () => shows(two, `/${board}/`, "from the first")),
  ]);
  const { url } = (await two.visitor.read(written)).files[0];
  (await two.visitor.get(url)).expect(200);
  await eventually(async () => {
    const { etag, "last-modified": date } = (await one.visitor.get(path)).headers;
    return (
      date &&
      (await two.visitor.get(path, { "if-none-match": etag, "if-modified-since": date })).status ===
        304
    );
  });

  await one.command("post", "delete", written.ref);
  (await two.visitor.get(url)).expect(404);
  await Promise.all(
    [path, `/${board}/`].map((page) =>
      within(3, async () => !(await shows(two, page, "from the first"))),
    ),
  );
});

test("a ban and the limits hold across hosts", async () => {
  const lounge = await one.board("--members");
  const rude = await two.member();
  const { ref, path } = await rude.write(`/${lounge}/`, "rude");
  await one.command("ban", ref, "--reason", "rudeness");
  (await rude.post(path, { text: "again" })).expect(401);
  await within(3, async () => (await rude.get(path)).status === 404);

  await Promise.all(hosts.map((host) => host.configure({ "limits.enabled": true })));
  const replies = await Promise.all(
    [0, 1, 2, 3].map((i) => hosts[i % 2].client({ token }).post(path, { text: `racing ${i}` })),
  );
  assert.deepEqual(replies.map(({ status }) => status).sort(), [303, 429, 429, 429]);
  await Promise.all(hosts.map((host) => host.configure({ "limits.enabled": false })));
});

test("a backup passes over a standby that is named first", async () => {
  await one.configure({ "database.connection": one.connection.replace("5432,5433", "5433,5432") });
  await one.command("backup");
  assert.equal(
    fs.readdirSync(one.file("backups")).filter((name) => !name.startsWith(".")).length,
    1,
  );
  await one.configure({ "database.connection": one.connection });
});

for (const [name, dying, living] of [
  ["first", one, two],
  ["second", two, one],
]) {
  test(`the site goes on when the ${name} host is killed`, async () => {
    const member = cluster.client({ token });
    const { reads } = await underLoad(one, member, async (load) => {
      await dying.cutOff();
      await load.progress(8);
      const { board } = await member.write(`/${load.threads[0].board}/`, "opened without it");
      await eventually(() => shows(living, `/${board}/`, "opened without it"));
      await dying.powerOn();
      await eventually(() => shows(dying, `/${board}/`, "opened without it"));
    });
    assert.deepEqual([...reads], [200]);
  });
}

test("the database lets go of the sessions of a host that was killed", async () => {
  await two.cutOff();
  const count = `SELECT count(*) FROM pg_stat_activity WHERE client_addr = '${two.address}'`;
  assert.notEqual(await cluster.sql(count), "0");
  await eventually(async () => (await cluster.sql(count)) === "0");
  await two.powerOn();
});

test("workers and refreshers follow the promotion of a standby by themselves", async () => {
  const member = cluster.client({ token });
  await underLoad(one, member, async (load) => {
    await cluster.control("primary", "stop", "--mode=immediate");
    for (const host of hosts) (await host.visitor.get("/readyz")).expect(503);
    await cluster.control("standby", "promote");
    await load.progress(8);
    const { board } = await member.write(`/${load.threads[0].board}/`, "after the promotion");
    for (const host of hosts)
      await eventually(() => shows(host, `/${board}/`, "after the promotion"));
  });
});
