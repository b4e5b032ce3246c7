import assert from "node:assert/strict";
import { test } from "node:test";

import { untilCount, useBrowser } from "../support/browser.js";
import { eventually, useSite } from "../support/site.js";
import { grow } from "../support/threads.js";

let member, board;
const site = useSite({}, async () => {
  [member, board] = await Promise.all([site.member(), site.board()]);
});
const open = useBrowser(site);

// Opens a new thread on a page whose timers the test runs. `turn` runs the next update, and gives
// its reply and the seconds that the script had meant to wait.
async function follow(t, where, text, options) {
  const thread = await member.write(`/${where}/`, { title: "Live", text });
  const page = await open(t, options);
  await page.addInitScript(() => {
    const { setTimeout: start, clearTimeout: stop } = window;
    window.setTimeout = (run, wait, ...rest) =>
      wait < 1500 ? start(run, wait, ...rest) : ((window.due = { run, wait }), -1);
    window.clearTimeout = (id) => (id === -1 ? (window.due = undefined) : stop(id));
  });
  await page.goto(thread.location);
  async function turn() {
    await page.waitForFunction(() => window.due);
    const [response, wait] = await Promise.all([
      page.waitForResponse(/\/_since\/board/),
      page.evaluate(async () => {
        const { run, wait: planned } = window.due;
        await run();
        return planned;
      }),
    ]);
    return { size: Number(response.headers()["content-length"]), seconds: wait / 1000 };
  }
  const until = (probe) => eventually(async () => (await turn()) && probe());
  const setHidden = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  return { thread, page, turn, until, setHidden };
}

for (const access of ["public", "members"]) {
  test(`a thread on a ${access} board gains and loses posts through small requests`, async (t) => {
    const { thread, page, turn, until } = await follow(
      t,
      await site.board(`--${access}`),
      "Start",
      { as: member },
    );
    assert.equal(new URL(page.url()).search, "");
    await eventually(async () => (await turn()).size === 1);
    await page.locator("#p1 .text").selectText();

    const reply = await member.write(thread.path, ">>1 news");
    await member.write(thread.path, "more news");
    await until(() => page.isVisible("#p3"));
    assert.deepEqual(
      await page.locator(".first-new").evaluateAll((posts) => posts.map((post) => post.id)),
      ["p2"],
    );
    assert.equal(await page.innerText("#p1 > header .quote"), ">>2");
    assert.doesNotMatch(await page.innerText("#p3 time"), /UTC/);
    assert.equal(await page.evaluate(() => String(getSelection())), "Start");

    await page.hover("#p1 > header .quote");
    await page.waitForSelector(".popup");
    await site.command("post", "delete", reply.ref);
    await until(async () => !(await page.isVisible("#p2")));
    assert.equal(await page.locator(".quote, .popup").count(), 0);
    assert.equal(await page.locator("#thread .post").count(), 2);
    assert.equal(page.requested.filter((url) => url.includes("new=")).length, 1);
  });
}

test("a visible tab asks every 1.5 seconds however quiet its thread, and a hidden one every 30", async (t) => {
  const { turn, setHidden } = await follow(t, board, "Quiet");
  for (let count = 0; count < 9; ++count) assert.equal((await turn()).seconds, 1.5);
  await setHidden(true);
  assert.equal((await turn()).seconds, 30);
});

test("a tab that fell far behind catches up, and the last 50 gain only later posts", async (t) => {
  const { thread, page, until } = await follow(t, board, "Busy", { refusals: [410] });
  await grow(site, thread, 120, 10);
  await until(() => page.isVisible("#p121"));
  assert.equal(await page.locator("#thread > .post").count(), 121);

  await page.goto(`${thread.path}/last`);
  await member.write(thread.path, ">>5 news");
  await until(() => page.isVisible("#p122"));
  assert.equal(await page.locator("#thread > .post").count(), 52);
});

for (const [view, title] of [
  ["en", "Live · breakroom"],
  ["en.office", "Notes"],
]) {
  test(`the title “${title}” counts the posts that the reader has not come to`, async (t) => {
    const { thread, page, until, setHidden } = await follow(
      t,
      board,
      `${view}${"\nline".repeat(90)}`,
      { view },
    );
    await setHidden(true);
    await member.write(thread.path, "one");
    await member.write(thread.path, "two");
    await until(() => page.isVisible("#p3"));
    assert.equal(await page.title(), `(2) ${title}`);
    await setHidden(false);
    assert.equal(await page.title(), `(2) ${title}`);
    await page.keyboard.press("End");
    await eventually(async () => (await page.title()) === title);
  });
}

test("a tab's title follows its thread's edit, and loses it with the thread", async (t) => {
  const { thread, page, until } = await follow(t, board, "Renamed", { refusals: [404, 410] });
  await member.postJson("/api/v1/posts/edit", { post: thread.ref, title: "Harmless" });
  await until(async () => (await page.title()) === "Harmless · breakroom");
  await member.postJson("/api/v1/posts/delete", { post: thread.ref });
  await until(async () => !/Harmless|Live/.test(await page.title()));
});

test("a deleted thread leaves its reason and the draft, and comes back when it is restored", async (t) => {
  const { thread, page, until } = await follow(t, board, "Doomed", {
    as: member,
    refusals: [404, 410],
  });
  await page.fill("[name=text]", "Half a thought");
  await site.command("post", "delete", thread.ref);
  await until(() => page.isVisible("#thread .error"));
  await untilCount(page.locator(".post"), 0);
  assert.equal(await page.inputValue("[name=text]"), "Half a thought");

  (
    await (await site.staff("admin")).post("/mod/post", { post: thread.ref, act: "restore" })
  ).expect(303);
  await until(() => page.isVisible("#p1"));
  assert.equal(await page.locator(".error").count(), 0);
});
