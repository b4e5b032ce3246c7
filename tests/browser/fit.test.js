import assert from "node:assert/strict";
import { test } from "node:test";

import { untilScriptStarted, useBrowser } from "../support/browser.js";
import { playBusyDay, visit } from "../support/busy_day.js";
import { faultsOfLayout } from "../support/layout.js";
import { useSite } from "../support/site.js";

let day;
const site = useSite({ demo: true }, async () => (day = await playBusyDay(site)));
const open = useBrowser(site);

// Both sides of each width at which the style changes.
const WIDTHS = [320, 360, 412, 640, 641, 704, 1280];

for (const view of ["en", "ru"]) {
  for (const who of ["visitor", "member", "admin"]) {
    test(`nothing is cut, spills or touches on the ${who}'s pages: ${view}`, async (t) => {
      const { as, pages } = day.tours.find((tour) => tour.who === who);
      const page = await open(t, { as, view, refusals: [401, 403, 404] });
      const faults = new Map();
      for (const stop of pages) {
        await visit(page, stop);
        await untilScriptStarted(page);
        for (const isOpen of [false, true]) {
          await page.evaluate(
            (all) => document.querySelectorAll("details").forEach((one) => (one.open ||= all)),
            isOpen,
          );
          for (const width of WIDTHS) {
            await page.setViewportSize({ width, height: 740 });
            for (const fault of await page.evaluate(faultsOfLayout))
              if (!faults.has(fault))
                faults.set(fault, `${[stop].flat()[0]} at ${width}: ${fault}`);
          }
        }
      }
      assert.deepEqual([...faults.values()], []);
    });
  }
}

test("the check finds each kind of fault", async (t) => {
  const page = await open(t, { as: day.tours[1].as, view: "ru" });
  for (const [path, width, selector, style, fault] of [
    ["/talk/", 360, ".tools", { gap: "0" }, /touch: .*следить and .*скрыть/],
    [
      "/talk/",
      360,
      ".name span",
      { width: "4em", overflow: "hidden", whiteSpace: "nowrap" },
      /cut: .*breakroom/,
    ],
    ["/talk/", 360, ".reply", { width: "1em", display: "block" }, /broken word: .*ответить/],
    ["/account/posts", 1280, ".files", { float: "left" }, /spills: <img>/],
  ]) {
    await page.setViewportSize({ width, height: 740 });
    await page.goto(path);
    await page
      .locator(selector)
      .evaluateAll((all, change) => all.forEach((one) => Object.assign(one.style, change)), style);
    assert.match((await page.evaluate(faultsOfLayout)).join("\n"), fault);
  }
});
