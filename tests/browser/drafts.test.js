import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { overflowOf, PHONE, untilCount, useBrowser } from "../support/browser.js";
import { eventually, PASSWORD, sample, useSite } from "../support/site.js";

let member, board;
let threads = 0;
const site = useSite({ config: { "media.picture_megabytes": 40 } }, async () => {
  [member, board] = await Promise.all([site.member(), site.board()]);
});
const open = useBrowser(site);

const PICTURE = { name: "desk.png", mimeType: "image/png", buffer: sample("grey.png").bytes };

async function openThread(t, fields, options) {
  const thread = await member.write(`/${board}/`, { text: `Thread ${++threads}`, ...fields });
  const page = await open(t, { as: member, ...options });
  await page.goto(thread.location);
  return { thread, page, text: page.locator("[name=text]") };
}

async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

// What the form would send. A file is its name and size.
const fieldsOf = (page) =>
  page
    .locator("#write")
    .evaluate((form) =>
      Object.fromEntries(
        [...new FormData(form)].map(([name, value]) => [
          name,
          value instanceof File ? `${value.name} ${value.size}` : value,
        ]),
      ),
    );

const storedText = (page) => page.evaluate(() => JSON.stringify(localStorage));

const storedFiles = (page) =>
  page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
    if ((await indexedDB.databases()).length === 0) return 0;
    const database = (await done(indexedDB.open("drafts"))).target.result;
    const counting = database.transaction("files").objectStore("files").count();
    database.close();
    return (await done(counting)).target.result;
  });

async function attach(page) {
  await page.setInputFiles("[type=file]", PICTURE);
  await eventually(async () => (await storedFiles(page)) === 1);
}

const press = (page, name) =>
  Promise.all([page.waitForEvent("load"), page.getByRole("button", { name }).click()]);

// Coming back to the tab starts an update.
const updateUntil = (page, probe) =>
  eventually(async () => {
    const reply = page.waitForResponse((response) => response.request().resourceType() === "fetch");
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await reply;
    return probe();
  });

const onceIn = (request) => request.postData().match(/name="once"\r\n\r\n([\w-]{16,64})\r/)[1];

test("every field and file of a new thread outlasts a reload, the office switch and a language", async (t) => {
  const page = await open(t, { as: member });
  await page.goto(`/${board}/`);
  await page.click("[name=text]");
  await page.selectOption("[name=delay]", "hour");
  await page.reload();
  assert.equal(await page.inputValue("[name=delay]"), "hour");

  await page.click("[name=text]");
  await page.locator("#write summary").click();
  await page.selectOption("[name=delay]", "");
  await page.fill("[name=title]", "Lunch");
  await page.fill("[name=text]", "Where?");
  await page.fill("[name=poll]", "North\nSouth");
  await attach(page);
  await page.check("[name=spoiler]");
  // These two do not apply here, and so are hidden until they are ticked.
  for (const name of ["mute", "badge"]) await page.dispatchEvent(`[name=${name}]`, "click");
  const typed = await fieldsOf(page);
  assert.equal(typed.file, `desk.png ${PICTURE.buffer.length}`);
  for (const leave of [
    () => page.reload(),
    () => press(page, "office mode"),
    () => press(page, "Русский"),
  ]) {
    await leave();
    await eventually(async () => (await fieldsOf(page)).file === typed.file);
    assert.deepEqual(await fieldsOf(page), typed);
  }

  await page.uncheck("[name=badge]");
  await page.click(".write .main");
  await page.waitForURL(/\/\d+#p1/);
  assert.equal(await page.locator("#p1 .file").count(), 1);
  assert.deepEqual(await page.locator(".poll bdi").allInnerTexts(), ["North", "South"]);
  assert.equal(await storedFiles(page), 0);
  assert.equal((await storedText(page)).includes("Lunch"), false);
});

test("a file that cannot be kept says so before and after a reload, and no post goes without it", async (t) => {
  const { page, text } = await openThread(t, {}, { viewport: PHONE });
  await text.fill("See this");
  fs.writeFileSync(site.file(PICTURE.name), Buffer.alloc(33 << 20));
  await page.setInputFiles("[type=file]", site.file(PICTURE.name));
  await page.getByText("will be lost if you reload").waitFor();
  await page.reload();
  await page.getByText("This file was not kept").waitFor();
  assert.equal(await overflowOf(page), 0);
  await page.click(".write .main");
  assert.match(await page.getByRole("alert").innerText(), /A file is missing/);
  await attach(page);
  assert.equal(await page.locator(".attached li").count(), 1);
  await page.click(".write .main");
  await untilCount(page.locator("#p2 .file"), 1);
});

test("a removed file leaves the browser, and so does every file at a sign-out", async (t) => {
  const { page } = await openThread(t, {}, { as: await site.member() });
  await attach(page);
  await page.getByRole("button", { name: "remove" }).click();
  await eventually(async () => (await storedFiles(page)) === 0);
  await attach(page);
  const tab = await secondTab(page);
  await tab.route("/logout", (route) =>
    route.fulfill({ status: 303, headers: { location: "/login?done=signed_out" } }),
  );
  await tab.goto("/account");
  await tab.getByRole("button", { name: "Sign out", exact: true }).click();
  await untilCount(page.locator(".attached li"), 0);
  await eventually(async () => (await storedFiles(page)) === 0);
});

test("two tabs on one thread each keep their own draft, and a send from one spares the other", async (t) => {
  const { page, text } = await openThread(t);
  await text.fill("First thought");
  await attach(page);
  const tab = await secondTab(page);
  assert.equal(await tab.inputValue("[name=text]"), "First thought");
  await tab.fill("[name=text]", "");
  await tab.getByRole("button", { name: "remove" }).click();
  await tab.fill("[name=text]", "Second thought");
  await eventually(async () => (await storedText(page)).includes("First thought"));
  await eventually(async () => (await storedFiles(page)) === 1);
  await Promise.all([page.reload(), tab.reload()]);
  assert.equal(await text.inputValue(), "First thought");
  assert.equal(await tab.inputValue("[name=text]"), "Second thought");
  assert.notEqual((await fieldsOf(page)).once, (await fieldsOf(tab)).once);

  await tab.click(".write .main");
  assert.equal(await tab.innerText("#p2 .text"), "Second thought");
  await page.reload();
  assert.equal(await text.inputValue(), "First thought");
  await eventually(async () => (await fieldsOf(page)).file.startsWith("desk.png"));
});

test("a closed tab's draft comes back, and one that is sent as it stands leaves every tab", async (t) => {
  const { page, text } = await openThread(t);
  const closed = await secondTab(page);
  await closed.fill("[name=text]", "Left behind");
  await eventually(async () => (await storedText(page)).includes("Left behind"));
  await closed.close();
  await page.reload();
  assert.equal(await text.inputValue(), "Left behind");
  const tab = await secondTab(page);
  await tab.click(".write .main");
  assert.equal(await tab.innerText("#p2 .text"), "Left behind");
  await eventually(async () => (await text.inputValue()) === "");
});

test("a quick reply on a board's page is open again after a reload, unless it was closed", async (t) => {
  const { thread, page } = await openThread(t);
  await site.settled();
  await page.goto(`/${board}/?new=1`);
  await page.fill("[name=text]", "A new thread");
  await page.click(`[data-post="${thread.ref}"] .number`);
  await page.waitForSelector(".floating");
  await page.keyboard.type("A reply");
  await page.reload();
  assert.equal(await page.inputValue(".floating [name=text]"), ">>1\nA reply");
  assert.equal(await page.inputValue("#write [name=text]"), "A new thread");
  await page.click(".handle");
  await page.goto(thread.path);
  assert.equal(await page.inputValue("[name=text]"), ">>1\nA reply");
  assert.equal(await page.locator(".floating").count(), 0);
});

test("a report outlasts a reload and the office switch, and is forgotten once it is sent", async (t) => {
  const { page } = await openThread(t, {}, { as: await site.member() });
  await page.click("#p1 .report");
  await page.waitForLoadState("networkidle");
  await page.check("[value=spam]");
  await page.fill("[name=note]", "It sells watches");
  for (const leave of [() => page.reload(), () => press(page, "office mode")]) {
    await leave();
    await eventually(async () => (await page.inputValue("[name=note]")) === "It sells watches");
    assert.equal(await page.isChecked("[value=spam]"), true);
  }
  await Promise.all([page.waitForEvent("load"), page.click("main .main")]);
  assert.equal(await site.sql("SELECT reason FROM reports"), "spam");
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
});

test("another's vote and one's own leave the chosen option, the draft and the open picture", async (t) => {
  const other = await site.member();
  const { thread, page, text } = await openThread(
    t,
    { poll: "North\nSouth", file: sample("grey.png") },
    { refusals: [401, 409, "ERR_FAILED"] },
  );
  const counts = () => page.locator(".poll label span").allInnerTexts();
  const vote = () => page.getByRole("button", { name: "Vote" }).click();
  await text.fill("Half a thought");
  await page.click(".file");
  await page.getByLabel("South").check();
  (await other.post(`${thread.path}/vote`, { option: 2 })).expect(303);
  await updateUntil(page, async () => (await counts())[1] === "1");
  assert.equal(await page.getByLabel("South").isChecked(), true);

  const sent = [];
  page.on("request", (request) => request.method() === "POST" && sent.push(onceIn(request)));
  await page.route(/vote$/, (route) => route.abort(), { times: 1 });
  await vote();
  await page.getByRole("alert").getByText("The site did not answer.").waitFor();
  await vote();
  await page.getByText("You have voted.").waitFor();
  assert.deepEqual(await counts(), ["0", "2"]);
  assert.doesNotMatch(await (await page.request.get(thread.path)).text(), /class="notice"/);
  assert.equal(await page.innerText(".poll span.dim"), "2 votes");
  assert.equal(await page.locator("img.expanded").count(), 1);
  assert.equal(await text.inputValue(), "Half a thought");
  // The button has gone. A page from before the vote would still send the form.
  assert.equal(await page.locator(".poll button").isVisible(), false);
  const sendAgain = () => page.locator(".poll").evaluate((form) => form.requestSubmit());
  await sendAgain();
  await page.getByRole("alert").getByText("You have voted in this poll.").waitFor();
  assert.deepEqual([sent[1] === sent[0], sent[2] === sent[0]], [true, false]);

  await page.context().clearCookies();
  await sendAgain();
  await page.getByRole("alert").getByRole("link", { name: "Sign in" }).click();
  await page.waitForURL(/login/);
});

test("a video plays on, and a spoiler stays open, while the rest of their post changes", async (t) => {
  const { thread, page } = await openThread(t);
  const post = await member.write(thread.path, {
    text: "||secret|| >>1",
    file: [sample("vp9-opus.webm"), sample("grey.png")],
  });
  await eventually(async () => (await member.read(post)).files[0].url);
  await updateUntil(page, () => page.isVisible("[data-video]"));
  await page.click(".spoiler");
  await page.click("[data-video]");
  const video = await page.locator("video").elementHandle();
  await video.evaluate((player) => Object.assign(player, { loop: true }).play());

  await page.route("/_since/**", async (route) => {
    const { text } = await member.fresh(thread.path);
    const body = text
      .replace("&gt;&gt;1</a>", "$& edited")
      .replace(/(.*)<figure.*?<\/figure>/s, "$1");
    await route.fulfill({ contentType: "text/html", body });
  });
  await updateUntil(page, async () => (await page.locator("figure").count()) === 1);
  assert.equal(await page.innerText("#p2 .text"), "secret >>1 edited");
  assert.equal(await page.locator(".spoiler.open").count(), 1);
  assert.equal(await video.evaluate((player) => player.isConnected && !player.paused), true);

  await page.unrouteAll({ behavior: "wait" });
  await site.command("post", "delete", post.ref);
  await updateUntil(page, async () => (await page.locator("video").count()) === 0);
});

test("a send that hangs can be cancelled, and is one send until it is known to have arrived", async (t) => {
  const { page, text } = await openThread(t, {}, { refusals: ["ERR_FAILED"] });
  const sent = [];
  page.on("request", (request) => request.method() === "POST" && sent.push(onceIn(request)));
  await page.route(/posts$/, () => {}, { times: 1 });
  await text.fill("+1");
  await page.click(".write .main");
  await eventually(() => sent.length === 1);
  assert.equal(await page.locator(".write :is(input, select):enabled").count(), 0);
  await page.getByRole("button", { name: "Cancel" }).click();
  assert.match(await page.getByRole("alert").innerText(), /may have arrived.*My posts/);
  assert.equal(await text.isEditable(), true);

  await page.route(/posts$/, (route) => route.abort(), { times: 1 });
  await page.click(".write .main");
  await page.getByText("The site did not answer").waitFor();
  await page.reload();
  await text.press("End");
  await text.pressSequentially("!");
  await text.press("Backspace");
  await page.click(".write .main");
  assert.equal(await page.innerText("#p2 .text"), "+1");
  await text.fill("+1");
  await page.click(".write .main");
  await eventually(() => sent.length === 4);
  assert.deepEqual(
    sent.map((once) => once === sent[0]),
    [true, true, true, false],
  );
});

for (const javaScriptEnabled of [true, false]) {
  test(`a login and its recovery code are saved in one tap, ${javaScriptEnabled ? "or copied" : "without JavaScript"}`, async (t) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await open(t, { javaScriptEnabled, viewport: PHONE, permissions });
    await page.goto("/invite");
    await page.getByLabel("Invite code").fill(await site.command("invite", "new"));
    await page.fill("[name=password]", PASSWORD);
    await press(page, "Join");
    const secrets = await page.locator("#login, #recovery").allInnerTexts();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Save as a file" }).click(),
    ]);
    assert.equal(download.suggestedFilename(), "notes.txt");
    assert.match(download.url(), /^data:/);
    assert.equal(fs.readFileSync(await download.path(), "utf8"), `${secrets[0]}\n${secrets[1]}\n`);
    if (!javaScriptEnabled) return;
    for (const [index, id] of ["login", "recovery"].entries()) {
      await page.click(`#${id} + button`);
      await page.locator(`#${id} + button`).getByText("Copied").waitFor();
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), secrets[index]);
    }
  });
}

test("a ban's reason outlasts a reload and the office switch", async (t) => {
  const { thread, page } = await openThread(t, {}, { as: await site.staff("moderator") });
  await page.goto(`/mod/post?post=${thread.ref}`, { waitUntil: "networkidle" });
  await page.fill("[name=reason]", "It names a colleague");
  await page.check("[name=everywhere]");
  for (const leave of [() => page.reload(), () => press(page, "office mode")]) {
    await leave();
    await eventually(async () => (await page.inputValue("[name=reason]")) !== "");
    assert.equal(await page.isChecked("[name=everywhere]"), true);
  }
});

test("the office switch takes a banned member to the sign-in, and their appeal comes back", async (t) => {
  const [banned, page] = await Promise.all([site.member(), open(t, { refusals: [403] })]);
  await site.command("ban", (await banned.write(`/${board}/`, "Rude")).ref, "--reason", "Rude");
  const signIn = async () => {
    await page.fill("[name=login]", banned.login);
    await page.fill("[name=password]", PASSWORD);
    await page.click("main .main");
    await page.locator("[name=appeal]").waitFor();
    await page.waitForLoadState("networkidle");
  };
  await page.goto("/login");
  await signIn();
  await page.fill("[name=appeal]", "It was a quote");
  await press(page, "office mode");
  await signIn();
  await eventually(async () => (await page.inputValue("[name=appeal]")) === "It was a quote");
});

test("only a browser without JavaScript is told that it keeps no draft", async (t) => {
  for (const javaScriptEnabled of [true, false]) {
    const { page } = await openThread(t, {}, { javaScriptEnabled });
    assert.equal(/no draft is kept/.test(await page.innerText("#write")), !javaScriptEnabled);
  }
});

test("a refused edit outlasts a reload", async (t) => {
  const [author, where] = await Promise.all([site.member(), site.board()]);
  const page = await open(t, { as: author, refusals: [400] });
  const { location } = await author.write(`/${where}/`, "Tpyo");
  // The marks of a member's own posts come from the boards in the host's snapshot.
  await eventually(async () => (await author.get("/account/session?own=1")).json.own?.length);
  await page.goto(location);
  await page.click("#p1 .own");
  const text = "Typo k3mq-7xtd-9fhw-2bcn-5rvz-8gjp";
  await page.fill("main [name=text]", text);
  await page.click("main .main");
  await page.getByRole("alert").getByText("“k3mq”").waitFor();
  await page.waitForFunction(() => sessionStorage.typed?.includes("Typo"));
  await page.reload();
  await eventually(async () => (await page.inputValue("main [name=text]")) === text);
});
