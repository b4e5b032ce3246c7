import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, useBrowser } from "../support/browser.js";
import { output, PASSWORD, useSite } from "../support/site.js";
import { totpCode } from "../support/totp.js";

const site = useSite({ config: { "site.name": 'Чай & "Co": 100% #1' } });
const open = useBrowser(site);

for (const [issuer, options] of [
  ['Чай & "Co"  100% #1', { colorScheme: "dark", javaScriptEnabled: false }],
  ["Notes", { view: "en.office" }],
]) {
  test(`a scanner reads the key and the issuer ${issuer} from the QR code`, async (t) => {
    const page = await open(t, { as: await site.member(), viewport: PHONE, ...options });
    await page.goto("/account/totp");
    await page.screenshot({ path: site.file("screen.png") });
    const scanned = await output("zbarimg", ["--quiet", "--raw", site.file("screen.png")]);
    assert.equal(scanned, await page.getAttribute("[href^=otpauth]", "href"));
    const { pathname, searchParams } = new URL(scanned);
    assert.equal(decodeURIComponent(pathname), `/${issuer}:account`);
    assert.equal(searchParams.get("issuer"), issuer);

    await page.fill("[name=totp]", await totpCode(searchParams.get("secret")));
    await page.fill("[name=password]", PASSWORD);
    await page.click("main .main");
    await page.waitForURL(/done=totp_on/);
  });
}
