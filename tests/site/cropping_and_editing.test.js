// What comes before a post goes out, and what its author can do to it afterwards.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, useBrowser } from "../support/browser.js";
import { formOn, submit } from "../support/forms.js";
import { quartersOf, swipe } from "../support/pictures.js";
import { eventually, filesUnder, sample, useSite } from "../support/site.js";

let anna, other, board;
const site = useSite({}, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  [anna, other, board] = await Promise.all([
    site.colleague("anna.berg@acme.example"),
    site.member(),
    site.board(),
  ]);
});
const open = useBrowser(site);

let threads = 0;
const newThread = () => other.write(`/${board}/`, `Thread ${++threads}`);
const stashed = () => filesUnder(site.file("media")).filter((file) => file.includes("/stash/"));
const quartersAt = async (path) => quartersOf((await anna.get(path)).expect(200).bytes);

test("without the script a picture is shown first, and is posted once, cropped and covered", async () => {
  const thread = await newThread();
  const file = ["iphone.heic", "one-frame.mp4", "drawing.svg"].map(sample);
  const first = await submit(anna, thread.path, thread.path, { text: "Memo, by Anna", file });
  assert.equal(first.expect(400, /drawing\.svg/).typed, "Memo, by Anna");
  assert.match(first.text, /A video cannot be cropped or covered/);
  const shown = first.find(/<img src="(\/account\/upload\/.*?)"/);
  assert.equal(await quartersAt(shown), "f00 0f0 00f fff");
  (await other.get(shown)).expect(404);

  const fields = { ...formOn(first, thread.path), cover1: "0,0,50,100", bottom1: 50, drop2: 1 };
  (await anna.post(thread.path, { ...fields, top1: 60 })).expect(400, /crop or a cover/);
  const warned = (await anna.post(thread.path, fields)).expect(409, /“Anna”/);
  assert.equal(await anna.read({ ...thread, post: 2 }), undefined);
  assert.equal(stashed().length, 2);

  const anyway = warned.find(/name="anyway" value="(\w+)"/);
  const last = { ...formOn(warned, thread.path), cover1: fields.cover1, anyway };
  const sends = await Promise.all([1, 2].map(() => anna.post(thread.path, last)));
  for (const reply of [...sends, await anna.post(thread.path, last)])
    assert.equal(reply.expect(303).location, `${thread.path}#p2`);
  const { files } = await anna.read({ ...thread, post: 2 });
  assert.equal(files.length, 1);
  for (const path of [files[0].url, files[0].thumb])
    assert.equal(await quartersAt(path), "000 0f0 000 0f0");
  assert.deepEqual(stashed(), []);

  const stale = await anna.post(thread.path, { ...last, text: "Once more" });
  assert.equal(stale.expect(409, /no longer has your files/).typed, "Once more");
  assert.equal(formOn(stale, thread.path).stashed1, undefined);
});

test("without the script each refused file is named, and the good ones after it stay", async () => {
  const { path } = await newThread();
  const good = (name) => ({ ...sample("grey.png"), name });
  const huge = {
    name: "huge.jpg",
    bytes: Buffer.concat([sample("IMG_0006.JPG").bytes, Buffer.alloc(101 << 20)]),
  };
  const file = [sample("drawing.svg"), good("a.png"), huge, good("b.png")];
  const first = await submit(anna, path, path, { text: "Memos", file });
  assert.match(first.error, /^huge\.jpg: .*\ndrawing\.svg: /);
  const names = (page) => page.findAll(/name="name\d" value="(.*?)"/g);
  assert.deepEqual(names(first), ["a.png", "b.png"]);
  const more = { ...formOn(first, path), file: ["c.png", "d.png", "e.png"].map(good) };
  const second = (await anna.post(path, more)).expect(400, /^e\.png: a post can have 4 files/);
  assert.deepEqual(names(second), ["a.png", "b.png", "c.png", "d.png"]);
  assert.equal((await anna.read(await anna.write(path, formOn(second, path)))).files.length, 4);
});

test("a program posts at once, and a cover that fits no picture posts nothing", async () => {
  const { path } = await newThread();
  const file = [sample("grey.png"), sample("IMG_0006.JPG")];
  const post = await anna.write(path, {
    text: "anna.berg@acme.example",
    file,
    cover2: "50,50,100,100",
  });
  assert.equal(await quartersAt((await anna.read(post)).files[1].url), "f00 0f0 00f 000");
  for (const name of ["cover", "cover3"])
    (await anna.post(path, { file, [name]: "0,0,9,9" })).expect(400, /names no file/);
});

test("an author edits and deletes from the post itself, with no script and no telling address", async (t) => {
  const thread = await newThread();
  const post = await anna.write(thread.path, "Tpyo");
  (await other.post("/account/post", { post: post.ref })).expect(403, /Only its author/);
  const page = await open(t, { as: anna, javaScriptEnabled: false, refusals: [409] });
  const press = (name) => page.getByRole("button", { name }).click();
  await page.goto(`${thread.path}?new=1`);
  await page.click("#p2 .own");
  assert.match(page.url(), /\/account\/post\?step=\w{20}$/);
  // A phone that restores this tab may have lost the step's cookie.
  assert.match((await anna.get("/account/post")).expect(200).text, /Tpyo/);
  await page.fill("[name=text]", "Anna: Typo, says Berg");
  await press("Save");
  assert.match(await page.getByRole("alert").innerText(), /“Anna”/);
  await page.fill("[name=text]", "Typo, says Berg");
  await press("Save");
  assert.match(await page.getByRole("alert").innerText(), /^“Berg”[^“]*$/);
  await press("Post anyway");
  assert.match(await page.innerText("#p2"), /edited.*Typo, says Berg/s);
  await eventually(async () => (await site.visitor.get(thread.path)).text.includes("says Berg"));

  await other.post("/report", { post: post.ref, reason: "spam" });
  const late = await anna.post("/account/post", { post: post.ref, act: "edit", text: "Kept" });
  assert.equal(late.expect(409, /reported/).typed, "Kept");
  await page.click("#p2 .own");
  await press("Delete for good");
  assert.match(await page.getByRole("status").innerText(), /deleted/);
  assert.equal(await anna.read(post), undefined);
});

test("with the script a finger covers and crops, and that outlasts a reload", async (t) => {
  const thread = await newThread();
  const page = await open(t, { as: anna, viewport: PHONE, hasTouch: true, refusals: [409] });
  const touch = await page.context().newCDPSession(page);
  async function drag(index, tool, from, to) {
    const box = page.locator(".look").nth(index);
    await box.getByRole("button", { name: tool }).tap();
    await swipe(touch, box.locator(".drawing"), from, to);
    await box.getByRole("button", { name: "Undo", disabled: false }).waitFor();
  }
  await page.goto(`${thread.path}?new=1`);
  await page.fill("[name=text]", "Berg here. From Anna");
  await page.setInputFiles(
    "[type=file]",
    ["IMG_0006.JPG", "iphone.heic"].map((name) => ({
      name,
      mimeType: "",
      buffer: sample(name).bytes,
    })),
  );
  await page.locator(".look canvas").nth(1).waitFor();
  await drag(0, "Cover a part", [0.45, 0.45], [0.05, 0.05]);
  await drag(1, "Crop", [0.55, 0.05], [0.95, 0.95]);
  await page.reload();
  await page.locator(".look canvas").nth(1).waitFor();

  await page.locator(".write .main").click();
  await page
    .getByRole("alert")
    .getByText(/“Berg”.*“Anna”/s)
    .waitFor();
  await page.getByRole("button", { name: "Post anyway" }).click();
  await page.locator("#p2").getByRole("button", { name: "edit or delete" }).waitFor();
  const { files } = await anna.read({ ...thread, post: 2 });
  assert.equal(await quartersAt(files[0].url), "000 0f0 00f fff");
  assert.equal(await quartersAt(files[1].url), "0f0 0f0 fff fff");
  assert.equal(await page.locator(".look").count(), 0);
});
