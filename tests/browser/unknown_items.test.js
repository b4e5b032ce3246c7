import assert from "node:assert/strict";
import { test } from "node:test";

import { useBrowser } from "../support/browser.js";
import { useSite } from "../support/site.js";

const site = useSite();
const open = useBrowser(site);

const stored = (page) => page.evaluate(() => ({ ...localStorage }));

for (const who of ["visitor", "member"]) {
  test(`a ${who}'s next page erases each stored item that the script does not know`, async (t) => {
    const page = await open(t);
    if (who === "member") {
      const { cookies } = await site.browser();
      await page
        .context()
        .addCookies([...cookies].map(([name, value]) => ({ name, value, url: site.url })));
    }
    await page.goto("/about");
    const known = { hidden: '{"/b/7":true}', "drafts 1": '{"path":"/b/7","time":1}' };
    const unknown = { own: '{"b/7/2":true}', drafts: '{"/b/7":{"text":"My boss"}}', "a b": "1" };
    await page.evaluate((items) => void Object.assign(localStorage, items), {
      ...known,
      ...unknown,
    });
    await page.reload();
    const { owner, ...items } = await stored(page);
    assert.equal(owner === "", who === "visitor");
    assert.deepEqual(items, known);
  });
}
