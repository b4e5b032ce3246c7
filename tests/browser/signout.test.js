import assert from "node:assert/strict";
import { test } from "node:test";

import { untilCount, untilScriptStarted, useBrowser } from "../support/browser.js";
import { eventually, PASSWORD, sample, useSite } from "../support/site.js";

let board, lounge, colleague;
const site = useSite({}, async () => {
  [board, lounge, colleague] = await Promise.all([
    site.board(),
    site.board("--members"),
    site.member(),
  ]);
});
const open = useBrowser(site);

const PICTURE = { name: "desk.png", mimeType: "image/png", buffer: sample("grey.png").bytes };
const marks = (page) => page.locator(".number[data-you]");

async function signIn(page, { login }, isTemporary = false) {
  await page.goto("/login");
  await page.fill("[name=login]", login);
  await page.fill("[name=password]", PASSWORD);
  await page.getByLabel("Shared device").setChecked(isTemporary);
  await page.click("main .main");
  await page.waitForURL("/boards");
}

const stored = (page) =>
  page.evaluate(async () => ({
    local: JSON.stringify(localStorage),
    session: JSON.stringify(sessionStorage),
    databases: (await indexedDB.databases()).length,
  }));

// A member who has watched a private thread, posted in a public one, and left a draft there.
async function leaveTraces(t, isTemporary, refusals = []) {
  const [member, page] = await Promise.all([site.member(), open(t, { refusals })]);
  const secret = await colleague.write(`/${lounge}/`, { title: "Layoffs", text: member.login });
  const thread = await colleague.write(`/${board}/`, member.login);
  await signIn(page, member, isTemporary);
  await page.goto(secret.path);
  await page.click(".tools .watched");
  await page.goto(thread.path);
  await page.fill("[name=text]", "Mine");
  await page.click(".write .main");
  await untilCount(marks(page), 1);
  await page.fill("[name=text]", "About my boss");
  await page.setInputFiles("[type=file]", PICTURE);
  await page.locator(".attached li:not([aria-busy])").waitFor();
  return { member, page, secret, thread, ref: `${board}/${thread.thread}/2` };
}

async function assertForgotten(page, thread) {
  // Not in the thread, where the next member's own place would be stored.
  await page.goto("/about");
  const { local, session } = await stored(page);
  assert.doesNotMatch(local + session, /Layoffs|boss|desk|board\d/);
  await page.goto(thread.path);
  assert.equal(await marks(page).count(), 0);
  for (const text of await page.locator("[name=text]").all())
    assert.equal(await text.inputValue(), "");
  assert.equal(await page.locator(".attached li").count(), 0);
  await eventually(async () => (await stored(page)).databases === 0);
}

const ENDINGS = {
  "someone else signs in": async ({ page }) => signIn(page, await site.member()),
  "another device signs out everywhere": ({ member }) => member.post("/account/logout"),
  "another device changes the password": ({ member }) =>
    member.post("/account/password", { password: PASSWORD, new_password: "a new walrus in tweed" }),
  "another device deletes the account": ({ member }) =>
    member.post("/account/delete", { password: PASSWORD }),
  "the member is banned": ({ ref }) => site.command("ban", ref, "--reason", "Rude"),
  "the cookies expire": ({ page }) => page.context().clearCookies(),
};

for (const [ending, end] of Object.entries(ENDINGS)) {
  test(`marks, drafts and watched threads are gone once ${ending}`, async (t) => {
    const traces = await leaveTraces(t);
    // With no tab on the site, which would empty itself.
    await traces.page.goto("about:blank");
    await end(traces);
    await site.settled();
    await assertForgotten(traces.page, traces.thread);
  });
}

for (const [where, signOut] of Object.entries({
  "in another tab": async ({ page }) => {
    await page.goto("/account");
    await page.locator("summary", { hasText: "Sign out everywhere" }).click();
    await page.getByRole("button", { name: "Sign out everywhere" }).click();
  },
  "on another device": ({ member }) => member.post("/account/logout"),
})) {
  test(`open tabs empty themselves after “Sign out everywhere” ${where}`, async (t) => {
    const traces = await leaveTraces(t, false, [404]);
    const tabs = [];
    for (const path of ["/account/posts", traces.secret.path, traces.thread.path]) {
      tabs.push(await traces.page.context().newPage());
      await tabs.at(-1).goto(path);
    }
    const personal = (tab) => tab.getByText(/Layoffs|My posts|desk\.png/).or(marks(tab));
    for (const tab of tabs) await personal(tab).first().waitFor();
    const reloads = tabs.map((tab) => tab.waitForEvent("load"));
    await signOut(traces);
    await Promise.all(reloads);
    for (const tab of tabs) {
      await untilScriptStarted(tab);
      assert.equal(await personal(tab).count(), 0);
      assert.doesNotMatch(await tab.title(), /Layoffs|My posts/);
    }
  });
}

test("a send that finds the sign-in ended leaves only the form, which works after a new one", async (t) => {
  // A tab that has found its thread gone is told by a 410 to load it whole again.
  const { member, page, secret } = await leaveTraces(t, false, [401, 404, 410]);
  await page.goto(secret.path);
  await page.fill("[name=text]", "Still mine");
  await page.route(
    "**/posts",
    async (route) => {
      await member.post("/account/logout");
      await site.settled();
      await route.continue();
    },
    { times: 1 },
  );
  await page.click(".write .main");
  await page.getByRole("alert").getByText("You need to sign in").waitFor();
  assert.doesNotMatch((await page.title()) + (await page.innerText("body")), /Layoffs/);
  await signIn(await page.context().newPage(), member);
  await page.click(".write .main");
  assert.equal(await page.innerText("#p2 .text"), "Still mine");
});

test("a new password in this browser leaves its marks and drafts", async (t) => {
  const { page, thread } = await leaveTraces(t);
  const form = { password: PASSWORD, new_password: "a new walrus in tweed" };
  assert.ok((await page.request.post("/account/password", { form })).ok());
  await site.settled();
  await page.goto(thread.path);
  await untilCount(marks(page), 1);
  assert.equal(await page.inputValue("[name=text]"), "About my boss");
});

test("erasing a link erases its mark, here or on another device, and no other mark", async (t) => {
  const { member, page, thread } = await leaveTraces(t);
  for (const count of [2, 3]) {
    await page.fill("[name=text]", `Mine ${count}`);
    await page.click(".write .main");
    await untilCount(marks(page), count);
  }
  const marked = async () => {
    await page.goto(thread.path);
    await marks(page).first().waitFor();
    return marks(page).allTextContents();
  };
  await page.goto("/account/posts");
  await page.locator("article summary").first().click();
  await page.locator("[value=unlink]").first().click();
  await page.waitForURL(/done=unlink/);
  assert.doesNotMatch((await stored(page)).local, /\d\/\d+\/\d/);
  assert.deepEqual(await marked(), ["#2", "#3"]);
  await member.post("/account/posts", { act: "unlink", post: `${board}/${thread.thread}/2` });
  assert.deepEqual(await marked(), ["#3"]);
});

test("a sign-in on a shared device keeps its draft in the tab, encrypted", async (t) => {
  const { page, thread } = await leaveTraces(t, true);
  await page.getByText("will be lost if you reload").waitFor();
  await page.goto(thread.path);
  await untilCount(marks(page), 1);
  assert.equal(await page.inputValue("[name=text]"), "About my boss");
  const { local, session, databases } = await stored(page);
  assert.match(session, /^{"sealed":"[\d[\],]+"}$/);
  assert.deepEqual([local, databases], ["{}", 0]);
  const cookies = await page.context().cookies();
  assert.deepEqual(
    cookies.filter(({ name, expires }) => expires > 0 && name !== "fresh"),
    [],
  );
});

for (const javaScriptEnabled of [true, false]) {
  test(`the address after a post is any reader's, ${javaScriptEnabled ? "with" : "without"} JavaScript`, async (t) => {
    const page = await open(t, { as: await site.member(), javaScriptEnabled });
    await page.goto(`/${board}/`);
    for (const number of [1, 2]) {
      await page.fill("[name=text]", "+1");
      await page.click(".write .main");
      assert.equal(await page.innerText(`#p${number} .text`), "+1");
      assert.match(page.url(), /\/\d+#p\d$/);
      await page.waitForLoadState("networkidle");
    }
  });
}
