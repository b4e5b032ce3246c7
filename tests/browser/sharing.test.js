// A memo's way from a phone's form to its readers: as a PDF, a table or a pasted mail.
import assert from "node:assert/strict";
import { test } from "node:test";

import { overflowOf, PHONE, untilCount, useBrowser } from "../support/browser.js";
import { pdf, plain } from "../support/pdf.js";
import { quartersOf, swipe } from "../support/pictures.js";
import { eventually, sample, useSite } from "../support/site.js";

let member, board;
const site = useSite({ config: { "media.picture_megabytes": 1 } }, async () => {
  [member, board] = await Promise.all([site.member(), site.board()]);
});
const open = useBrowser(site);

let threads = 0;
async function openForm(t, options) {
  const thread = await member.write(`/${board}/`, `Memos ${++threads}`);
  const page = await open(t, { as: member, viewport: PHONE, hasTouch: true, ...options });
  await page.goto(thread.location);
  return { page, reply: () => member.read({ ...thread, post: 2 }) };
}

const chosen = ({ name, bytes }, mimeType) => ({ name, mimeType, buffer: bytes });

test("a poster sees a PDF's pages, draws on one or on all, and leaves one out, across a reload", async (t) => {
  const { page, reply } = await openForm(t);
  const touch = await page.context().newCDPSession(page);
  const press = (name) => page.getByRole("button", { name, exact: true }).tap();
  const turnTo = async (number) => {
    await press("Next");
    await page.getByText(`Page ${number} / 3`).waitFor();
  };
  const cover = async (from, to) => {
    await press("Cover a part");
    await swipe(touch, page.locator(".look canvas"), from, to);
  };
  await page.setInputFiles(
    "[type=file]",
    chosen(pdf(["f00", "0f0", "00f"].map(plain)), "application/pdf"),
  );
  await cover([0.1, 0.1], [0.4, 0.4]);
  await turnTo(2);
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());
  await page.getByLabel("Leave this page out").check();
  await turnTo(3);
  await page.getByLabel("Draw on every page").check();
  await cover([0.6, 0.6], [0.9, 0.9]);
  await page.getByLabel("Describe it").fill("The closing memo");
  await page.keyboard.press("Enter");
  assert.equal(await overflowOf(page), 0);
  await untilCount(page.locator(".attached li:not([aria-busy])"), 1);
  await page.reload();
  await page.getByText("Page 1 / 3").waitFor();
  await page.click(".write .main");
  await page.getByAltText("The closing memo").waitFor();
  const served = (await reply()).files[0].pages.map(async ({ url }) =>
    quartersOf((await member.get(url)).bytes),
  );
  assert.deepEqual(await Promise.all(served), ["000 f00 f00 000", "00f 00f 00f 000"]);
});

test("a PDF that was chosen before the script started is shown too", async (t) => {
  const { page } = await openForm(t);
  const choose = async (route) => {
    await page.waitForFunction(() => document.readyState !== "loading");
    await page.setInputFiles(
      "[type=file]",
      chosen(pdf(["f00", "0f0"].map(plain)), "application/pdf"),
    );
    await route.continue();
  };
  await page.route("**/account/session*", choose, { times: 1 });
  await page.reload();
  await page.getByText("Page 1 / 2").waitFor();
  assert.equal(await page.locator(".attached li").count(), 1);
});

test("a PDF whose pages could not be shown is not posted unseen", async (t) => {
  const { page } = await openForm(t, { refusals: [503] });
  await page.route("**/look", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.setInputFiles("[type=file]", chosen(pdf([plain("f00")]), "application/pdf"));
  const retry = page.getByRole("button", { name: "Show it through the site" });
  await retry.waitFor();
  await page.click(".write .main");
  await page.getByRole("alert").getByText("not been shown yet").waitFor();
  await retry.click();
  await page.locator(".look canvas").waitFor();
  await page.click(".write .main");
  await page.locator("#p2 .file").waitFor();
});

for (const javaScriptEnabled of [true, false]) {
  const how = `${javaScriptEnabled ? "with" : "without"} the script`;

  test(`a reader opens the pages in place, and fetches none before, ${how}`, async (t) => {
    const post = await member.write(`/${board}/`, {
      text: how,
      file: pdf(["f00", "0f0"].map(plain)),
    });
    const urls = (await member.read(post)).files[0].pages.map(({ url }) => site.url + url);
    const page = await open(t, { viewport: PHONE, javaScriptEnabled });
    await page.goto(post.location);
    assert.ok(!urls.some((url) => page.requested.includes(url)));
    await page.click(".document summary");
    const second = page.getByRole("link", { name: "Page 2 of 2" });
    await eventually(async () => quartersOf(await second.screenshot()) === "0f0 0f0 0f0 0f0");
    const { width, height } = await second.boundingBox();
    assert.ok(width > 300 && Math.abs(height / width - 792 / 612) < 0.01, `${width} by ${height}`);
    assert.equal(await overflowOf(page), 0);
    assert.doesNotMatch(await page.getAttribute("[name=viewport]", "content"), /scale=no|maximum/);
    await second.click();
    await page.waitForURL(urls[1]);
  });

  test(`a pasted mail is posted without its header, and with the link that its poster wants, ${how}`, async (t) => {
    const { page, reply } = await openForm(t, { javaScriptEnabled, refusals: [409] });
    const link = "https://docs.example/d?key=9f8e7d6c5b4a39281706f5e4";
    await page.fill("[name=text]", `From: Bo Li\nTo: Cy Moe; Di Ng\nRead ${link}`);
    await page.click(".write .main");
    const remove = page.getByRole("button", { name: "Post without those lines" });
    await remove.click();
    await page.getByRole("alert").filter({ hasNotText: "Cy Moe" }).waitFor();
    assert.equal(await overflowOf(page), 0);
    await page.getByRole("button", { name: "Post anyway" }).click();
    assert.equal(await page.innerText("#p2 .text"), `Read ${link}`);
    assert.doesNotMatch((await reply()).html, /Moe/);
  });
}

test("a long document's far pages are fetched only when the reader nears them", async (t) => {
  const post = await member.write(`/${board}/`, { file: pdf(Array(30).fill(plain("00f"))) });
  const last = site.url + (await member.read(post)).files[0].pages[29].url;
  const page = await open(t, { viewport: PHONE });
  await page.goto(post.location);
  await Promise.all([page.waitForResponse(/-2\.jpg$/), page.click(".document summary")]);
  assert.ok(!page.requested.includes(last));
  await page.locator(".document div").last().scrollIntoViewIfNeeded();
  await eventually(() => page.requested.includes(last));
  assert.ok((await page.getByText("Close the pages").boundingBox()).y >= 0);
});

test("a wide table scrolls by itself on a phone", async (t) => {
  const row = (word) => Array(12).fill(word).join("\t");
  const post = await member.write(`/${board}/`, `${row("Engineering")}\n${row("120,000")}`);
  const page = await open(t, { viewport: PHONE });
  await page.goto(post.location);
  assert.ok(
    await page.getByRole("table").evaluate((table) => table.scrollWidth > 2 * table.clientWidth),
  );
  assert.equal(await overflowOf(page), 0);
});

test("a fifth file, a large one and an Office file are refused before any upload", async (t) => {
  const { page } = await openForm(t);
  const picture = (name, bytes = sample("grey.png").bytes) => chosen({ name, bytes }, "image/png");
  await page.setInputFiles("[type=file]", [
    picture("large.png", Buffer.alloc((1 << 20) + 1)),
    chosen({ name: "memo.DOCX", bytes: Buffer.from("PK") }, "application/msword"),
    ...["a", "b", "c", "d", "e"].map((name) => picture(`${name}.png`)),
  ]);
  assert.deepEqual(await page.getByRole("alert").allInnerTexts(), [
    "large.png: a picture or a PDF can be up to 1 MB, and a video up to 100 MB.",
    "memo.DOCX: save it as a PDF, and post that.",
    "e.png: a post can have 4 files.",
  ]);
  assert.ok(!page.requested.some((url) => url.includes("/api/")));
  await page.click(".write .main");
  await untilCount(page.locator("#p2 .file"), 4);
  assert.equal(await page.getByRole("alert").count(), 0);
});
