import assert from "node:assert/strict";
import { test } from "node:test";

import { overflowOf, PHONE, untilCount, useBrowser } from "../support/browser.js";
import { PASSWORD, sample, useSite } from "../support/site.js";

let member, board, admin;
let threads = 0;
const site = useSite({}, async () => {
  [member, board, admin] = await Promise.all([site.member(), site.board(), site.staff("admin")]);
});
const open = useBrowser(site);

async function openThread(t, options) {
  const thread = await member.write(`/${board}/`, {
    title: `Thread ${++threads}`,
    text: "First line\nSecond line",
  });
  const page = await open(t, { as: member, ...options });
  await page.goto(thread.location);
  return { thread, page, text: page.locator("[name=text]") };
}

test("a click on a number quotes the post and the selection, and Ctrl+Enter posts it as yours", async (t) => {
  const { page, text } = await openThread(t);
  await page.locator("#p1 .text").selectText();
  await page.click("#p1 .number");
  await page.waitForSelector(".floating");
  await page.keyboard.type("Agreed");
  assert.equal(await text.inputValue(), ">>1\n>First line\n>Second line\nAgreed");
  page.requested.length = 0;
  await page.keyboard.press("Control+Enter");
  await page.keyboard.press("Control+Enter");
  await page.waitForSelector("#p2");
  await text.press("Control+Enter");
  await untilCount(page.locator("a[data-you]"), 4);
  assert.deepEqual(await page.locator("a[data-you]").allInnerTexts(), ["#1", ">>2", "#2", ">>1"]);
  assert.equal(await page.locator(".floating, .first-new").count(), 0);
  assert.deepEqual(
    page.requested.filter((url) => url.includes("new=")),
    [],
  );
  await page.reload();
  assert.equal(await page.getAttribute("#p2 .number[data-you]", "data-you"), "(you)");
  assert.equal(await text.inputValue(), "");
});

test("a quick reply on a board's page goes to the post's thread, and fits a phone", async (t) => {
  const { thread, page } = await openThread(t, { viewport: PHONE, hasTouch: true });
  await site.settled();
  await page.goto(`/${board}/?new=1`);
  await page.tap(`[data-post="${thread.ref}"] .number`);
  await page.waitForSelector(".floating");
  assert.equal(await overflowOf(page), 0);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator("[name=text]:visible").count(), 1);
  await page.tap(`[data-post="${thread.ref}"] .number`);
  await page.tap(".floating .main");
  await page.waitForURL(`${thread.path}#p2`);
  assert.equal(
    await page.innerText("#p2 .text"),
    ">>1 First line Second line\n>>1 First line Second line",
  );
});

test("files are chosen, pasted, dropped and removed, and their upload shows its progress", async (t) => {
  const { thread, page, text } = await openThread(t);
  await page.setInputFiles("[type=file]", {
    name: "<b>chosen.png",
    mimeType: "image/png",
    buffer: sample("grey.png").bytes,
  });
  for (const [kind, name] of [
    ["paste", "one-pixel.png"],
    ["drop", "phone-48mp.jpg"],
    ["drop", "tall-screenshot.png"],
  ]) {
    await text.evaluate(
      (field, [type, file, base64]) => {
        const data = new DataTransfer();
        data.items.add(
          new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], file),
        );
        field.dispatchEvent(
          type === "paste"
            ? new ClipboardEvent(type, { clipboardData: data, bubbles: true })
            : new DragEvent(type, { dataTransfer: data, bubbles: true }),
        );
      },
      [kind, name, sample(name).bytes.toString("base64")],
    );
  }
  await page.locator(".attached button").nth(2).click();
  assert.deepEqual(await page.locator(".attached bdi").allInnerTexts(), [
    "<b>chosen.png",
    "one-pixel.png",
    "tall-screenshot.png",
  ]);

  const network = await page.context().newCDPSession(page);
  await network.send("Network.enable");
  await network.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 0,
    downloadThroughput: -1,
    uploadThroughput: 60_000,
  });
  await Promise.all([
    page.waitForFunction(() => document.querySelector("progress")?.value > 0),
    page.click(".write .main"),
  ]);
  await untilCount(page.locator("#p2 .file"), 3);
  assert.equal((await member.read({ ...thread, post: 2 })).files[1].width, 1);
  assert.equal(await page.locator(".attached li, progress").count(), 0);
});

test("the preview shows the markup, and typed tags as text", async (t) => {
  const { page, text } = await openThread(t);
  await text.fill("**bold** >>1 <img src=x>");
  await page.getByRole("button", { name: "Preview" }).click();
  assert.equal(await page.innerText(".outcome strong"), "bold");
  assert.equal(await page.innerText(".outcome .quote"), ">>1");
  assert.match(await page.innerText(".outcome"), /<img src=x>$/);
});

test("a draft survives a reload with its delay, and the delayed post says that it waits", async (t) => {
  const { thread, page, text } = await openThread(t);
  await text.fill("Later");
  await page.getByText("options").click();
  await page.selectOption("[name=delay]", "day");
  await page.reload();
  assert.equal(await text.inputValue(), "Later");
  assert.equal(await page.isVisible("[name=delay]"), true);
  await page.click(".write .main");
  await page.getByRole("link", { name: "My posts" }).click();
  assert.match(await page.innerText("main"), /will be published at.*Later/s);
  await page.goto(thread.path);
  assert.equal(await text.inputValue(), "");
});

test("a draft survives a refusal, a lost connection and an expired sign-in", async (t) => {
  const writer = await site.member();
  const { page, text } = await openThread(t, {
    as: writer,
    refusals: [400, 401, 403, "ERR_INTERNET_DISCONNECTED"],
  });
  const refusedWith = async (reason) => {
    await page.click(".write .main");
    await page.getByRole("alert").getByText(reason).waitFor();
    assert.equal(await text.inputValue(), "Worth keeping");
  };
  await text.fill("Worth keeping");
  await page.getByText("options").click();
  for (const name of ["op", "badge", "spoiler", "mute"])
    await page.locator(`[name=${name}]`).waitFor({ state: "hidden" });
  await page.dispatchEvent("[name=op]", "click");
  await refusedWith("Only whoever started the thread");
  await page.click("[name=op]");
  await page.context().setOffline(true);
  await refusedWith("The site did not answer");
  await page.context().setOffline(false);
  (await writer.request("DELETE", "/api/v1/session")).expect(204);
  await site.settled();
  await refusedWith("You need to sign in");

  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("alert").getByRole("link").click(),
  ]);
  await tab.fill("[name=login]", writer.login);
  await tab.fill("[name=password]", PASSWORD);
  await tab.keyboard.press("Enter");
  await tab.waitForURL("/boards");
  await page.reload();
  await page.click(".write .main");
  assert.equal(await page.innerText("#p2 .text"), "Worth keeping");
});

test("a page from before its board had poster ids says so before it posts", async (t) => {
  const own = await site.board();
  const thread = await member.write(`/${own}/`, { text: "Opening" });
  const page = await open(t, { as: member, viewport: PHONE, hasTouch: true, refusals: [409] });
  await page.goto(thread.location);
  await page.fill("[name=text]", "Written without an id");
  await site.sql(`UPDATE boards SET poster_ids = true WHERE name = '${own}'`);
  await page.click(".write .main");
  assert.match(
    await page.getByRole("alert").innerText(),
    /will now all show the same made-up name/,
  );
  await page.getByRole("button", { name: "Post anyway" }).click();
  assert.equal(await page.innerText("#p2 .text"), "Written without an id");
});

test("a first post from a company's network goes out only by “Post anyway”", async (t) => {
  await site.command("domain", "add", "example.com", "--company", "Example");
  const id = await site.sql("SELECT id FROM companies");
  (
    await admin.post("/admin/companies", {
      act: "change_company",
      id,
      name: "Example",
      networks: "127.0.0.1",
    })
  ).expect(303);
  const { page, text } = await openThread(t, { as: await site.member(), refusals: [409] });
  await text.fill("From my desk");
  await page.click(".write .main");
  assert.match(await page.getByRole("alert").innerText(), /company’s network/);
  await page.getByRole("button", { name: "Post anyway" }).click();
  assert.equal(await page.innerText("#p2 .text"), "From my desk");
});
