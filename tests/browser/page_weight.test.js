import assert from "node:assert/strict";
import { test } from "node:test";

import { useBrowser } from "../support/browser.js";
import { sample, useSite } from "../support/site.js";

const site = useSite();
const open = useBrowser(site);

test("a thread's first load has under 20 KB of script and 8 KB of style, gzipped", async (t) => {
  const [member, board] = await Promise.all([site.member(), site.board()]);
  const fields = { text: "Heavy", poll: "Yes\nNo", file: sample("grey.png") };
  const thread = await member.write(`/${board}/`, fields);
  const page = await open(t, { as: member });
  await page.goto(thread.location, { waitUntil: "networkidle" });
  for (const [ending, limit] of [
    [".js", 20_000],
    [".css", 8000],
  ]) {
    let size = 0;
    for (const url of page.requested.filter((one) => one.endsWith(ending)))
      size += (await site.visitor.get(new URL(url).pathname)).expect(200).raw.length;
    t.diagnostic(`${ending}: ${size} bytes`);
    assert.ok(size > 0 && size < limit, `${ending}: ${size} bytes`);
  }
});

test("a member's page asks for all that it needs at once, and for each thing once", async (t) => {
  const [member, board] = await Promise.all([site.member(), site.board()]);
  const thread = await member.write(`/${board}/`, "Light");
  for (const path of [thread.path, `/${board}/`]) {
    const page = await open(t, { as: member });
    await page.goto(path);
    const asked = await page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .filter(({ name }) => /\/account\/|\.js$/.test(name))
        .map(
          ({ name, initiatorType }) =>
            `${initiatorType} ${new URL(name).pathname.split("/").pop()}`,
        ),
    );
    assert.deepEqual(asked.sort(), ["link session", "link style.css", "script script.js"]);
  }
});
