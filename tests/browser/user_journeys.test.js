import assert from "node:assert/strict";
import { test } from "node:test";

import { DESK, overflowOf, PHONE, useBrowser } from "../support/browser.js";
import { PASSWORD, sample, useSite } from "../support/site.js";

const site = useSite({ demo: true });
const open = useBrowser(site);

for (const javaScriptEnabled of [true, false]) {
  for (const viewport of [PHONE, DESK]) {
    test(`from sign-up to a reply at ${viewport.width} pixels, ${javaScriptEnabled ? "with" : "without"} JavaScript`, async (t) => {
      const page = await open(t, { javaScriptEnabled, viewport });
      const email = `new-${viewport.width}-${javaScriptEnabled}@example.com`;
      const press = async (role, name) => {
        assert.equal(await overflowOf(page), 0, page.url());
        await page.getByRole(role, { name }).first().click();
      };
      await page.goto("/");
      await press("link", "Sign up with a work address");
      await page.getByLabel("Work address").fill(email);
      await press("button", "Mail me a code");
      await page.getByLabel("Code from the mail").fill(await site.code(email));
      await page.getByLabel("New password").fill(PASSWORD);
      await press("button", "Confirm");
      assert.match(await page.innerText("#recovery"), /^\w{4}-/);
      await press("link", "I have saved it");
      await press("link", "People of Example");

      assert.ok((await page.locator("#write").boundingBox()).height < 50);
      await page.getByLabel("Text", { exact: true }).fill("Hello, **all**");
      await page.getByLabel("Title").fill("My first thread");
      await page
        .getByLabel("Pictures, videos or PDFs")
        .setInputFiles({ name: "a.png", mimeType: "image/png", buffer: sample("grey.png").bytes });
      if (!javaScriptEnabled) await press("button", "Start a thread");
      await page.locator(".look :is(img, canvas)").waitFor();
      await press("button", "Start a thread");
      await page.waitForURL(/\/example\/\d+/);
      assert.equal(await page.innerText("#p1 strong"), "all");
      assert.equal(await page.locator("#p1 .file img").count(), 1);

      await page.getByLabel("Text", { exact: true }).fill(">>1 and a reply");
      await press("button", "Reply");
      assert.equal(await page.innerText("#p2 .text"), ">>1 and a reply");
      assert.equal(await page.innerText("#p1 > header .quote"), ">>2");
      assert.equal(await page.inputValue("[name=text]"), "");
    });
  }
}

test("without JavaScript a member votes, searches, and switches to office mode and Russian", async (t) => {
  const member = await site.member();
  const thread = await member.write("/talk/", {
    text: "Which canteen?",
    poll: "North\nSouth",
    file: sample("grey.png"),
  });
  const page = await open(t, { as: member, javaScriptEnabled: false, viewport: PHONE });
  await page.goto("/search");
  await page.getByRole("searchbox").fill("canteens");
  await page.keyboard.press("Enter");
  assert.equal(await page.innerText("mark"), "canteen");
  await page.click(".post header a");
  await page.getByLabel("South").check();
  await page.getByRole("button", { name: "Vote" }).click();
  await page.getByText("1 vote").waitFor();

  await page.getByRole("button", { name: "office mode" }).click();
  await page.waitForSelector(".office");
  page.requested.length = 0;
  await page.getByRole("button", { name: "Русский" }).click();
  await page.getByText("1 голос").waitFor();
  assert.equal(new URL(page.url()).pathname, thread.path);
  assert.equal(await page.title(), "Заметки");
  assert.deepEqual(
    page.requested.filter((url) => /_media|icon\.svg/.test(url)),
    [],
  );
});

test("a moderator on a phone clears 50 reports with one tap each, never moving the thumb", async (t) => {
  const [author, reporter, moderator] = await Promise.all([
    site.member(),
    site.member(),
    site.staff("moderator"),
  ]);
  const thread = await author.write("/pay/", "Offers");
  for (let number = 0; number < 50; ++number) {
    const text = `${number % 2 ? "Spam" : "Fine"} ${number}. ${"And some more words. ".repeat((number % 7) * 3)}`;
    const post = await author.write(number % 10 === 9 ? "/pay/" : thread.path, text);
    (
      await reporter.post("/report", {
        post: post.ref,
        reason: "spam",
        note: number % 3 ? "" : "Please look",
      })
    ).expect(200);
  }
  // Russian has the longer labels.
  const page = await open(t, {
    as: moderator,
    view: "ru",
    javaScriptEnabled: false,
    viewport: PHONE,
    hasTouch: true,
  });
  await page.goto("/mod");
  const spots = new Set();
  let taps = 0;
  for (let left = 50; left > 0; --left) {
    // What the screen shows of its first case, with no scrolling.
    const seen = await page.evaluate(() => {
      // The moderator has read the case by now.
      for (const animation of document.getAnimations()) animation.finish();
      const cases = [...document.querySelectorAll(".case")];
      const first = cases.find((one) => one.getBoundingClientRect().top >= 0);
      const text = first.querySelector(".text");
      const act = text.textContent.startsWith("Spam") ? "delete" : "keep";
      const { x, y, height } = first.querySelector(`[value=${act}]`).getBoundingClientRect();
      return {
        cases: cases.length,
        x: Math.round(x),
        y: Math.round(y),
        height,
        textEnd: text.getBoundingClientRect().bottom,
      };
    });
    assert.equal(seen.cases, left);
    assert.ok(seen.textEnd <= PHONE.height && seen.height >= 40, JSON.stringify(seen));
    if (taps > 0) spots.add(`${seen.x} ${Math.round(seen.y / 10)}`);
    await Promise.all([page.waitForNavigation(), page.touchscreen.tap(seen.x + 20, seen.y + 20)]);
    ++taps;
  }
  t.diagnostic(`${taps} taps`);
  assert.equal(await page.locator(".case").count(), 0);
  assert.equal(spots.size, 2, [...spots].join(", "));
  const kept = (await site.visitor.fresh(thread.api)).json.posts
    .slice(1)
    .map((post) => post.html.slice(0, 4));
  assert.deepEqual(kept, Array(25).fill("Fine"));
});

test("the second half of a double tap in the queue presses nothing", async (t) => {
  const [author, moderator] = await Promise.all([site.member(), site.staff("moderator")]);
  for (const text of ["First", "Second", "Unread"])
    await author.post("/report", { post: (await author.write("/pay/", text)).ref, reason: "spam" });
  const options = { as: moderator, javaScriptEnabled: false, viewport: PHONE, hasTouch: true };
  const page = await open(t, options);
  await page.goto("/mod");
  const button = page.locator(".case [value=delete]").first();
  await Promise.all([page.waitForNavigation(), button.tap()]);
  const { x, y } = await button.boundingBox();
  await Promise.all([page.waitForNavigation(), button.tap()]);
  // Holds the page at 400 ms after it came, however slow this machine is.
  await page.evaluate(() => {
    const guard = document.querySelector(".tap-guard");
    guard.replaceWith(guard.cloneNode());
    for (const animation of document.getAnimations()) {
      animation.pause();
      animation.currentTime = 400;
    }
  });
  await page.touchscreen.tap(x + 20, y + 20);
  await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
  await Promise.all([page.waitForNavigation(), page.locator(".receipt button").tap()]);
  assert.deepEqual(await page.locator(".case > .post .text").allInnerTexts(), ["Second", "Unread"]);
});
