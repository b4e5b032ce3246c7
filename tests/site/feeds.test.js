import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { launch } from "../support/browser.js";
import { unescape } from "../support/client.js";
import { sample, useSite, within } from "../support/site.js";

const TITLE = `<b>"Q&A"</b> ]]> it's 👩‍💻`;
let member, board, thread, browser, parser;
const site = useSite({}, async () => {
  [member, board] = await Promise.all([site.member(), site.board()]);
  thread = await member.write(`/${board}/`, {
    title: TITLE,
    text: '**Pay** "<x>" & ||secret||',
    file: sample("grey.png"),
    description1: 'A "grey" <b>',
    poll: "<Yes>\nNo",
  });
  await member.write(thread.path, {
    text: ">>1 yes\uFFFF\u000B",
    file: sample("one-pixel.png"),
    spoiler: 1,
  });
  await site.settled();
});
before(async () => (parser = await (browser = await launch()).newPage()));
after(() => browser.close());

// As a real XML parser reads it.
async function feed(path) {
  const reply = (await site.visitor.fresh(path)).expect(200);
  assert.match(reply.headers["content-type"], /^application\/atom\+xml/);
  return parser.evaluate((xml) => {
    const root = new globalThis.DOMParser().parseFromString(xml, "application/xml").documentElement;
    if (root.querySelector("parsererror"))
      throw new Error(root.querySelector("parsererror").textContent);
    const fields = (element) =>
      Object.fromEntries(
        [...element.children].map((child) => [
          child.getAttribute("rel") ?? child.tagName,
          child.getAttribute("href") ?? child.textContent,
        ]),
      );
    return {
      ...fields(root),
      namespace: root.namespaceURI,
      entries: [...root.querySelectorAll("entry")].map(fields),
    };
  }, reply.text);
}

const preview = (reply) =>
  Object.fromEntries(
    [...reply.text.matchAll(/property="og:(\w+)" content="(.*?)"/g)].map(([, name, value]) => [
      name,
      unescape(value),
    ]),
  );

test("a board's feed is well-formed Atom, with each thread's title as text", async () => {
  const path = (await site.visitor.get(`/${board}/`)).find(
    /type="application\/atom\+xml" href="(.*?)"/,
  );
  const {
    namespace,
    self,
    entries: [entry],
  } = await feed(path);
  assert.deepEqual([namespace, self], ["http://www.w3.org/2005/Atom", site.url + path]);
  assert.deepEqual([entry.title, entry.link], [TITLE, `${site.url}${thread.path}#p1`]);
  assert.equal(
    entry.content,
    `<p><img src="${entry.enclosure}" alt="A &quot;grey&quot; &lt;b&gt;"></p><strong>Pay</strong> &quot;&lt;x&gt;&quot; &amp; ▒▒▒<ul><li>&lt;Yes&gt;</li><li>No</li></ul>`,
  );
  const { headers } = (await site.visitor.get(new URL(entry.enclosure).pathname)).expect(200);
  assert.match(
    (await site.visitor.get(path)).text,
    new RegExp(
      `"enclosure" type="${headers["content-type"]}" length="${headers["content-length"]}"`,
    ),
  );
  assert.deepEqual((await feed(`/${await site.board()}/feed.atom`)).entries, []);
});

test("a thread's feed has its posts newest first, with times to the minute and no spoiler", async () => {
  const { updated, entries } = await feed(`${thread.path}/feed.atom`);
  assert.deepEqual(
    entries.map((entry) => entry.id.split("#")[1]),
    ["p2", "p1"],
  );
  for (const time of [updated, ...entries.map((entry) => entry.updated)])
    assert.match(time, /^\d{4}-\d\d-\d\dT\d\d:\d\d:00Z$/);
  assert.equal(entries[0].enclosure, undefined);
  assert.match(entries[1].content, /&amp; ▒▒▒<ul>/);
});

test("a deleted post leaves the feeds", async () => {
  const opener = await member.write(`/${board}/`, "Regretted");
  await site.command("post", "delete", (await member.write(opener.path, "Also regretted")).ref);
  assert.equal((await feed(`${opener.path}/feed.atom`)).entries.length, 1);
  await site.command("post", "delete", opener.ref);
  assert.deepEqual(
    (await feed(`/${board}/feed.atom`)).entries.map((entry) => entry.title),
    [TITLE],
  );
  (await site.visitor.fresh(`${opener.path}/feed.atom`)).expect(404);
});

test("a link's preview has the title, the text without spoilers, and an uncovered picture", async () => {
  const { title, description, url, image } = preview(await site.visitor.get(thread.location));
  assert.deepEqual([title, description, url], [TITLE, 'Pay "<x>" & ▒▒▒', site.url + thread.path]);
  assert.match(
    (await site.visitor.get(new URL(image).pathname)).headers["content-type"],
    /^image\//,
  );
  const covered = await member.write(`/${board}/`, {
    text: "Look",
    file: sample("grey.png"),
    spoiler: 1,
  });
  const { title: untitled, image: none } = preview(await site.visitor.get(covered.location));
  assert.deepEqual([untitled, none], ["Look", undefined]);
  for (const path of ["/", `/${board}/`, `/${board}/catalog`])
    assert.equal(preview(await site.visitor.get(path)).url, site.url + path);
});

test("a private board has no feed and no preview, even for its readers", async () => {
  const closed = await site.board("--members");
  const secret = await member.write(`/${closed}/`, "Between us");
  for (const path of [`/${closed}/`, `/${closed}/catalog`, secret.path])
    assert.doesNotMatch((await member.get(path)).expect(200).text, /og:|feed\.atom/);
  for (const client of [member, site.visitor]) {
    for (const path of [`/${closed}/feed.atom`, `${secret.path}/feed.atom`])
      (await client.get(path)).expect(404);
  }
});

test("closing the site takes its feeds away", async () => {
  await site.command("site", "close");
  const isGone = (client, path) =>
    within(3, async () => (await client.get(`${path}/feed.atom`)).status === 404);
  await Promise.all([isGone(site.visitor, `/${board}`), isGone(member, thread.path)]);
});
