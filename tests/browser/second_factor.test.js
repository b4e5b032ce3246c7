import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, useBrowser } from "../support/browser.js";
import { output, PASSWORD, useSite } from "../support/site.js";
import { totpCode, turnTotpOn } from "../support/totp.js";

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

test("signing in asks for the app's code only after the password, which is typed once", async (t) => {
  const member = await site.browser();
  const key = await turnTotpOn(member);
  const page = await open(t, { viewport: PHONE, javaScriptEnabled: false, refusals: [401] });
  const send = async (fields) => {
    for (const [name, value] of Object.entries(fields)) await page.fill(`[name=${name}]`, value);
    await Promise.all([page.waitForEvent("load"), page.locator("main .main").press("Enter")]);
  };
  await page.goto("/login?next=/faq");
  assert.equal(await page.locator("[name=totp]").count(), 0);
  await send({ login: member.login, password: PASSWORD });
  assert.equal(await page.locator("[name=password]").count(), 0);
  assert.ok(!(await page.content()).includes(PASSWORD));
  await send({ totp: "000000" });
  assert.match(await page.innerText(".error"), /wrong or used/);
  await send({ totp: await totpCode(key, 30) });
  assert.equal(page.url(), `${site.url}/faq`);
});

test("a checked password serves only its own login, and a broken one is asked for again", async () => {
  const [member, other] = await Promise.all([site.browser(), site.browser()]);
  await turnTotpOn(member);
  const asked = await site.client().post("/login", { login: member.login, password: PASSWORD });
  const sealed = asked.expect(401).find(/name="checked_password" value="(.*?)"/);
  const send = (login, checked_password) =>
    site.client().post("/login", { login, checked_password });
  (await send(member.login, sealed)).expect(401, /second factor/);
  for (const reply of [await send(other.login, sealed), await send(member.login, "zz")])
    assert.match(reply.expect(401, /password again/).text, /type="password"/);
});
