import assert from "node:assert/strict";
import { test } from "node:test";

import { untilCount, useBrowser } from "../support/browser.js";
import { eventually, useSite } from "../support/site.js";

let board, other;
const site = useSite({}, async () => {
  [board, other] = await Promise.all([site.board(), site.member()]);
  await site.settled();
});
const open = useBrowser(site);

const tall = (text) => `${text}${"\nline".repeat(60)}`;

async function signedIn(t, options) {
  const [me, page] = await Promise.all([site.browser(), open(t, options)]);
  const cookies = [...me.cookies].map(([name, value]) => ({ name, value, url: site.url }));
  await page.context().addCookies(cookies);
  return [me, page];
}

test("a delayed post gets (you), and the header counts its answer until that is read", async (t) => {
  const [me, page] = await signedIn(t);
  const thread = await other.write(`/${board}/`, "Start");
  await me.post(thread.path, { text: "Later", delay: "hour" });
  await site.sql("UPDATE pending_posts SET due_at = now()");
  await eventually(() => me.read({ ...thread, post: 2 }));
  await other.write(thread.path, ">>2 Answer");
  await site.settled();
  await page.goto("/about");
  assert.equal((await page.innerText("#news b")).trim(), "1");
  await page.goto(thread.path);
  await page.waitForSelector("#p3 [data-you]");
  assert.deepEqual(await page.locator(".number[data-you]").allTextContents(), ["#2"]);
  await untilCount(page.locator("#news b"), 0);
  assert.equal(await page.evaluate(() => localStorage.own), undefined);
  assert.equal(page.requested.filter((url) => url.endsWith("/session?own=1")).length, 2);
  await page.goto("/account/new");
  assert.equal(await page.locator("#replies .read").count(), 1);
});

test("a thread opens where its reader stopped, and keys move through it", async (t) => {
  const [, page] = await signedIn(t);
  const thread = await other.write(`/${board}/`, tall("One"));
  for (const text of ["Two", "Three", "Four"]) await other.write(thread.path, tall(text));
  const press = async (key, id) => {
    await page.keyboard.press(key);
    await page.waitForSelector(`#${id}:focus`);
  };
  await page.goto(thread.path);
  await press("j", "p1");
  await press("j", "p2");
  await page.waitForFunction((path) => JSON.parse(localStorage.seen)[path] === 2, thread.path);
  await press("k", "p1");
  await page.goto("/about");
  await page.goto(thread.path);
  assert.ok(Math.abs((await page.locator("#p3.first-new").boundingBox()).y) < 100);
  await press("n", "p3");
  await page.keyboard.press("?");
  await page.getByText("previous post").waitFor();
  await press("n", "p3");
  await page.keyboard.press("r");
  await page.waitForSelector("[name=text]:focus");
  await page.keyboard.type("junk");
  assert.equal(await page.inputValue("[name=text]"), ">>3\njunk");
});

for (const javaScriptEnabled of [true, false]) {
  test(`a thread is watched and unwatched ${javaScriptEnabled ? "with" : "without"} JavaScript`, async (t) => {
    const [, page] = await signedIn(t, { javaScriptEnabled });
    const thread = await other.write(`/${board}/`, { title: "Rumours", text: "Start" });
    await page.goto(thread.path);
    await page.getByRole("button", { name: /^watch/i }).click();
    await page.goto("/account/new");
    await page.locator("#followed").getByRole("button", { name: "unwatch" }).click();
    await page.getByText("no longer watch").waitFor();
    assert.equal(await page.locator("#followed li").count(), 0);
    await page.goto(thread.path);
    await page.getByRole("button", { name: /^watch/i }).waitFor();
  });
}

test("the catalog is filtered as its reader types", async (t) => {
  const [page, own] = await Promise.all([open(t), site.board()]);
  for (const text of ["Зарплата in May", "Desks in May"]) await other.write(`/${own}/`, text);
  await site.settled();
  await page.goto(`/${own}/catalog`);
  await page.getByRole("searchbox").fill("may ЗАРП");
  await untilCount(page.locator(".catalog li:visible"), 1);
  assert.match(await page.innerText(".catalog li:visible"), /Зарплата.*started \d min\.? ago/s);
});
