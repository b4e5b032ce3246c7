// On a phone, each form is sent with a double tap, and its next page is come back to.
import assert from "node:assert/strict";
import { test } from "node:test";

import { useBrowser } from "../support/browser.js";
import { secretsOn } from "../support/forms.js";
import { routes } from "../support/routes.js";
import { eventually, PASSWORD as password, sample, useSite } from "../support/site.js";
import { totpCode } from "../support/totp.js";

let board, admin, author;
const site = useSite({}, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  [board, admin, author] = await Promise.all([site.board(), site.staff("admin"), site.member()]);
  await admin.post("/admin/filters", { pattern: "suspect" });
});
const open = useBrowser(site);

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };
const sent = new Set();
let names = 0;
const unique = (start) => `${start}${++names}`;
const newThread = (fields) => author.write(`/${board}/`, { text: unique("thread"), ...fields });

const hasFocus = (element) => element.closest(":focus") !== null;
const isInView = (element) => {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight + 1;
};

class Thumb {
  static async of(t, options) {
    const page = await open(t, { ...PHONE, refusals: [400, 401, 403, 409], ...options });
    // Time stands still for the guard, however slow this machine is.
    const browser = await page.context().newCDPSession(page);
    await browser.send("Animation.enable");
    await browser.send("Animation.setPlaybackRate", { playbackRate: 0 });
    const thumb = Object.assign(new Thumb(), { page, posts: 0 });
    page.on("request", (request) => {
      if (request.method() !== "POST") return;
      ++thumb.posts;
      sent.add(new URL(request.url()).pathname);
    });
    return thumb;
  }

  waited(milliseconds) {
    return this.page.evaluate((time) => {
      for (const animation of document.getAnimations()) animation.currentTime = time;
    }, milliseconds);
  }

  // Fills in the form of the first button that matches, and returns where the button is.
  async prepare(selector, typed) {
    await this.waited(1000);
    const button = this.page.locator(selector).first();
    const form = button.locator("xpath=ancestor::form");
    await this.page.evaluate(() => {
      for (const details of document.querySelectorAll("details")) details.open = true;
    });
    for (const [name, value] of Object.entries(typed)) {
      const field = form.locator(`[name=${name}]`).first();
      if (value === true) await field.check();
      else if (Array.isArray(value)) await field.selectOption(value);
      else if (value.bytes)
        await field.setInputFiles({ name: value.name, mimeType: "", buffer: value.bytes });
      else await field.fill(value);
    }
    await button.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await button.boundingBox();
    return [x + width / 2, y + height / 2];
  }

  // The second tap comes 300 ms after the page has changed.
  async tapAgain(spot, what) {
    const { page } = this;
    await this.waited(300);
    const under = await page.evaluate((at) => document.elementFromPoint(...at).className, spot);
    assert.equal(under, "tap-guard", what);
    for (const message of await page.locator("main [role=alert], main [autofocus]").all()) {
      // Without the script, the focus is where an address with a # points.
      if (!page.url().includes("#")) await eventually(() => message.evaluate(hasFocus));
      assert.ok(await message.evaluate(isInView), `${what}: ${await message.innerText()}`);
    }
    const before = [page.url(), this.posts];
    await page.touchscreen.tap(...spot);
    assert.deepEqual([page.url(), this.posts], before, what);
  }

  async doubleTap(selector, typed = {}) {
    const spot = await this.prepare(selector, typed);
    const [response] = await Promise.all([
      this.page.waitForNavigation(),
      this.page.touchscreen.tap(...spot),
    ]);
    await this.tapAgain(spot, selector);
    return response;
  }

  // The same for a form that works. Its next page must be there again after a look elsewhere.
  async press(selector, typed) {
    const { page } = this;
    const response = await this.doubleTap(selector, typed);
    // A form that is not yet sent offers a new password on each load.
    const shown = () => page.locator("h1, .secret:not(form .offer), main .error").allInnerTexts();
    const first = await shown();
    assert.deepEqual([response.request().method(), response.status()], ["GET", 200], `${first}`);
    await page.goto("/faq");
    await page.goBack();
    assert.deepEqual(await shown(), first, selector);
  }

  async send(path, action, typed, button = "button:not(.offer + button)") {
    if (path) await this.page.goto(path);
    await this.press(`form[action$="${action}"] ${button}`, typed);
  }

  agree() {
    return this.press("main .warn .danger");
  }
}

async function joinAndRecover(thumb) {
  const email = `${unique("user")}@acme.example`;
  await thumb.send("/signup", "/signup", { email });
  await thumb.send("", "/signup/confirm", { code: await site.code(email), password });
  await thumb.send("/account", "/account/recovery", { password });
  const code = await thumb.page.innerText("#recovery");
  await thumb.send("/account", "/logout");
  await thumb.send("/recover", "/recover", { code, password });
  await thumb.send("/login", "/login", { login: email, password });
  await thumb.page.goto("/account");
  await thumb.press("[action='/account/logout'] button");
}

async function keepAnAccount(thumb) {
  const { page } = thumb;
  await page.goto("/signup");
  await thumb.doubleTap("main .main", { email: "ann@unlisted.example" });
  await thumb.send("", "/signup/domain");
  await thumb.send("/invite", "/invite", { invite: await site.command("invite", "new"), password });
  const invite = await site.command("invite", "new", "--company", "Acme");
  await thumb.send("/account", "/account/company", { invite, password });
  const email = `${unique("user")}@acme.example`;
  await thumb.send("/account", "/account/prove", { email });
  await thumb.send("", "/account/prove/confirm", { code: await site.code(email), password });
  await thumb.send("/account", "/account/password", { password, new_password: password });
  await thumb.send("/account", "/account/invites");
  const [code] = secretsOn(await admin.post("/admin/seats", { label: unique("seat") }));
  await thumb.send("/account", "/account/seat", { code });
  await page.goto("/account/totp");
  const totp = await totpCode(await page.innerText("#key"));
  await thumb.send("", "/account/totp", { password, totp });
  await thumb.send("/account", "/account/delete", { password });
}

async function talk(thumb) {
  const { page } = thumb;
  const { path, ref } = await newThread({ poll: "Yes\nNo" });
  await thumb.send(path, "/vote", { option: true });
  await thumb.send("", "/agree");
  await thumb.send("", "/account/watch");
  await page.goto(path);
  await thumb.press(".write .main", { text: "Tpyo" });
  await thumb.press("#p2 .own");
  await thumb.send("", "/account/post", { text: "Typo" });
  await thumb.send(`/report?post=${ref}`, "/report", { reason: true });
  await thumb.send("/takedown", "/takedown", { post: ref, note: "It names me" });
  await thumb.send("/account/new", "/account/new");
  await page.goto(`/${board}/`);
  await thumb.press(".write .main", { text: "A picture", file: sample("grey.png") });
  await thumb.press(".write .main");
  for (const text of ["One suspect", "Another suspect"]) {
    await page.goto(path);
    await thumb.press(".write .main", { text });
  }
  await thumb.press("[value=withdraw]");
  await thumb.agree();
  assert.equal(await page.locator("[value=withdraw]").count(), 1);
  await thumb.send("", "/view");
}

async function beBanned(thumb) {
  const { page } = thumb;
  const member = await site.member();
  await site.command("ban", (await member.write(`/${board}/`, "Rude")).ref, "--reason", "Rude");
  const signIn = async () => {
    await page.goto("/login");
    await thumb.doubleTap("main .main", { login: member.login, password });
  };
  await signIn();
  await thumb.send("", "/appeal", { appeal: "Sorry" });
  await signIn();
  const spot = await thumb.prepare("[action='/login/export'] button", { password });
  await Promise.all([page.waitForEvent("download"), page.touchscreen.tap(...spot)]);
  await thumb.press("[formaction='/login/delete']");
}

async function moderate(thumb) {
  const act = (name) => `[value=${name}]`;
  const [{ ref }] = await Promise.all([newThread(), site.board()]);
  await thumb.send("/mod", "/mod/held", {}, act("approve"));
  await thumb.send(`/mod/thread?post=${ref}`, "/mod/post", {}, act("pin"));
  await thumb.press(".receipt button");
  await thumb.send(
    `/mod/post?post=${ref}`,
    "/mod/post",
    { name: "thread" },
    act("preview_black_out"),
  );
  await thumb.send(`/mod/move?post=${ref}`, "/mod/move", { board: true });
  await site.command("ban", (await newThread()).ref, "--reason", "Rude");
  await thumb.send("/mod/bans", "/mod/bans", {}, act("lift"));
  await site.sql("INSERT INTO blocked_files VALUES ('a', 'a', now())");
  await thumb.send("/mod/blocks", "/mod/blocks");
  await thumb.send("/mod/boards", "/mod/boards", { slow_seconds: "5" });
  await thumb.send("/mod/feed", "/mod/feed");
  await thumb.send("/admin/board", "/admin/board", {
    name: "made",
    title: "Made",
    access: ["members"],
  });
  await thumb.send("/admin/name?board=made", "/admin/name", {}, act("remove"));
  await thumb.agree();
  const company = { domain: "more.example", company: "More" };
  await thumb.send("/admin/companies", "/admin/companies", company);
  const file = { name: "list.txt", bytes: Buffer.from("listed.example") };
  await thumb.send("/admin/companies", "/admin/import", { file });
  await thumb.send("", "/admin/import", {}, act("import"));
  await thumb.send("/admin/invites", "/admin/invites");
  await thumb.send("/admin/filters", "/admin/filters", { pattern: "word" }, act("try"));
  await thumb.send("/admin/seats", "/admin/seats", { label: "One more" });
  await thumb.send("/admin/notice", "/admin/notice", { text: "Hello" });
  await thumb.send("/admin/setup", "/admin/setup/board");
  await site.command("board", "set", "acme", "--domain", "unlisted.example");
  await thumb.send("/admin/setup", "/admin/setup/companies", { company: "Unlisted" });
  await thumb.send("", "/admin/setup/contact", { contact: "us@mail.example" });
  await thumb.send("", "/admin/setup/invites");
  await thumb.send("/mod/boards", "/admin/site");
}

test("with the script, a warning is seen, and only its own button passes it", async (t) => {
  const thumb = await Thumb.of(t, { as: await site.colleague("anna.berg@acme.example") });
  const { page } = thumb;
  await page.goto(`/${board}/`);
  const typed = { text: "Berg here", poll: "Yes\nNo", file: sample("tall-screenshot.png") };
  await thumb.prepare(".write .main", typed);
  await page.locator(".look canvas").waitFor();
  for (let round = 0; round < 2; ++round) {
    const spot = await thumb.prepare(".write .main", {});
    await Promise.all([page.waitForResponse(/threads$/), page.touchscreen.tap(...spot)]);
    await page.locator(".outcome :focus").getByText("“Berg”").waitFor();
    await thumb.tapAgain(spot, "the warning");
  }
  await thumb.press("[name=anyway]");
  assert.equal(await page.innerText("#p1 .text"), "Berg here");
});

test("without the script too, and the picture stays", async (t) => {
  const as = await site.colleague("ben.okafor@acme.example");
  const thumb = await Thumb.of(t, { as, javaScriptEnabled: false });
  const { page } = thumb;
  await page.goto(`/${board}/`);
  const typed = { text: "Okafor here", poll: "Yes\nNo", file: sample("tall-screenshot.png") };
  await thumb.press(".write .main", typed);
  for (let round = 0; round < 2; ++round) {
    await thumb.doubleTap(".write .main");
    assert.match(await page.getByRole("alert").innerText(), /“Okafor”/);
  }
  await thumb.press("[name=anyway]");
  assert.equal(await page.locator("#p1 .file").count(), 1);
});

test("with the script, Back from a refusal's next page gives the form", async (t) => {
  const thumb = await Thumb.of(t);
  await joinAndRecover(thumb);
  await thumb.page.goto("/recover");
  await thumb.doubleTap("main .main", { code: "a wrong code", password });
  await thumb.page.waitForLoadState("networkidle");
  await thumb.page.goto("/faq");
  assert.equal((await thumb.page.goBack()).status(), 200);
});

test("a second tap presses nothing, and Back shows the same page, after every form", async (t) => {
  for (const [walk, as] of [
    [joinAndRecover],
    [keepAnAccount],
    [talk, await site.member()],
    [beBanned],
    [moderate, admin],
  ]) {
    const thumb = await Thumb.of(t, { as, javaScriptEnabled: false });
    await walk(thumb);
    // A page whose time stands still goes on drawing frames.
    await thumb.page.close();
  }

  const forms = (await routes()).filter((one) => one.method === "POST" && !/^\/api/.test(one.path));
  const wasSent = ({ fill }) =>
    [...sent].some((path) => path.match(`^${fill({ board: "\\w+", thread: "\\d+" })}$`));
  assert.deepEqual(
    forms.filter((form) => !wasSent(form)).map(({ path }) => path),
    [],
  );
});
