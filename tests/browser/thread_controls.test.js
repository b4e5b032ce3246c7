import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, untilCount, untilScriptStarted, useBrowser } from "../support/browser.js";
import { eventually, PASSWORD, sample, useSite } from "../support/site.js";

let member, far, thread, files;
const site = useSite({}, async () => {
  const [board, other] = [await site.board(), await site.board()];
  member = await site.member();
  far = await member.write(`/${other}/`, `From afar <img src=x>${"\nline".repeat(80)}`);
  thread = await member.write(`/${board}/`, { title: "Chain", text: `First >>${far.path}#1` });
  await member.write(thread.path, "Second >>1");
  await member.write(thread.path, "Third >>2");
  await member.write(thread.path, "||hidden|| and ||>>1||");
  files = await member.write(`/${board}/`, {
    title: "Files",
    file: [sample("IMG_0006.JPG"), sample("vp9-opus.webm")],
  });
  await member.write(files.path, { file: sample("grey.png"), spoiler: 1 });
  await eventually(async () => (await member.read(files)).files[1].url);
  await site.settled();
});
const open = useBrowser(site);

const previews = (page) => page.locator(".popup .text");
const media = (page) =>
  page.requested.filter((url) => url.includes("/_media/")).map((url) => new URL(url).pathname);

async function assertInWindow(page) {
  const { width, height } = page.viewportSize();
  for (const popup of await page.locator(".popup").all()) {
    const box = await popup.boundingBox();
    assert.ok(
      box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height,
      JSON.stringify(box),
    );
  }
}

test("previews nest, reach other threads, stay while the pointer travels and go when it leaves", async (t) => {
  const page = await open(t);
  await page.goto(thread.path);
  await page.hover("#p3 .text .quote");
  for (const depth of [1, 2]) {
    await untilCount(previews(page), depth);
    const box = await previews(page).last().locator(".quote").boundingBox();
    await page.mouse.move(box.x + 5, box.y + 5, { steps: 4 });
  }
  await untilCount(previews(page), 3);
  assert.deepEqual(
    (await previews(page).allInnerTexts()).map((text) => text.split(" ")[0]),
    ["Second", "First", "From"],
  );
  assert.match(await previews(page).last().innerText(), /<img src=x>/);
  assert.equal(await page.locator("#p1").count(), 1);
  await assertInWindow(page);
  await page.mouse.move(1270, 5);
  await untilCount(previews(page), 0);

  await page.hover("#p1 > header .quote");
  assert.match(await previews(page).innerText(), /^Second/);
});

test("a first tap previews a quote within the window, a tap outside closes it, and a second tap follows it", async (t) => {
  const page = await open(t, { viewport: PHONE, hasTouch: true });
  await page.goto(thread.path);
  await page.tap("#p1 .text .quote");
  assert.match(await previews(page).innerText(), /^From afar/);
  await assertInWindow(page);
  await page.tap("h1");
  await untilCount(previews(page), 0);
  await page.tap("#p1 .text .quote");
  await previews(page).waitFor();
  await page.tap("#p1 .text .quote");
  await page.waitForURL(`${far.path}#p1`);
});

test("the keyboard opens a preview, enters it and comes back", async (t) => {
  const page = await open(t);
  await page.goto(thread.path);
  const focused = () =>
    page.evaluate(
      () =>
        `${document.activeElement.closest(".popup") ? "preview" : "page"} ${document.activeElement.textContent}`,
    );
  await page.focus("#p3 > header > a:last-of-type");
  await page.keyboard.press("Tab");
  assert.match(await previews(page).innerText(), /^Second/);
  await page.keyboard.press("ArrowDown");
  assert.equal(await focused(), "preview #2");
  await page.keyboard.press("Escape");
  assert.equal(await focused(), "page >>2");
  assert.equal(await previews(page).count(), 0);
});

test("the preview of a deleted post says that it is gone", async (t) => {
  const doomed = await member.write(far.path, "Soon gone");
  const quoting = await member.write(`/${far.board}/`, `>>${far.thread}#${doomed.post}`);
  const page = await open(t);
  await page.goto(quoting.location);
  await site.command("post", "delete", doomed.ref);
  await eventually(async () => !(await site.visitor.get(far.path)).text.includes("Soon gone"));
  await page.hover(".text .quote");
  assert.equal(await page.innerText(".popup"), "That post is gone.");
});

test("a picture expands in place and folds again, and a video is fetched and plays only on a click", async (t) => {
  const [picture, video] = (await member.read(files)).files;
  const page = await open(t);
  await page.goto(files.path);
  await eventually(() => media(page).length === 2);
  assert.deepEqual(media(page).sort(), [picture.thumb, video.thumb].sort());

  await page.click("#p1 .file");
  await eventually(
    async () =>
      (await page.locator("img.expanded").evaluate((image) => image.naturalWidth)) ===
      picture.width,
  );
  assert.equal(await page.locator("#p1 .file").first().locator("img:visible").count(), 1);
  await page.click("img.expanded");
  await untilCount(page.locator(".expanded"), 0);

  await page.click("[data-video]");
  await eventually(() =>
    page.locator("video").evaluate((player) => player.currentTime > 0 && player.videoWidth > 0),
  );
  await page.getByRole("button", { name: "Close" }).click();
  await untilCount(page.locator("video"), 0);
  assert.equal(new URL(page.url()).pathname, files.path);
});

test("office mode and spoilers load a file only when asked", async (t) => {
  const [[picture], [spoiler]] = (await member.fresh(files.api)).json.posts.map(
    (post) => post.files,
  );
  const page = await open(t, { view: "en.office" });
  await page.goto(files.path, { waitUntil: "networkidle" });
  assert.deepEqual(media(page), []);
  await page.getByText("Show file").first().click();
  await page.getByText("Spoiler", { exact: true }).click();
  await eventually(() => media(page).length === 2);
  assert.deepEqual(media(page), [picture.url, spoiler.url]);
});

test("spoiler text opens by tap and by keyboard, and a tap never follows a covered link", async (t) => {
  const page = await open(t, { viewport: PHONE, hasTouch: true });
  await page.goto(thread.path);
  const [plain, linked] = await page.locator(".spoiler").all();
  const isCovered = (spoiler) =>
    spoiler.evaluate((element) => getComputedStyle(element).color === "rgba(0, 0, 0, 0)");
  assert.deepEqual([await isCovered(plain), await isCovered(linked)], [true, true]);
  await page.focus("#p4 > header > a:last-of-type");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await linked.tap();
  assert.equal(await previews(page).count(), 0);
  await page.tap("h1");
  assert.deepEqual([await isCovered(plain), await isCovered(linked)], [false, false]);
  assert.equal(new URL(page.url()).hash, "");
});

test("times show in the reader's zone and the page's language", async (t) => {
  const time = new Date((await member.read(thread)).time);
  const inTokyo = new Date(time.getTime() + 9 * 3600_000).toISOString().slice(11, 16);
  const page = await open(t, { timezoneId: "Asia/Tokyo", view: "ru" });
  await page.goto(thread.path);
  assert.match(await page.innerText("#p1 time"), new RegExp(`[а-я].* ${inTokyo}$`));
});

test("a hidden thread stays folded on the board, in the catalog and on the front page until it is shown", async (t) => {
  const page = await open(t);
  const item = page.locator(`[data-thread="${thread.path}"]`);
  await page.goto(`/${thread.board}/`);
  await item.getByRole("button", { name: "hide" }).click();
  await page.reload();
  assert.equal(await item.locator(".post:visible").count(), 0);
  await page.goto("/");
  assert.deepEqual([await item.count(), await item.isVisible()], [1, false]);
  await page.goto(`/${thread.board}/catalog`);
  assert.doesNotMatch(await item.innerText(), /First/);
  await item.getByRole("button", { name: "show" }).click();
  assert.match(await item.innerText(), /First/);
});

test("a watched thread is listed with its new posts, and opens with a line at the first", async (t) => {
  const watched = await member.write(`/${far.board}/`, { title: "<b>Watch</b> me", text: "Start" });
  const page = await open(t);
  await page.goto(watched.location);
  await page.getByRole("button", { name: "watch" }).click();
  await page.goto("/about");
  await member.write(watched.path, "One");
  await member.write(watched.path, "Two");
  await page.goto("/");
  await page.getByText("+2").waitFor();
  await page.locator("#watched").getByText("<b>Watch</b> me").click();
  await page.getByRole("button", { name: "unwatch" }).waitFor();
  await page.waitForSelector("#p3");
  await page.goto("/about");
  const third = await member.write(watched.path, "Three");
  await page.goto(third.location);
  assert.equal(await page.getAttribute(".first-new", "id"), "p4");
  await page.goto("/");
  await page.locator("#watched").getByRole("button", { name: "unwatch" }).click();
  assert.equal(await page.isVisible("#watched"), false);
});

test("the Back button brings no draft back after a sign-out", async (t) => {
  const page = await open(t, { as: await site.member() });
  await page.goto(far.path);
  await page.fill("[name=text]", "About my boss");
  await page.getByRole("link", { name: "account" }).click();
  await page.getByRole("button", { name: "Sign out", exact: true }).click();
  await page.waitForURL("/login");
  await page.evaluate(() => history.go(-2));
  await page.waitForURL(far.path);
  await page.waitForSelector("#write");
  for (const text of await page.locator("[name=text]").all())
    assert.equal(await text.inputValue(), "");
});

for (const [way, leave] of Object.entries({
  "signing out": (page) => page.getByRole("button", { name: "Sign out", exact: true }).click(),
  "deleting the account": async (page) => {
    await page.locator("summary", { hasText: "Delete my account" }).click();
    await page.fill("[action='/account/delete'] [name=password]", PASSWORD);
    await page.getByRole("button", { name: "Delete my account" }).click();
  },
})) {
  test(`${way} wipes what the browser remembers, even if it ignores Clear-Site-Data`, async (t) => {
    const leaver = await site.member();
    const page = await open(t, { as: leaver });
    await page.goto(far.path);
    await page.fill("[name=text]", `Mine, before ${way}`);
    await page.keyboard.press("Control+Enter");
    await page.waitForSelector("a[data-you]");
    await page.getByRole("button", { name: "watch" }).click();
    await page.fill("[name=text]", "A draft");
    const stored = (tab) =>
      tab.evaluate(() =>
        Object.keys(localStorage)
          .map((key) => key.split(" ")[0])
          .sort(),
      );

    const second = await page.context().newPage();
    await second.goto("/login?done=deleted");
    await eventually(async () => `${await stored(second)}` === "drafts,owner,seen,watched");
    await second.route(/\/logout|\/account\/delete/, async (route) => {
      const reply = await leaver.post(new URL(route.request().url()).pathname, {
        password: PASSWORD,
      });
      await site.settled();
      await route.fulfill({ status: 303, headers: { location: reply.expect(303).location } });
    });
    await second.goto("/account");
    const reloaded = page.waitForEvent("load");
    await leave(second);
    await second.waitForURL("/login");
    assert.deepEqual(await stored(second), []);
    await reloaded;
    await untilScriptStarted(page);
    assert.equal(await page.locator("a[data-you]").count(), 0);
    assert.equal(await page.inputValue("[name=text]"), "");
  });
}
