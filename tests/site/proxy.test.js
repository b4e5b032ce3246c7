// A proxy in front of the site, or on the way to it, changes nothing.
import assert from "node:assert/strict";
import net from "node:net";
import { test } from "node:test";

import { sample, useSite } from "../support/site.js";

const site = useSite();

// The reply as it is on the wire, with any chunks' lengths.
async function askOnce(client, path, version, ...lines) {
  const socket = net.connect(site.port, "127.0.0.1");
  const head = [`GET ${path} HTTP/${version}`, "Host: 127.0.0.1", "Connection: close", ...lines];
  socket.write([...head, `Cookie: session=${client.cookies.get("session")}`, "", ""].join("\r\n"));
  const bytes = Buffer.concat(await socket.toArray());
  const end = bytes.indexOf("\r\n\r\n") + 4;
  return { head: bytes.subarray(0, end).toString(), size: bytes.length - end };
}

// On a busy host nginx now and then cuts a reply into one more chunk, whatever it says.
async function ask(...request) {
  const replies = [];
  for (let turn = 0; turn < 3; ++turn) replies.push(await askOnce(...request));
  return replies.sort((one, other) => one.size - other.size)[0];
}

test("a padded reply keeps its size through a proxy, over HTTP/1.0 and without gzip", async () => {
  const [quiet, answered, board] = await Promise.all([
    site.browser(),
    site.browser(),
    site.board(),
  ]);
  const thread = await answered.write(`/${board}/`, { text: "Mine", poll: "Yes\nNo" });
  await (await site.member()).write(thread.path, `>>1 ${"An answer. ".repeat(800)}`);
  await answered.post(`${thread.path}/vote`, { option: 1 });
  await site.settled();
  const gzip = "Accept-Encoding: gzip";
  const paths = ["/account/new", "/account/replies", "/account/session?own=1"];
  for (const path of [...paths, `/account/style.css?thread=${thread.path}`]) {
    for (const way of [["1.1", gzip, "Via: 1.1 proxy"], ["1.0", gzip], ["1.1"], ["1.0"]]) {
      const [one, other] = [await ask(quiet, path, ...way), await ask(answered, path, ...way)];
      assert.equal(one.size, other.size, `${path} ${way}`);
      assert.match(one.head, /^HTTP\/1.1 200 .*Cache-Control: private, no-store, no-transform/s);
      assert.equal(/Content-Encoding: gzip/.test(one.head), way.includes(gzip));
    }
  }
});

test("no proxy may keep a picture or its thumbnail", async () => {
  const member = await site.member();
  for (const access of ["--public", "--members"]) {
    const post = await member.write(`/${await site.board(access)}/`, { file: sample("grey.png") });
    const [{ url, thumb }] = (await member.read(post)).files;
    for (const path of [url, thumb])
      assert.match((await member.get(path)).expect(200).headers["cache-control"], /^private\b/);
  }
});
