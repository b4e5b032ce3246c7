// A daily reader on a phone: what is unread, and where they were.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, untilCount, untilScriptStarted, useBrowser } from "../support/browser.js";
import { submit } from "../support/forms.js";
import { eventually, useSite } from "../support/site.js";
import { range } from "../support/threads.js";

let other;
const site = useSite({}, async () => (other = await site.member()));
const open = useBrowser(site);

// A member who watches a thread of so many posts, each about a fifth of the screen high.
async function reading(t, count, { texts = {}, access = "--members", ...options } = {}) {
  const [me, board] = await Promise.all([site.browser(), site.board(access)]);
  const thread = await other.write(`/${board}/`, { title: "Rumours", text: "Start" });
  for (const number of range(2, count))
    await other.write(thread.path, texts[number] ?? `Reply ${number}\nand\nmore`);
  await me.post("/account/watch", { thread: thread.path });
  await site.settled();
  const page = await open(t, { viewport: PHONE, ...options });
  const cookies = [...me.cookies].map(([name, value]) => ({ name, value, url: site.url }));
  await page.context().addCookies(cookies.filter(({ name }) => name !== "fresh"));
  return { me, page, thread, board };
}

const scrollTo = (page, number) =>
  page.locator(`#p${number}`).evaluate(async (post) => {
    post.scrollIntoView();
    for (const turn of [1, 2]) await new Promise(requestAnimationFrame, turn);
  });
const readThrough = async (page, first, last) => {
  for (const number of range(first, last)) await scrollTo(page, number);
};
const isAt = (page, number) =>
  eventually(async () => Math.abs((await page.locator(`#p${number}`).boundingBox()).y) < 120);
const countOnNews = async (page) => {
  await page.goto("/account/new");
  return parseInt((await page.locator("#followed .tag").allInnerTexts())[0] ?? 0);
};
const markOf = (page) =>
  page
    .locator(".tag.unread:visible")
    .evaluateAll((tags) =>
      tags.map((tag) => getComputedStyle(tag, "::after").content.replace(/\D/g, "")),
    );

test("the news, the header, the lists and the tab's title agree on what is unread", async (t) => {
  const { page, thread, board } = await reading(t, 20);
  assert.equal(await countOnNews(page), 20);
  assert.equal((await page.innerText("#news b")).trim(), "1");
  await page.locator("#followed a").click();
  await page.waitForURL(`${thread.path}#p1`);
  await untilScriptStarted(page);
  await readThrough(page, 1, 20);
  await untilCount(page.locator("#news b"), 0);
  for (const text of ["One more", "And another"])
    await other.write(thread.path, text + "\n.".repeat(5));
  await eventually(async () => (await page.locator("#p22").count()) === 1);
  await page.goto("/about");
  for (const text of ["Later", "Last"]) await other.write(thread.path, text);
  await site.settled();
  const count = await countOnNews(page);
  assert.ok(count >= 2 && count <= 4, count);
  assert.equal(await page.getAttribute("#followed a", "href"), `${thread.path}#p${25 - count}`);
  for (const list of [`/${board}/`, `/${board}/catalog`, "/all", "/"]) {
    await page.goto(list);
    assert.equal((await markOf(page))[0], `${count}`, list);
  }
  await page.locator("#watched").getByText(`+${count}`).waitFor();
  await page.goto(`${thread.path}#p1`);
  assert.match(await page.title(), new RegExp(`^\\(${count}\\) `));
  assert.deepEqual(
    page.requested.filter((url) => url.includes("/account/open")),
    [],
  );
});

test("a jump into a thread leaves the posts before it unread", async (t) => {
  const { page, thread } = await reading(t, 60);
  await page.goto(`${thread.path}#p30`);
  const left = Number((await page.title()).match(/^\((\d+)\)/)[1]);
  assert.ok(left > 50 && left < 60, left);
  assert.equal(await countOnNews(page), left);
  await page.goto(`${thread.path}/last#p60`);
  const fewer = Number((await page.title()).match(/^\((\d+)\)/)[1]);
  assert.ok(fewer > 45 && fewer < left, fewer);
  assert.equal(await countOnNews(page), fewer);
  assert.equal(await page.getAttribute("#followed a", "href"), `${thread.path}#p1`);
  await page.getByRole("button", { name: "Mark all as read" }).click();
  await page.getByText("Nothing is waiting").waitFor();
  await page.goto(thread.path);
  assert.match(await page.title(), /^Rumours/);
});

test("what was read and watched outlasts all that a script has stored", async (t) => {
  const { page, thread, board } = await reading(t, 6);
  const second = await other.write(`/${board}/`, "Watched by the script");
  const fromServer = new Map();
  await page.context().route("**/account/**", async (route) => {
    const response = await route.fetch({ maxRedirects: 0 });
    for (const { name, value } of response.headersArray())
      if (/set-cookie/i.test(name)) fromServer.set(...value.match(/(\w+)=([^;]*)/).slice(1));
    await route.fulfill({ response });
  });
  await page.goto(second.location);
  await page.getByRole("button", { name: "watch" }).click();
  await eventually(() => fromServer.get("watched")?.includes(second.path));
  await page.goto(thread.path);
  await readThrough(page, 1, 6);
  const before = fromServer.get("read");
  await page.evaluate(() => dispatchEvent(new Event("pagehide")));
  await eventually(() => fromServer.get("read") !== before);
  await page.evaluate(() => localStorage.clear());
  await page.context().clearCookies({ name: "seen" });
  for (const { name, value } of await page.context().cookies())
    if (["read", "watched"].includes(name)) assert.equal(value, fromServer.get(name));
  assert.equal(await countOnNews(page), 0);
  assert.equal(await page.locator("#followed li").count(), 2);
  await page.context().unrouteAll({ behavior: "ignoreErrors" });
});

test("a reply changes nothing that the browser stores, and leaves no hole", async (t) => {
  const { page, thread } = await reading(t, 2);
  await page.goto(thread.path);
  const stored = async () => [
    await page.context().cookies(),
    await page.evaluate(() => localStorage.seen),
  ];
  const before = await stored();
  await page.fill("[name=text]", `Mine${"\nline".repeat(60)}`);
  await page.keyboard.press("Control+Enter");
  await page.waitForSelector("#p3 [data-you]");
  await scrollTo(page, 3);
  assert.deepEqual(await stored(), before);
  await page.goto("/about");
  await other.write(thread.path, `Theirs${"\nline".repeat(60)}`);
  await site.settled();
  await page.goto(`${thread.path}?new=1`);
  await isAt(page, 4);
  assert.equal(JSON.parse((await stored())[1])[thread.path], "1-4:0");
});

test("neither a reply from the middle of a thread nor having opened it shows in what is stored", async (t) => {
  const { me, page, board } = await reading(t, 1);
  const { path } = await me.write(`/${board}/`, `Mine${"\nline".repeat(60)}`);
  for (const number of range(2, 30)) await other.write(path, `Reply ${number}\nand\nmore`);
  await site.settled();
  await page.goto(`${path}?new=1`);
  await isAt(page, 2);
  const stored = async () => JSON.parse(await page.evaluate(() => localStorage.seen))[path];
  const before = await stored();
  assert.match(before, /^1-\d:0$/);
  await page.click("#p3 .reply");
  await page.keyboard.type("An answer");
  await page.keyboard.press("Control+Enter");
  await page.waitForSelector("#p31 [data-you]");
  await page.waitForTimeout(300);
  assert.equal(await stored(), before);
});

test("posts that fly past, or land behind the form, are not read", async (t) => {
  const { me, page, thread } = await reading(t, 60);
  await me.write(thread.path, "Mine");
  await page.goto(`${thread.path}?new=1`);
  await page.evaluate(async () => {
    for (let top = 0; top < document.body.scrollHeight; top += 400) {
      window.scrollTo(0, top);
      await new Promise(requestAnimationFrame);
    }
  });
  await scrollTo(page, 59);
  assert.ok(Number((await page.title()).match(/^\((\d+)\)/)[1]) > 40);
  await page.click("#p59 .reply");
  await page.waitForSelector(".floating");
  await other.write(thread.path, ">>61 To me");
  await page.getByRole("link", { name: "A reply to you" }).waitFor();
});

test("without the script, the news count a thread as read on the way back from it", async (t) => {
  const { page, thread, board } = await reading(t, 12, { javaScriptEnabled: false });
  await page.goto(`/${board}/`);
  assert.deepEqual(await markOf(page), ["12"]);
  assert.equal(await countOnNews(page), 12);
  await page.locator("#followed a").click();
  await page.waitForURL(`${thread.path}#p1`);
  await page.goBack();
  assert.equal(await page.locator("#followed .tag").count(), 0);
  await page.goto(`/${board}/`);
  assert.deepEqual(await markOf(page), []);
});

for (const access of ["--public", "--members"]) {
  test(`Back from a quote, and another language, lead to where the reader was: ${access}`, async (t) => {
    const far = await other.write(`/${await site.board()}/`, "Far away");
    const texts = { 25: `>>10\nsee >>${far.path}#1` };
    const { page, thread } = await reading(t, 45, { texts, access });
    for (const [quote, url] of [
      [">>10", `${thread.path}#p10`],
      [`>>${far.path}#1`, `${far.path}#p1`],
    ]) {
      await page.goto("/about");
      await page.goto(`${thread.path}#p4`);
      await readThrough(page, 22, 25);
      await page.locator("#p25 .text").getByRole("link", { name: quote }).click();
      await page.waitForURL(url);
      await page.goBack();
      await untilScriptStarted(page);
      await page.waitForTimeout(300);
      await isAt(page, 25);
    }
    await page.getByRole("button", { name: "Русский" }).click();
    await page.waitForSelector("html[lang=ru]");
    await untilScriptStarted(page);
    await isAt(page, 25);
    await page.evaluate(async () => {
      for (let top = scrollY; top < document.body.scrollHeight; top += 200) {
        window.scrollTo(0, top);
        await new Promise(requestAnimationFrame);
      }
    });
    await page.getByRole("button", { name: "English" }).click();
    await page.waitForSelector("html[lang=en]");
    await isAt(page, 25);
  });
}

test("Tab goes on from a preview's quote, in both directions", async (t) => {
  const { page, thread } = await reading(t, 3, { texts: { 2: ">>1" } });
  await page.goto(thread.path);
  for (const [key, end] of [
    ["Tab", "#p2 .reply"],
    ["Shift+Tab", "#p2 .text .quote"],
  ]) {
    await page.focus("#p2 .number");
    while (!(await page.locator("#p2 .text .quote:focus").count()))
      await page.keyboard.press("Tab");
    await page.waitForSelector(".popup");
    await page.keyboard.press("ArrowDown");
    assert.equal(await page.locator(".popup :focus").count(), 1);
    while (await page.locator(".popup :focus").count()) await page.keyboard.press(key);
    assert.equal(await page.locator(`${end}:focus`).count(), 1, key);
  }
});

test("a reply that lands below the screen is announced, and one tap leads to it", async (t) => {
  const { me, page, thread } = await reading(t, 12, { hasTouch: true });
  await me.write(thread.path, "Mine");
  await page.goto(thread.path);
  assert.equal(await page.isVisible("#arrived"), false);
  await other.write(thread.path, "Not to me");
  await page.getByRole("link", { name: "New posts: 1" }).waitFor();
  await other.write(thread.path, ">>13 To me");
  await page.getByRole("link", { name: "A reply to you" }).tap();
  await page.waitForURL(/#p15$/);
  await page.locator("#arrived").waitFor({ state: "hidden" });
});

test("a thread that closes loses its form, but not a draft's text", async (t) => {
  const { page, thread, board } = await reading(t, 2, { refusals: [404] });
  const admin = await site.staff("admin");
  const mark = (act) => admin.post("/mod/post", { post: thread.ref, act });
  await page.goto(thread.path);
  (await mark("lock")).expect(303);
  await page.getByText("This thread is locked").waitFor();
  assert.equal(await page.locator(".write:visible, .reply:visible").count(), 0);
  (await mark("unlock")).expect(303);
  await page.fill("[name=text]", "My draft");

  await submit(admin, `/admin/board?board=${board}`, "/admin/board", {
    max_threads: 1,
    archive_days: 9,
  });
  await other.write(`/${board}/`, "Pushes it off");
  await page.getByText("This thread is archived").waitFor();
  assert.equal(await page.locator(".write button:visible, .reply:visible").count(), 0);
  assert.equal(await page.isVisible("[name=text]"), true);
  await site.command("post", "delete", thread.ref);
  await page.getByText("takes no more replies").waitFor();
  assert.equal(await page.inputValue("[name=text]"), "My draft");
  await page.fill("[name=text]", "");
  assert.equal(await page.isVisible(".write"), false);
});

test("a quote's words follow an edit, and go while its post is hidden", async (t) => {
  const texts = { 2: "Ten weeks ||and a laptop||", 3: ">>2\nReally?" };
  const { page, thread } = await reading(t, 3, { texts });
  await page.goto(thread.path);
  assert.equal(await page.innerText("#p3 .gist"), "Ten weeks ▒▒▒");
  assert.doesNotMatch((await other.read({ ...thread, post: 3 })).html, /weeks/);
  const ref = `${thread.board}/1/2`;
  (await other.postJson("/api/v1/posts/edit", { post: ref, text: "Six <b>weeks" })).expect(200);
  await page.locator("#p3 .gist", { hasText: "Six <b>weeks" }).waitFor();
  for (const number of range(1, 4)) await other.write(thread.path, `>>2\nAnswer ${number}`);
  await page.getByText("5 replies").click();
  assert.equal(await page.locator("#p2 header .quote:visible").count(), 5);
  await site.settled();
  assert.match((await other.fresh(`/${thread.board}/`)).text, /"gist">Six &lt;b&gt;weeks</);
  await site.command("post", "delete", ref);
  await untilCount(page.locator(".gist"), 0);
});

for (const javaScriptEnabled of [true, false]) {
  test(`only the opener is offered the opener's mark, ${javaScriptEnabled ? "with" : "without"} the script`, async (t) => {
    const { me, page, thread, board } = await reading(t, 1, { javaScriptEnabled });
    const mine = await me.write(`/${board}/`, "Mine");
    for (const [{ path }, isOffered] of [
      [thread, false],
      [mine, true],
    ]) {
      for (const address of [path, `${path}/reply`]) {
        await page.goto(address);
        assert.equal(await page.isVisible("[name=op]"), isOffered, address);
        assert.equal(await page.isChecked("[name=op]"), false);
      }
    }
    await page.goto("/account/posts");
    await page.getByRole("button", { name: "Edit" }).click();
    assert.equal(await page.inputValue("textarea[name=text]"), "Mine");
  });
}
