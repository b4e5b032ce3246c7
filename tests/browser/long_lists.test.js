import assert from "node:assert/strict";
import { test } from "node:test";

import { useBrowser } from "../support/browser.js";
import { faultsOfLayout } from "../support/layout.js";
import { fillLists } from "../support/long_lists.js";
import { useSite } from "../support/site.js";

let admin, lists;
const site = useSite({}, async () => {
  admin = await site.staff("admin");
  lists = await fillLists(site, await site.member(), 210);
});
const open = useBrowser(site);

for (const view of ["en", "ru"]) {
  test(`each long list and its links to other pages fit a narrow phone: ${view}`, async (t) => {
    const page = await open(t, { as: admin, view, viewport: { width: 320, height: 740 } });
    for (const path of Object.keys(lists.rows)) {
      await page.goto(path);
      assert.deepEqual(await page.evaluate(faultsOfLayout), [], path);
      await page.locator("a[rel=next]").click();
      await page.waitForURL(/page=2/);
    }
  });
}
