// What Chromium leaves on the disk.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";

import { launchOn } from "../support/browser.js";
import { filesUnder, PASSWORD, sample, useSite } from "../support/site.js";
import { grow } from "../support/threads.js";

const site = useSite();

// Chromium stores some texts in UTF-16.
const filesWith = (folder, text) =>
  filesUnder(folder)
    .filter((file) => {
      const bytes = fs.readFileSync(file);
      return bytes.includes(text) || bytes.includes(text, 0, "utf16le");
    })
    .map((file) => path.relative(folder, file));

for (const ending of ["a sign-out", "closing the browser"]) {
  test(`a shared device's files hold no login, text or post's number after ${ending}`, async (t) => {
    const [member, other, board] = await Promise.all([site.member(), site.member(), site.board()]);
    const thread = await other.write(`/${board}/`, { title: "Canteen rumours", text: "Well?" });
    await grow(site, thread, 136, 10);
    const profile = fs.mkdtempSync(path.join(os.tmpdir(), "breakroom-profile-"));
    const context = await launchOn(profile, { baseURL: site.url });
    t.after(async () => {
      await context.close();
      fs.rmSync(profile, { recursive: true, force: true });
    });
    const requested = [];
    context.on("request", (request) => requested.push(request.url()));
    const page = await context.newPage();
    await page.goto("/login");
    await page.getByText("Only a private window").waitFor();
    await page.locator("[name=login]").pressSequentially(member.login);
    await page.locator("[name=password]").pressSequentially(PASSWORD);
    await page.getByLabel("Shared device").check();
    await page.click("main .main");
    await page.waitForURL("/boards");

    await page.goto(thread.path, { waitUntil: "networkidle" });
    await page.fill("[name=text]", "Zanzibar was my idea");
    const file = { name: "mombasa.png", mimeType: "image/png", buffer: sample("grey.png").bytes };
    await page.setInputFiles("[type=file]", file);
    await page.locator(".look canvas").waitFor();
    await page.click(".write .main");
    await page.click("#p138 .own");
    await page.fill("[name=text]", "Zanzibar was our idea");
    await page.click("main .main");
    await page.locator("#p138 .number[data-you]").waitFor();
    await page.fill("[name=text]", "Timbuktu is a draft");
    if (ending === "a sign-out") {
      await page.goto("/account");
      await page.click("[data-signs-out] button");
      await page.waitForURL("/login");
    }
    await context.close();

    assert.deepEqual(
      requested.filter((url) => /\b138\b/.test(url)),
      [],
    );
    // The history shows that the search can find something.
    assert.notDeepEqual(filesWith(profile, "Canteen rumours"), []);
    const secrets = [member.login, PASSWORD, "Zanzibar", "Timbuktu", "mombasa"];
    for (const secret of [...secrets, `${thread.thread}/138`, "#p138", "=138"])
      assert.deepEqual(filesWith(profile, secret), [], secret);
  });
}
