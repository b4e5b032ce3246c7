// What is served is what the poster saw in the form.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { useBrowser } from "../support/browser.js";
import { quartersOf, swipe } from "../support/pictures.js";
import { ROOT, sample, useSite } from "../support/site.js";

let member, board;
const site = useSite({}, async () => {
  [member, board] = await Promise.all([site.member(), site.board()]);
});
const open = useBrowser(site);

async function formWith(t, { name, bytes }) {
  const thread = await member.write(`/${board}/`, name);
  const page = await open(t, { as: member, viewport: { width: 390, height: 720 }, hasTouch: true });
  const touch = await page.context().newCDPSession(page);
  await page.goto(thread.location);
  await page.setInputFiles("[type=file]", { name, mimeType: "image/jpeg", buffer: bytes });
  const canvas = page.locator(".look canvas");
  return {
    async take(tool) {
      await page.getByRole("button", { name: tool }).tap();
      await page.locator(".drawing").waitFor();
    },
    swipe: (from, to) => swipe(touch, canvas, from, to),
    async shown() {
      const address = await canvas.evaluate((element) => element.toDataURL());
      return quartersOf(Buffer.from(address.split(",")[1], "base64"));
    },
    async served() {
      await page.click(".write .main");
      await page.locator("#p2 .file").waitFor();
      const [{ url }] = (await member.read({ ...thread, post: 2 })).files;
      return quartersOf((await member.get(url)).bytes);
    },
  };
}

for (const name of fs.readdirSync(path.join(ROOT, "tests/convert/cases/turned"))) {
  test(`a cover on ${name} lands where it was drawn`, async (t) => {
    const form = await formWith(t, sample(`turned/${name}`));
    await form.take("Cover a part");
    const red = (await form.shown()).split(" ").indexOf("f00");
    const [left, top] = [(red % 2) / 2, Math.floor(red / 2) / 2];
    await form.swipe([left + 0.1, top + 0.1], [left + 0.4, top + 0.4]);
    const shown = await form.shown();
    assert.deepEqual(shown.split(" ").sort(), ["000", "00f", "0f0", "fff"]);
    assert.equal(await form.served(), shown);
  });
}

test("a swipe after a crop changes nothing, and a second crop can only narrow it", async (t) => {
  const form = await formWith(t, sample("IMG_0006.JPG"));
  await form.take("Crop");
  await form.swipe([0.55, 0.1], [0.95, 0.9]);
  const cropped = await form.shown();
  await form.swipe([0.1, 0.9], [0.4, 0.1]);
  assert.equal(await form.shown(), cropped);
  await form.take("Crop");
  await form.swipe([0.05, 0.05], [0.9, 0.45]);
  assert.equal(await form.served(), "0f0 0f0 0f0 0f0");
});
