// The morning that layoffs are rumoured: an empty site with the limits on, 43 colleagues on their
// phones, and no admin command. Each test goes on from the one before.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { overflowOf, PHONE, untilCount, useBrowser } from "../support/browser.js";
import { eventually, output, PASSWORD, useSite } from "../support/site.js";

const site = useSite({ limits: true });
const open = useBrowser(site);
const LETTER = "/acme/1";
const POLL = "/acme/2";
const crowd = [];
const saved = {};
let qrLink;

// Each person keeps their cookies from one test to the next.
async function phone(t, name, options) {
  const storageState = saved[name];
  const page = await open(t, { viewport: PHONE, hasTouch: true, storageState, ...options });
  page.keep = async () => (saved[name] = await page.context().storageState());
  return page;
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const link = (page, name) => page.locator("main").getByRole("link", { name, exact: true });
const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();

async function tap(page, locator) {
  await Promise.all([page.waitForEvent("load"), locator.click()]);
  assert.equal(await overflowOf(page), 0, page.url());
}

async function join(count) {
  for (const end = crowd.length + count; crowd.length < end;) {
    const names = Array.from(
      { length: Math.min(4, end - crowd.length) },
      (_, index) => `colleague${crowd.length + index}@acme.example`,
    );
    crowd.push(...(await Promise.all(names.map((name) => site.colleague(name)))));
  }
}

async function offersBadge(page) {
  await page.goto(LETTER);
  await page.locator(".write summary").click();
  return page.locator("[name=badge]").isVisible();
}

async function report(page, post) {
  await page.goto(`/report?post=${post.ref}`);
  await page.getByLabel("Names a private person").check();
  await tap(page, button(page, "Send"));
}

test("the admin is led from an empty site to a link and a batch of invites", async (t) => {
  const page = await phone(t, "admin");
  const [, login, password] = site.printed.match(/Admin login: (.*)\nAdmin password: (.*)/);
  await page.goto("/login");
  assert.equal(await page.getByText(/second factor|authenticator/i).count(), 0);
  await page.fill("[name=login]", login);
  await page.fill("[name=password]", password);
  await tap(page, button(page, "Sign in"));
  await sees(page, "0 of 6 steps done");

  const refused = await phone(t, "nobody", { storageState: await page.keep(), refusals: [400] });
  await refused.goto("/admin/setup");
  await refused.fill("[name=domain]", "acme");
  await refused.fill("[name=company]", "Acme Corp");
  await tap(refused, button(refused, "List the domain"));
  assert.match(await refused.innerText("#domain .error"), /not a domain/);
  assert.equal(await refused.inputValue("[name=company]"), "Acme Corp");

  await page.fill("[name=domain]", "acme.example");
  await page.fill("[name=company]", "Acme Corp");
  await tap(page, button(page, "List the domain"));
  assert.equal(await page.inputValue("[name=name]"), "acme");
  await tap(page, button(page, "Make the board"));
  await sees(page, "Only members at acme.example and its moderators can read it.");
  await button(page, "Moderate it myself").waitFor();
  await sees(page, "You cannot read this board");

  await page.fill("[name=contact]", "organisers@mail.example");
  await tap(page, button(page, "Save"));
  await sees(page, "3 of 6 steps done");
  assert.equal(await page.innerText("#share .secret"), `${site.url}/acme/`);

  await tap(page, button(page, "Make a code for a moderator"));
  await tap(page, link(page, "Back"));
  await sees(page, "This step is done once somebody enters it");

  assert.equal(await page.inputValue("[name=count]"), "20");
  await page.fill("[name=count]", "5");
  await tap(page, button(page, "Make invites"));
  const links = (await page.innerText("#batch")).trim().split("\n");
  assert.equal(new Set(links).size, 5);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.locator("#batch + button").click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.deepEqual(copied.trim().split("\n"), links);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    link(page, "Save as a file").click(),
  ]);
  assert.deepEqual(
    fs
      .readFileSync(await file.path(), "utf8")
      .trim()
      .split("\n"),
    links,
  );

  await tap(page, link(page, "Print as QR codes"));
  await button(page, "Print").waitFor();
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(".top").isVisible(), false);
  await page.setViewportSize({ width: 794, height: 1123 });
  await page.screenshot({ path: site.file("sheet.png") });
  const scanned = (await output("zbarimg", ["-q", "--raw", site.file("sheet.png")])).split("\n");
  assert.deepEqual(scanned.toSorted(), links.toSorted());
  [qrLink] = scanned;

  await page.emulateMedia({ media: "screen" });
  await tap(page, link(page, "Back"));
  await tap(page, link(page, "Back"));
  await sees(page, "4 of 6 steps done");
  await page.keep();
});

test("a visitor is told what this place is, and the link leads a colleague to the board", async (t) => {
  const page = await phone(t, "ann", { refusals: [404] });
  await page.goto("/");
  await sees(page, "Talk about pay");
  await sees(page, "Only members can read");
  assert.doesNotMatch(await page.innerText("body"), /None yet|Boards|Acme/);
  await page.goto("/contacts");
  await sees(page, "organisers@mail.example");

  await page.goto("/acme/");
  await tap(page, link(page, "Sign up with a work address"));
  await page.fill("[name=email]", "ann@acme.example");
  await tap(page, button(page, "Mail me a code"));
  await page.fill("[name=code]", await site.code("ann@acme.example"));
  await tap(page, button(page, "Confirm"));
  await tap(page, link(page, "I have saved it"));
  assert.equal(await page.innerText(".nearby [aria-current]"), "Acme Corp");
  await sees(page, "Start the first one");

  await page.fill("[name=title]", "A letter to the board");
  await page.fill("[name=text]", "We ask to be told before the press is.");
  await button(page, "Start a thread").click();
  await page.waitForURL(/\/acme\/1/);
  assert.equal(await offersBadge(page), false);
  assert.equal(await page.locator("#keys").isVisible(), false);
  assert.doesNotMatch(await page.innerText("body"), /\/acme\//);
  const { y } = await page.locator("#thread").boundingBox();
  assert.ok(y < 110, `two rows of navigation take ${y} px`);
  await page.keep();
});

test("each newcomer's agreement and vote counts at once", async (t) => {
  await join(5);
  await crowd[0].write("/acme/", { text: "Have you heard a date?", poll: "Yes\nNo" });
  const page = await phone(t, "ann");
  await page.goto(LETTER);
  for (const [index, colleague] of crowd.entries()) {
    const reply = await colleague.post("/api/v1/boards/acme/threads/1/agreements", { to: 1 });
    assert.equal(reply.expect(200).json.agreed, index + 1);
  }
  await eventually(async () => (await page.innerText("#p1 .agree b")) === "5");
  for (const colleague of crowd.slice(0, 3))
    (await colleague.post(`${POLL}/vote`, { option: 1 })).expect(303);
  await page.goto(`${POLL}?new=1`);
  await sees(page, "3 votes");

  await join(35);
  for (const colleague of crowd.slice(5)) await colleague.post(`${LETTER}/agree`, { to: 1 });
  await page.goto(`${LETTER}?new=1`);
  assert.equal(await page.innerText("#p1 .agree b"), "40");
  assert.equal(await offersBadge(page), true);
});

test("a colleague whose mail is blocked scans a code, and their vote counts", async (t) => {
  const page = await phone(t, "scanner");
  await page.goto(qrLink);
  await tap(page, button(page, "Join"));
  await tap(page, link(page, "I have saved it"));
  await tap(page, link(page, "Thread 2"));
  assert.equal(await page.locator(".late").isVisible(), false);
  await page.getByRole("radio", { name: "No" }).check();
  await button(page, "Vote").click();
  await sees(page, "4 votes");
  await button(page, "Vote").waitFor({ state: "hidden" });

  await page.goto("/account");
  await sees(page, "once it is 14 days old");
  assert.equal(await button(page, "Make an invite").count(), 0);

  const second = await phone(t, "nobody else");
  await second.goto(qrLink);
  await sees(second, "That invite is wrong, used up");
  assert.equal(await button(second, "Join").count(), 0);
});

test("a member's guest verifies their address, lands on the thread, and is told all", async (t) => {
  const host = await phone(t, "ann");
  await host.goto("/account");
  await tap(host, button(host, "Make an invite"));
  const invite = await host.innerText(".secret.small");

  const page = await phone(t, "guest", { refusals: [404] });
  await page.goto(invite);
  const password = await page.innerText(".offer");
  await tap(page, button(page, "Join"));
  await tap(page, link(page, "I have saved it"));
  await sees(page, "No board is open to you yet");

  await page.goto(`${POLL}#p1`);
  await eventually(async () => (await page.locator("main a[href$='#p1']").count()) === 1);
  await tap(page, link(page, "Verify a work address"));
  await eventually(async () => (await page.inputValue("[name=next]")) === `${POLL}#p1`);
  await page.fill("[name=email]", "guest@acme.example");
  await tap(page, button(page, "Mail me a code"));
  await page.fill("[name=code]", await site.code("guest@acme.example"));
  await page.fill("[name=password]", password);
  await tap(page, button(page, "Confirm"));
  assert.equal(page.url(), `${site.url}${POLL}#p1`);
  await sees(page, "your login has changed");
  await page.keep();

  const later = await crowd[1].write(POLL, "Friday, they say.");
  await site.settled();
  for (const javaScriptEnabled of [true, false]) {
    const guest = await phone(t, "guest", { javaScriptEnabled });
    for (const path of ["/acme/", "/all", `${POLL}?new=1`]) {
      await guest.goto(path);
      const poll = guest.locator("[data-post='acme/2/1']");
      await poll.getByText("You joined after this was posted").waitFor();
      assert.equal(await poll.locator(":is(.poll, .agree) :is(input, button):visible").count(), 0);
      assert.ok(await guest.locator(`[data-post='${later.ref}'] .agree`).isVisible());
    }
  }
  const guest = await phone(t, "guest");
  await guest.goto("/all");
  assert.equal(await guest.innerText("[data-post='acme/1/1'] .agreed"), "same here: 40");
  assert.equal(await guest.locator("[data-post='acme/1/1'] .agree").isVisible(), false);
  assert.doesNotMatch(guest.requested.join(), /acme/);
  assert.equal(await site.sql("SELECT count(*) FROM accounts"), "44");
});

test("three reports hide a home address, and the admin learns that nobody reads them", async (t) => {
  const address = await crowd[2].write("/acme/", "The VP lives at 12 Elm Street.");
  const admin = await phone(t, "admin");
  const pages = await Promise.all(crowd.slice(3, 6).map((as) => phone(t, "", { as })));
  await report(pages[0], address);
  await sees(pages[0], "This board has no moderator yet");
  await admin.goto("/mod");
  assert.equal(await admin.innerText("h1"), "Reports wait with nobody to read them");
  await sees(admin, "1 post on “Acme Corp” waits for a moderator");
  await report(pages[1], address);
  await report(pages[2], address);
  await sees(pages[2], "it is hidden. This board has no moderator yet");
  await site.settled();
  await pages[0].goto("/");
  await sees(pages[0], "A letter to the board");
  assert.doesNotMatch(await pages[0].innerText("main"), /Elm Street/);

  await admin.goto("/mod");
  assert.doesNotMatch(await admin.innerText("main"), /Elm Street/);
  await tap(admin, button(admin, "Moderate it myself"));
  await sees(admin, "12 Elm Street");
  await untilCount(admin.locator(".unattended"), 0);
  await admin.goto("/admin/setup");
  await sees(admin, "All six steps are done");
  await pages[0].goto("/acme/log");
  await sees(pages[0], "Took a staff role");
});

test("a closed site still welcomes its visitors", async (t) => {
  const admin = await phone(t, "admin");
  await admin.goto("/mod/boards");
  await tap(admin, button(admin, "Close the site to visitors"));
  await site.settled();
  const page = await phone(t, "visitor");
  for (const path of ["/", "/all"]) {
    await page.goto(path);
    await sees(page, "Talk about pay");
    await link(page, "Use an invite").first().waitFor();
  }
  await page.goto("/login");
  await page.fill("[name=login]", "colleague7@acme.example");
  await page.fill("[name=password]", PASSWORD);
  await tap(page, button(page, "Sign in"));
  await sees(page, "A letter to the board");
});
