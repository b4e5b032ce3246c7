// A page offers only what will work for its reader, with the script and without it.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, useBrowser } from "../support/browser.js";
import { formOn, submit } from "../support/forms.js";
import { PASSWORD, useSite } from "../support/site.js";

const site = useSite({ config: { "accounts.badge_members": 2 } }, () =>
  site.command("domain", "add", "acme.example", "--company", "Acme"),
);
const open = useBrowser(site);

const postsWith = (page, selector) =>
  page
    .locator(`.post:has(${selector}:visible)`)
    .evaluateAll((posts) => posts.map((post) => post.dataset.post).sort());

test("a moderator is offered “mod” only on the boards that they can act on", async (t) => {
  const [own, other] = [await site.board(), await site.board()];
  const moderator = await site.staff("moderator", "--board", own);
  const posts = [await moderator.write(`/${own}/`, "A"), await moderator.write(`/${other}/`, "B")];
  await site.settled();
  for (const javaScriptEnabled of [true, false]) {
    const page = await open(t, { as: moderator, javaScriptEnabled });
    await page.goto("/account");
    for (const [path, offered] of [
      [posts[0].path, [posts[0].ref]],
      [posts[1].path, []],
      [`/${other}/`, []],
      ["/all", [posts[0].ref]],
    ]) {
      await page.goto(path);
      assert.ok((await page.locator(".moderate").count()) > 0);
      assert.deepEqual(await postsWith(page, ".moderate"), offered, path);
    }
  }
});

test("a late member is offered “same here” only on the posts that came after them", async (t) => {
  const [host, board] = await Promise.all([site.browser(), site.board()]);
  const { path } = await host.write(`/${board}/`, "1");
  const early = [];
  for (const text of ["2", "3", "4"]) early.push(await host.write(path, text));
  const invite = (await host.post("/account/invites")).find(/class="secret">(.*?)</);
  const guest = site.client();
  (await guest.post("/invite", { invite, password: PASSWORD })).expect(200);
  const later = [await host.write(path, "5"), await host.write(path, "6")];
  await site.command("post", "delete", early.at(-1).ref);
  await site.settled();
  const page = await open(t, { as: guest, javaScriptEnabled: false });
  for (const address of [path, `${path}/last`, `/${board}/`]) {
    await page.goto(`${address}?new=1`);
    assert.deepEqual(
      await postsWith(page, ".agree"),
      later.map(({ ref }) => ref),
    );
  }
  await page.goto(path);
  assert.match(await page.innerText("#p1"), /only on later posts/);
});

test("a recovered account is told why it cannot vote, and a badge waits for a crowd", async (t) => {
  const board = await site.board();
  const first = await site.colleague("ann@acme.example");
  const { path } = await first.write(`/${board}/`, { text: "A poll", poll: "Yes\nNo" });
  const offersBadge = async (as) => {
    const page = await open(t, { as, javaScriptEnabled: false });
    await page.goto(`${path}/reply`);
    await page.locator(".write summary").click();
    return page.locator("[name=badge]").isVisible();
  };
  assert.equal(await offersBadge(first), false);
  assert.match((await first.get("/account")).text, /Once your company has 2 verified members/);
  await site.colleague("ben@acme.example");
  assert.equal(await offersBadge(first), true);
  assert.equal(await offersBadge(await site.member()), false);

  await site.colleague("ann@acme.example");
  const recovered = site.client();
  const shown = await recovered.post("/recover", { code: first.recoveryCode, password: PASSWORD });
  await recovered.post("/login", { login: shown.find(/id="login">(.*?)</), password: PASSWORD });
  const page = await open(t, { as: recovered });
  await page.goto(path);
  assert.match(await page.innerText("#p1"), /This account was recovered/);
  assert.deepEqual(await postsWith(page, ".poll button"), []);
});

test("a board shows its archive once that has a thread, and folds its log away", async (t) => {
  const [member, board] = await Promise.all([site.member(), site.board("--max-threads", 1)]);
  const page = await open(t, { viewport: PHONE });
  for (const links of [["catalog"], ["catalog", "archive"]]) {
    await member.write(`/${board}/`, `Thread ${links.length}`);
    await page.goto(`/${board}/?new=1`);
    assert.deepEqual(await page.locator(".head nav a:visible").allInnerTexts(), links);
  }
  await page.locator(".more summary").click();
  await page.getByRole("link", { name: "what moderators did" }).waitFor();
});

test("an empty page of news says what to do next", async (t) => {
  const page = await open(t, { as: await site.member() });
  await page.goto("/account/new");
  await page.getByRole("button", { name: "Mark all as read" }).click();
  await page.getByText("Open a board and write in a thread").waitFor();
});

test("a new login is told even where the link leads to nothing", async () => {
  const member = await site.browser();
  const [email, next] = ["cy@acme.example", "/nothing/1"];
  const page = await submit(member, `/account?next=${next}`, "/account/prove", { email });
  const typed = { code: await site.code(email), password: PASSWORD };
  const action = "/account/prove/confirm";
  const reply = await member.post(action, { ...formOn(page, action), ...typed });
  assert.equal(reply.expect(303).location, next);
  assert.match((await member.get(next)).expect(404).text, /your login has changed/);
});

test("a new login is told on a thread whose board has been renamed", async (t) => {
  const [member, board] = await Promise.all([site.member(), site.board()]);
  const { path } = await member.write(`/${board}/`, "Still here");
  await site.command("board", "rename", board, "renamed");
  await site.settled();
  const page = await open(t, { as: member });
  await page.goto(`/account?next=${path}`);
  await page.fill("[name=email]", "dee@acme.example");
  await page.getByRole("button", { name: "Mail me a code" }).click();
  await page.fill("main form[action$=confirm] [name=code]", await site.code("dee@acme.example"));
  assert.equal(await page.getAttribute("main p a", "href"), `/account?next=${path}`);
  await page.fill("[name=password]", PASSWORD);
  await page.getByRole("button", { name: "Confirm" }).click();
  await page.getByText("your login has changed").waitFor();
  assert.equal(page.url(), `${site.url}/renamed/1`);
});
