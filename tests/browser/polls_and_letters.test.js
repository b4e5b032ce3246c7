// Pay polls, "same here" and the pinned reply, on a phone.
import assert from "node:assert/strict";
import { test } from "node:test";

import { overflowOf, PHONE, useBrowser } from "../support/browser.js";
import { eventually, useSite } from "../support/site.js";

let member, crowd, board;
const site = useSite({}, async () => {
  [member, board] = await Promise.all([site.member(), site.board()]);
  crowd = await Promise.all(Array.from({ length: 9 }, () => site.member()));
});
const open = useBrowser(site);

async function phone(t, options) {
  const page = await open(t, { as: member, viewport: PHONE, hasTouch: true, ...options });
  await page.context().addCookies([{ name: "sign_in", value: "one", url: site.url }]);
  return page;
}
const shows = (locator, text) =>
  eventually(async () => (await locator.innerText()).replace(/\s+/g, " ") === text);

test("one tap on a board starts a pay poll, with the script and without", async (t) => {
  await member.write(`/${board}/`, "So that the form is folded");
  for (const javaScriptEnabled of [true, false]) {
    const page = await phone(t, { javaScriptEnabled });
    await page.goto(`/${board}/?new=1`);
    assert.equal(await page.isVisible("[name=poll_groups]"), false);
    await page.getByText("Pay poll", { exact: true }).first().click();
    await page.getByText("a team of thirty").waitFor();
    await page.fill("[name=poll_groups]", `Junior\nSenior ${javaScriptEnabled}`);
    await page.getByRole("button", { name: "Start a thread" }).click();
    await page.locator("#p1").getByText("Base pay before tax, USD a year").waitFor();
  }
});

test("a voter confirms their answer, and alone sees where it lies, which nothing stores", async (t) => {
  const poll = await crowd[0].write(`/${board}/`, { poll_number: "Pay", poll: "L4\nL5" });
  const answer = (client, number) => client.postJson(`${poll.api}/votes`, { group: 2, number });
  for (const client of crowd.slice(0, 4)) await answer(client, "100k");
  const page = await phone(t);
  await page.goto(poll.location);
  const voted = "You have voted in this poll.";
  assert.equal(await page.getByText(voted).isVisible(), false);
  await page.selectOption("[name=group]", "L5");
  for (const [typed, understood] of [
    ["87", "87"],
    ["$87.3k", "87,300"],
  ]) {
    await page.fill("[name=number]", typed);
    assert.equal(await page.locator(".understood").count(), 0);
    await page.getByRole("button", { name: "Answer", exact: true }).click();
    await shows(page.locator(".understood b"), understood);
  }
  await page.getByRole("button", { name: "Count this answer" }).click();
  await page.getByText("You have voted.").waitFor();
  assert.equal(await page.inputValue("[name=number]"), "");
  const place = async () =>
    parseFloat(await page.getAttribute("[data-group='2'] .you line", "x1")).toFixed(1);
  assert.deepEqual([await page.textContent(".you"), await place()], ["you: 87,300", "58.2"]);
  for (const client of crowd.slice(4)) await answer(client, "300k");
  await eventually(async () => (await place()) === "21.8");
  assert.equal(await overflowOf(page), 0);
  assert.doesNotMatch(
    await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, history.state])),
    /87[.,]?3/,
  );

  await page.reload();
  await page.getByText(voted).waitFor();
  assert.deepEqual(
    [await page.isVisible("[name=number]"), await page.locator(".you").count()],
    [false, 0],
  );
  const plain = await phone(t, { javaScriptEnabled: false });
  await plain.goto(poll.path);
  await plain.getByText(voted).waitFor();
});

test("without the script an answer is confirmed on a page that Back cannot show again", async (t) => {
  const { path } = await crowd[0].write(`/${board}/`, { poll_number: "Bonus" });
  const page = await phone(t, { javaScriptEnabled: false, refusals: [409] });
  await page.goto(`${path}?new=1`);
  await page.fill("[name=number]", "137,250");
  await page.getByRole("button", { name: "Answer" }).click();
  await shows(page.locator(".understood b"), "137,250");
  await page.getByRole("button", { name: "Count this answer" }).click();
  await page.getByText("You have voted.").waitFor();
  await page.goBack();
  assert.equal((await page.reload()).request().method(), "GET");
  assert.match(await page.innerText("main"), /You have voted in this poll/);
  assert.doesNotMatch(await page.content(), /137,250/);
});

test("“same here” counts in place, shows on another device, and can be taken back", async (t) => {
  const { path, location } = await crowd[0].write(`/${board}/`, "A letter");
  const page = await phone(t);
  await page.goto(location);
  const button = page.getByRole("button", { name: /same here/ });
  await button.dblclick({ delay: 60 });
  await shows(button, "same here 1");
  await crowd[1].post(`${path}/agree`, { to: 1 });
  await shows(button, "same here 2");
  assert.equal(await button.getAttribute("aria-pressed"), "true");

  const other = await phone(t, { javaScriptEnabled: false });
  await other.goto(`${path}?new=1`);
  await other.getByRole("button", { name: /same here/, pressed: true }).click();
  await other.getByText("is taken back").waitFor();
  assert.equal(await other.getByRole("button", { pressed: true }).count(), 0);
  await button.click();
  await eventually(async () => (await button.getAttribute("aria-pressed")) === null);
  await shows(button, "same here 1");
});

test("an edit that reaches an open page ends its tick, and is read before the next", async (t) => {
  const { path, ref } = await crowd[0].write(`/${board}/`, "Publish the bands");
  await member.post(`${path}/agree`, { to: 1 });
  const page = await phone(t, { refusals: [409] });
  await page.goto(`${path}?new=1`);
  const button = page.getByRole("button", { name: /same here/ });
  assert.equal(await button.getAttribute("aria-pressed"), "true");
  await crowd[0].postJson("/api/v1/posts/edit", { post: ref, text: "Resign" });
  await page.locator("#p1").getByText("Resign").waitFor();
  assert.equal(await button.getAttribute("aria-pressed"), null);
  await button.click();
  await page.getByText("has been edited since you opened it").waitFor();
  await button.click();
  await shows(button, "same here 1");
});

test("only the opener is offered a pin, which reaches open tabs and a follower's header", async (t) => {
  const { path } = await member.write(`/${board}/`, "What we know");
  for (const text of ["Eight weeks", "Ten weeks"]) await crowd[2].write(path, text);
  const follower = await phone(t, { as: crowd[2] });
  await follower.goto(`${path}?new=1`);
  assert.equal(await follower.locator(".pin:visible").count(), 0);
  const page = await phone(t, { javaScriptEnabled: false });
  await page.goto(`${path}?new=1`);
  await follower.locator("#p2 .agree button").click();
  await follower.locator("#p2 .marked").waitFor();
  await page.locator("#p2 .pin").click();
  await follower.locator("#pinned .marked").waitFor();
  await shows(follower.locator("#pinned .text"), "Eight weeks");
  await follower.goto("/faq");
  assert.equal(await follower.locator("#news b").count(), 0, "it was on their screen");

  await page.locator("#p3 .pin").click();
  await shows(page.locator("#pinned .text"), "Ten weeks");
  await follower.reload();
  assert.equal((await follower.innerText("#news b")).trim(), "1");
  await follower.goto(`${path}?new=1`);
  assert.equal(await follower.locator("#news b").count(), 0);
  await page.getByRole("button", { name: "unpin" }).click();
  await follower.locator("#pinned").waitFor({ state: "hidden" });
});
