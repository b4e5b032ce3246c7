// The login under which the whole of Chromium offers to save a new password.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";

import { launchOn, overflowOf, PHONE } from "../support/browser.js";
import { filesUnder, PASSWORD, sleep, useSite } from "../support/site.js";

const site = useSite({}, () => site.command("domain", "add", "acme.example", "--company", "Acme"));

// Runs `visit` in a new profile, and returns `filesWith(text)`: the names of the profile's files
// that then have the text. Chromium writes the login to "Login Data" when it offers to save.
async function afterVisit(t, javaScriptEnabled, visit) {
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), "breakroom-profile-"));
  const options = { baseURL: site.url, viewport: PHONE, locale: "en-GB", javaScriptEnabled };
  const context = await launchOn(profile, options);
  t.after(async () => {
    await context.close();
    fs.rmSync(profile, { recursive: true, force: true });
  });
  const page = await context.newPage();
  const type = (name, text, form = "main") =>
    page.locator(`${form} [name=${name}]`).pressSequentially(text);
  const send = async (button = "main .main") => {
    assert.equal(await overflowOf(page), 0);
    await Promise.all([page.waitForNavigation({ waitUntil: "networkidle" }), page.click(button)]);
  };
  await visit({ page, type, send });
  // An offer is noted when its bubble closes.
  await sleep(500);
  await context.close();
  return (text) =>
    filesUnder(profile)
      .filter((file) => {
        const bytes = fs.readFileSync(file);
        return bytes.includes(text) || bytes.includes(text, 0, "utf16le");
      })
      .map((file) => path.basename(file));
}

const assertOffered = (filesWith, login) => assert.ok(filesWith(login).includes("Login Data"));

test("an invited member's password is saved under their login, with nothing typed", async (t) => {
  let login;
  const filesWith = await afterVisit(t, false, async ({ page, send }) => {
    await page.goto(`/invite?code=${await site.command("invite", "new")}`);
    await send();
    login = await page.innerText("#login");
  });
  assertOffered(filesWith, login);
});

for (const [name, isMailedHere] of [
  ["that was just mailed", true],
  ["typed beside the code", false],
]) {
  test(`a sign-up's password is saved under the address ${name}`, async (t) => {
    const email = `${isMailedHere ? "ann" : "bob"}@acme.example`;
    const filesWith = await afterVisit(t, false, async ({ page, type, send }) => {
      await page.goto(isMailedHere ? "/signup" : "/signup/confirm");
      await type("email", email);
      await (isMailedHere ? send() : site.client().post("/signup", { email }));
      await type("code", await site.code(email));
      await send();
      await page.locator("#recovery").waitFor();
    });
    assertOffered(filesWith, email);
  });
}

test("a changed password is saved under the login that was typed", async (t) => {
  const member = await site.member();
  const filesWith = await afterVisit(t, false, async ({ page, type, send }) => {
    const value = member.token ?? member.cookies.get("session");
    await page.context().addCookies([{ name: "session", value, url: site.url }]);
    await page.goto("/account");
    await page.locator("summary", { hasText: "Change the password" }).click();
    const form = "[action='/account/password']";
    await type("login", member.login, form);
    await type("password", PASSWORD, form);
    await send(`${form} > button`);
    await page.getByText("The password is changed").waitFor();
  });
  assertOffered(filesWith, member.login);
});

test("a recovered password is saved under the new login, and not under the code", async (t) => {
  const { recoveryCode } = await site.member();
  let login;
  const filesWith = await afterVisit(t, false, async ({ page, type, send }) => {
    await page.goto("/recover");
    await type("code", recoveryCode);
    await send();
    login = await page.innerText("#login");
    await send();
    await page.waitForURL("/boards");
  });
  assertOffered(filesWith, login);
  assert.ok(!filesWith(recoveryCode).includes("Login Data"));
});

test("a shared device keeps neither the offered login nor the offered password", async (t) => {
  const secrets = [];
  const filesWith = await afterVisit(t, true, async ({ page, send }) => {
    const invite = await site.command("invite", "new");
    await page.goto(`/invite?code=${invite}`, { waitUntil: "networkidle" });
    secrets.push(await page.inputValue("[name=login]"), await page.innerText(".offer"));
    await page.getByLabel("Shared device").check();
    await send();
    assert.equal(await page.innerText("#login"), secrets[0]);
  });
  assert.deepEqual(secrets.flatMap(filesWith), []);
});

test("with the script, typing after a tap replaces the generated password", async (t) => {
  await afterVisit(t, true, async ({ page }) => {
    await page.goto(`/invite?code=${await site.command("invite", "new")}`, {
      waitUntil: "networkidle",
    });
    await page.click("[name=password]");
    await page.keyboard.type(PASSWORD);
    assert.equal(await page.inputValue("[name=password]"), PASSWORD);
  });
});
