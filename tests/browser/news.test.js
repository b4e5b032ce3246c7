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
  assert.equal(page.requested.filter((url) => url.includes("/session?own=1")).length, 2);
  await page.goto("/account/new");
  assert.equal(await page.locator("#replies li").count(), 1);
  assert.equal(await page.locator("#replies .tag").count(), 0);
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
  await page.waitForFunction(
    (path) => JSON.parse(localStorage.seen)[path] === "1-2:0",
    thread.path,
  );
  await press("k", "p1");
  await page.goto("/about");
  await page.goto(thread.path);
  assert.ok(Math.abs((await page.locator("#p3.first-new").boundingBox()).y) < 100);
  await press("n", "p4");
  await page.keyboard.press("?");
  await page.getByText("previous post").waitFor();
  await press("n", "p3");
  await page.keyboard.press("r");
  await page.waitForSelector("[name=text]:focus");
  await page.keyboard.type("junk");
  await page.dispatchEvent("[name=text]", "keydown", { key: "Escape", isComposing: true });
  assert.equal(await page.locator(".floating").count(), 1);
  await press("Escape", "p3");
  await press("j", "p4");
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
  for (const text of ["Зарплата in May", "Desks in May", "Елка"])
    await other.write(`/${own}/`, text);
  await site.settled();
  await page.goto(`/${own}/catalog`);
  await page.getByRole("searchbox").fill("may ЗАРП");
  await untilCount(page.locator(".catalog li:visible"), 1);
  assert.match(await page.innerText(".catalog li:visible"), /Зарплата.*started \d min\.? ago/s);
  await page.getByRole("searchbox").fill("ёлок");
  await page.locator(".catalog li:visible", { hasText: "Елка" }).waitFor();
  await page.getByRole("searchbox").fill("nothing like it");
  await page.getByText("No thread on this page").waitFor();
  await page.getByRole("searchbox").fill("");
  await untilCount(page.locator(".catalog li:visible"), 3);
  assert.equal(await page.isVisible("#no-match"), false);
  assert.deepEqual(
    page.requested.filter((url) => url.includes("nothing")),
    [],
  );
});

test("a search's days are the days that the page shows", async (t) => {
  const [page, own] = await Promise.all([
    open(t, { timezoneId: "Pacific/Auckland" }),
    site.board(),
  ]);
  await other.write(`/${own}/`, "A kakapo");
  await site.sql("UPDATE posts SET created_at = '2027-01-02 12:00Z' WHERE source = 'A kakapo'");
  await site.settled();
  await page.goto("/search?q=kakapo");
  assert.match(await page.innerText(".post time"), /^3 Jan/);
  await page.getByText("Order, dates").click();
  for (const name of ["from", "to"]) await page.fill(`[name=${name}]`, "2027-01-03");
  await page.getByRole("button", { name: "Search" }).click();
  await page.waitForURL(/from_offset=780&to_offset=780/);
  await page.getByText("A kakapo").waitFor();
  await page.goto("/search?q=kakapo&from=2027-01-02&to=2027-01-02").catch(() => {});
  await page.getByText("Nothing found").waitFor();
  (await site.visitor.get("/search?q=kakapo&to_offset=Mars")).expect(400, /in minutes/);
});
