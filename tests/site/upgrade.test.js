// The last release's package is filled and then upgraded, under real systemd. scripts/try-package
// gives the tree and both packages.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { CURL, Host } from "../support/host.js";
import { eventually, PASSWORD, ROOT, within } from "../support/site.js";

const { BREAKROOM_TREE: tree, BREAKROOM_DEB: deb, BREAKROOM_RELEASED_DEB: released } = process.env;

// Later releases may add fields, and must keep the others.
function fieldsOf(old, now) {
  if (old === null || typeof old !== "object") return now;
  if (Array.isArray(old)) return now.map((item, index) => fieldsOf(old[index] ?? null, item));
  return Object.fromEntries(Object.keys(old).map((key) => [key, fieldsOf(old[key], now[key])]));
}

test("an upgrade keeps all that was stored", { skip: !released && "needs packages" }, async (t) => {
  const host = new Host(tree);
  t.after(() => host.remove());
  const { curl, status, ready } = host;
  const cases = path.join(ROOT, "tests/convert/cases");
  fs.mkdirSync(`${host.files}/root`, { mode: 0o700 });
  for (const [from, name] of [
    [released, "old.deb"],
    [deb, "new.deb"],
    [`${cases}/IMG_0006.JPG`, "photo.jpg"],
    [`${cases}/theora.ogv`, "film.ogv"],
  ])
    fs.copyFileSync(from, `${host.files}/root/${name}`);
  await host.boot();
  await host.sh("rm -f /usr/sbin/policy-rc.d; dpkg -i /root/old.deb");
  await host.startServers();
  await host.sh(`breakroom setup --host board.example.org --relay localhost:2525
    breakroom domain add acme.example --company Acme; breakroom board add talk --title Talk
    breakroom board add acme --title Acme --domain acme.example
    sed -i -E 's/^# *((post|thread)_seconds) = .*/\\1 = 0/' /etc/breakroom/breakroom.toml
    systemctl restart breakroom.target`);
  await ready();

  const send = (route, flag, ...fields) =>
    status(route, ...fields.flatMap((field) => [flag, field]));
  const email = "email=ann@acme.example";
  assert.equal(await send("/signup", "-d", email), "200");
  const code = await eventually(() => host.sh("grep -rhoE '^ *[0-9]{8}\\b' /root/inbox || true"));
  const password = `password=${PASSWORD}`;
  assert.equal(await send("/signup/confirm", "-d", email, `code=${code}`, password), "200");
  for (const [route, ...fields] of [
    ["/talk/", "title=Salaries", "text=**Привет**", "poll=Yes\nNo", "file=@/root/photo.jpg"],
    ["/talk/1", "text=>>1 a film", "file=@/root/film.ogv"],
    ["/acme/", "title=Ours", "text=>>/talk/1 for Acme alone", "file=@/root/photo.jpg"],
  ])
    assert.equal(await send(route, "-F", ...fields), "303");
  assert.equal(await send("/talk/1/vote", "-d", "option=2"), "303");
  const read = async (board) => JSON.parse(await curl(`/api/v1/boards/${board}/threads/1?new=1`));
  await within(60, async () => (await read("talk")).posts[1].files[0].url);
  const old = [await read("talk"), await read("acme")];
  const files = old.flatMap(({ posts }) => posts.flatMap((post) => post.files));
  const sums = () =>
    host.sh(
      `for route; do ${CURL} --fail https://board.example.org$route | sha256sum; done`,
      ...files.flatMap(({ url, thumb }) => [url, thumb]),
    );
  const oldSums = await sums();
  const backup = await host.sh("breakroom backup");

  await host.sh("dpkg -i /root/new.deb");
  await ready();
  // An old token has no author key, so everyone signs in again.
  await eventually(async () => (await status("/account/new")) === "303");
  assert.equal(await status("/acme/1"), "404");
  assert.equal(await send("/login", "-d", "login=ann@acme.example", password), "303");
  assert.equal(await status("/account/new"), "200");
  assert.deepEqual(fieldsOf(old, [await read("talk"), await read("acme")]), old);
  assert.equal(await sums(), oldSums);
  assert.match(await curl("/account/posts"), /for Acme alone/);
  await eventually(async () => /Salaries/.test(await curl("/search?q=salary")));
  await send("/talk/1/vote", "-d", "option=1");
  assert.deepEqual(fieldsOf(old[0], await read("talk")), old[0], "a second vote does not count");
  assert.equal(await send("/acme/1", "-F", "text=after", "file=@/root/photo.jpg"), "303");
  await host.sh(
    "breakroom verify $1; breakroom setup; systemctl start breakroom-{housekeeping,backup}",
    backup,
  );
  await ready();
  assert.match(await host.sh("! breakroom doctor"), /disclosure\.key/);
  await host.sh("shred --remove /var/lib/breakroom/disclosure.key; breakroom doctor");
  assert.equal(await host.sh("systemctl list-units --failed --no-legend 'breakroom*'"), "");
});
