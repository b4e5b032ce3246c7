import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { DESK, PHONE, useBrowser } from "../support/browser.js";
import { FAMILY, HEBREW, playBusyDay, visit } from "../support/busy_day.js";
import { PASSWORD, useSite } from "../support/site.js";

let day;
const site = useSite({ demo: true }, async () => (day = await playBusyDay(site)));
const open = useBrowser(site);
const refusals = [401, 403, 404];

async function seriousFindings(page, options) {
  const { violations } = await page.evaluate(
    (all) => window.axe.run({ resultTypes: ["violations"], ...all }),
    options,
  );
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
}

const COLOUR_RULES = { runOnly: ["color-contrast", "link-in-text-block"] };
const openDetails = (page) =>
  page.evaluate(() =>
    document.querySelectorAll("details").forEach((details) => (details.open = true)),
  );

for (const who of ["visitor", "member", "admin"]) {
  test(`each of the ${who}'s pages has no serious axe finding in either theme`, async (t) => {
    const { as, pages } = day.tours.find((tour) => tour.who === who);
    const page = await open(t, { as, refusals, viewport: PHONE });
    const faults = [];
    for (const stop of pages) {
      const status = await visit(page, stop);
      assert.ok(status === 200 || who === "visitor", `${stop}: ${status}`);
      await openDetails(page);
      await page.evaluate(axe.source);
      for (const [colorScheme, viewport, rules] of [
        ["dark", DESK, COLOUR_RULES],
        ["light", PHONE, {}],
      ]) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize(viewport);
        faults.push(
          ...(await seriousFindings(page, rules)).map(
            (finding) => `${stop} (${colorScheme}) ${finding}`,
          ),
        );
      }
    }
    assert.deepEqual(faults, []);
  });
}

test("office mode, a preview and the quick reply have no serious axe finding", async (t) => {
  const page = await open(t, { as: day.tours[1].as, view: "en.office" });
  await page.goto(day.thread.path);
  await page.click("#p2 .number");
  await page.waitForSelector(".floating");
  await page.hover("#p2 .text .quote");
  await page.waitForSelector(".popup");
  await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    assert.deepEqual(await seriousFindings(page), []);
  }
});

test("the queue shows spoiler text uncovered", async (t) => {
  const page = await open(t, { as: day.tours.at(-1).as, javaScriptEnabled: false });
  await page.goto("/mod");
  const colourOf = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((element) => getComputedStyle(element).color);
  assert.equal(await colourOf(".case .spoiler"), await colourOf(".case .text"));
});

// Where the first and the last character of `part` are drawn.
const endsOf = (locator, part) =>
  locator.evaluate((element, wanted) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(wanted));
    const start = walker.currentNode.data.indexOf(wanted);
    return [start, start + wanted.length - 1].map((at) => {
      const range = new Range();
      range.setStart(walker.currentNode, at);
      range.setEnd(walker.currentNode, at + 1);
      return range.getBoundingClientRect().left;
    });
  }, part);

test("each line of a post runs its own way, and emoji stay whole", async (t) => {
  const page = await open(t);
  await page.goto(day.awkward.path);
  const text = page.locator("#p2 .text");
  assert.equal(await text.innerText(), `${HEBREW} >>1\nLeft to right! ${FAMILY}`);
  for (const [part, runsRight] of [
    [HEBREW, false],
    [">>1", true],
    ["Left to right!", true],
  ]) {
    const [first, last] = await endsOf(text, part);
    assert.equal(first < last, runsRight, part);
  }
});

test("a pile of accents draws nothing outside its post", async (t) => {
  const page = await open(t);
  await page.goto(day.awkward.path);
  const post = page.locator("#p3");
  assert.match(await post.innerText(), /\p{M}{2}/u);
  // More than a post may keep, so that the style alone must hold them.
  await page
    .locator("#p3 .text")
    .evaluate((text) => (text.textContent = `Z${"\u0301\u0316".repeat(200)}`));
  await post.scrollIntoViewIfNeeded();
  const box = await post.boundingBox();
  const around = () =>
    Promise.all(
      [box.y - 61, box.y + box.height + 1].map((y) =>
        page.screenshot({ clip: { x: box.x, y, width: 200, height: 60 } }),
      ),
    );
  const withPile = await around();
  await page.locator("#p3 .text").evaluate((text) => (text.style.visibility = "hidden"));
  assert.deepEqual(await around(), withPile);
});

test("what a finger must hit is 44 pixels high on a phone", async (t) => {
  const page = await open(t, { as: day.tours[1].as, viewport: PHONE, hasTouch: true });
  for (const stop of ["/", "/talk/", day.thread.path, "/account", "/signup"]) {
    await page.goto(stop);
    const small = await page
      .locator(":is(header, nav, footer, .acts) a, button, .button, summary, select")
      .filter({ visible: true })
      .evaluateAll((all) =>
        all.filter((one) => one.getBoundingClientRect().height < 44).map((one) => one.outerHTML),
      );
    assert.deepEqual(small, [], stop);
  }
});

test("a link to a members' post leads there after signing in, with every board one tap away", async (t) => {
  const member = await site.member();
  const { path } = await member.write("/lounge/", "Among us");
  const page = await open(t, { refusals, viewport: PHONE });
  await page.goto(`${path}#p1`);
  await page.waitForSelector("main [href$='?via=/login#p1']");
  await page.locator("main").getByRole("link", { name: "Sign in" }).click();
  await page.waitForSelector(`[name=next][value="${path}#p1"]`, { state: "attached" });
  await page.fill("[name=login]", member.login);
  await page.fill("[name=password]", PASSWORD);
  await page.click("main .main");
  await page.waitForURL(`${path}#p1`);
  await page.click("#p1 .reply");
  await page.waitForSelector(".floating");
  assert.equal(await page.inputValue("[name=text]"), ">>1\n");
  await page.click(".nearby [href='/talk/']");
  await page.waitForURL("/talk/");
  await page.click(".nearby [href='/lounge/']");
  await page.waitForURL("/lounge/");
});
