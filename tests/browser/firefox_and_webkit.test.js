import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";

import { ENGINES, openTab } from "../support/engines.js";
import { addHttps } from "../support/https.js";
import { pdf, plain } from "../support/pdf.js";
import { eventually, ROOT, Site } from "../support/site.js";

const PICTURE = path.join(ROOT, "tests/convert/cases/grey.png");
const TEXT = "#write [name=text]";

const site = new Site();
let origin, board, lounge;
before(async () => {
  origin = await addHttps(site);
  await site.start();
  await site.command("domain", "add", "example.com", "--company", "Example");
  [board, lounge] = [await site.board(), await site.board("--members")];
});
after(() => site.remove());

for (const [index, engine] of Object.keys(ENGINES).entries()) {
  test(`the main ways through the site in ${engine}, over HTTPS`, async (t) => {
    const tab = await openTab(t, engine, origin);
    // A post that has the name in its author's address would be warned of.
    const email = `reader${index}@example.com`;
    let password;
    const colleague = await site.member();
    const arriveAt = (where) => tab.until((wanted) => location.pathname === wanted, where);
    const shown = () =>
      tab.run(() =>
        [
          document.body.innerText,
          ...[...document.querySelectorAll("textarea")].map((area) => area.value),
        ].join(),
      );
    const signOut = async () => {
      await tab.click("[data-signs-out] button");
      await tab.until(() => location.pathname + location.search === "/login");
    };
    let thread;

    await t.test("sign up by mail, and copy the recovery code", async () => {
      await tab.goto("/signup");
      assert.equal(await tab.run(() => location.protocol), "https:");
      await tab.type("[name=email]", email);
      await tab.click("main .main");
      await tab.type("[name=code]", await site.code(email));
      password = await tab.value("[name=password]");
      await tab.click("main .main");
      assert.match(await tab.text("#recovery"), /^\w{4}-/);
      await tab.click("#recovery + button");
      await tab.until(() => document.querySelector("#recovery + button").innerText === "Copied");
    });

    await t.test("sign out and in", async () => {
      await tab.goto("/account");
      await signOut();
      await tab.type("[name=login]", email);
      await tab.type("[name=password]", password);
      await tab.click("main .main");
      await arriveAt("/boards");
    });

    await t.test("post a PDF, and open its pages in place", async () => {
      fs.writeFileSync(site.file("memo.pdf"), pdf(["f00", "0f0"].map(plain)).bytes);
      await tab.goto(`/${board}/`);
      await tab.type("[type=file]", site.file("memo.pdf"));
      await tab.find(".pager");
      await tab.click("#write .main");
      await tab.find("#thread .document");
      const hasPage = () =>
        performance.getEntriesByType("resource").some(({ name }) => name.endsWith("-2.jpg"));
      assert.equal(await tab.run(hasPage), false);
      await tab.click(".document summary");
      await tab.run(() => document.querySelector(".document div + div").scrollIntoView());
      await tab.until(hasPage);
      await tab.until(() => {
        const { width, height } = document
          .querySelector(".document div + div table")
          .getBoundingClientRect();
        return width > 300 && Math.abs(height / width - 792 / 612) < 0.01;
      });
    });

    await t.test("open a thread with a poll and a picture that outlasted a reload", async () => {
      await tab.goto(`/${board}/`);
      await tab.type(TEXT, `Lunch in ${engine}?`);
      await tab.click("#write summary");
      await tab.type("[name=poll]", "North\nSouth");
      await tab.type("[type=file]", PICTURE);
      await tab.find(".attached li:not([aria-busy])");
      await tab.reload();
      await tab.until(() => document.querySelector("[type=file]").files.length === 1);
      await tab.click("#write .main");
      assert.equal(await tab.text("#p1 .text"), `Lunch in ${engine}?`);
      await tab.find("#p1 .number[data-you]");
      thread = await tab.run(() => location.pathname);
      await tab.click("#p1 .file");
      await tab.until(() => document.querySelector("img.expanded").naturalWidth > 0);
      await tab.click("#p1 .file");
    });

    await t.test("reply by a click on the number", async () => {
      await tab.click("#p1 .number");
      await tab.type(".floating [name=text]", "Agreed");
      await tab.click("#write .main");
      assert.equal(await tab.text("#p2 .text"), `>>1 ${await tab.text("#p1 .text")}\nAgreed`);
      await tab.find("#p2 .number[data-you]");
      assert.equal(await tab.value(TEXT), "");
    });

    await t.test("a live update keeps the chosen option, and the vote counts", async () => {
      await tab.click(".poll [value='2']");
      (await colleague.post(`${thread}/vote`, { option: 1 })).expect(303);
      await colleague.write(thread, "News");
      assert.equal(await tab.text("#p3 .text"), "News");
      await tab.click(".poll button");
      await tab.until(() => document.querySelector(".poll").innerText.includes("You have voted"));
      assert.deepEqual(
        await tab.run(() => [...document.querySelectorAll("meter")].map((meter) => meter.value)),
        [1, 1],
      );
    });

    await t.test("a draft outlasts a reload, and Back from the back-forward cache", async () => {
      // The script shows it only once the server has said that the sign-in still holds.
      const untilDraftIsBack = () =>
        eventually(async () => (await tab.value(TEXT)) === "About my boss");
      await tab.type(TEXT, "About my boss");
      await tab.reload();
      await untilDraftIsBack();
      await tab.type("[type=file]", PICTURE);
      await tab.find(".attached li:not([aria-busy])");
      // A browser keeps no page that followed a form, or that was left in the middle of an update.
      await eventually(async () => {
        await tab.goto("/faq");
        await tab.goto(thread);
        await tab.find(".attached li:not([aria-busy])");
        await tab.run(() => void (document.body.id = "lived"));
        await tab.goto("/about");
        await tab.back();
        await untilDraftIsBack();
        return (await tab.read("body", "id")) === "lived";
      });
      await tab.until(() => document.querySelector("[type=file]").files[0].name === "grey.png");
      await colleague.write(thread, "More news");
      assert.equal(await tab.text("#p4 .text"), "More news");
    });

    await t.test("after a sign-out, Back shows nothing private", async () => {
      const secret = await colleague.write(`/${lounge}/`, `Layoffs, says ${engine}`);
      await tab.goto(secret.path);
      assert.match(await shown(), /Layoffs/);
      await tab.type(TEXT, "I knew it");
      await tab.goto("/account");
      await signOut();
      for (const where of ["/account", secret.path, thread]) {
        await tab.back();
        await tab.find("main");
        assert.doesNotMatch(await shown(), /Layoffs|I knew it|About my boss|Sign out/, where);
      }
      await arriveAt(thread);
      assert.equal(await tab.run(() => document.querySelectorAll("a[data-you]").length), 0);
      assert.equal(await tab.run(() => JSON.stringify([localStorage, sessionStorage])), "[{},{}]");
    });
  });
}
