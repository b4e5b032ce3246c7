// A PDF is one file to the whole site, with a picture for each page.
import assert from "node:assert/strict";
import { test } from "node:test";

import { emptySite } from "../support/backups.js";
import { formOn, submit } from "../support/forms.js";
import { pdf, plain } from "../support/pdf.js";
import { quartersOf } from "../support/pictures.js";
import { eventually, filesUnder, sample, useSite } from "../support/site.js";

let author, moderator, board;
const site = useSite({}, async () => {
  [author, moderator, board] = await Promise.all([
    site.member(),
    site.staff("moderator"),
    site.board(),
  ]);
});
const spare = useSite();

const memo = (...colours) => pdf(colours.map(plain));
const urlsOf = async (post) => (await author.read(post)).files[0].pages.map(({ url }) => url);
const statusesOf = (client, urls) =>
  Promise.all(urls.map(async (url) => (await client.get(url)).status));
const coloursAt = (client, urls) =>
  Promise.all(urls.map(async (url) => quartersOf((await client.get(url)).expect(200).bytes)));
const firstColoursAt = async (client, urls) =>
  (await coloursAt(client, urls)).map((all) => all.slice(0, 3)).join();

async function act(name, { ref }, fields) {
  const reply = await moderator.post("/mod/post", { act: name, post: ref, ...fields });
  if (reply.status === 200)
    (await moderator.post("/mod/post", formOn(reply, "/mod/post"))).expect(303);
  else reply.expect(303);
}

test("a program posts a PDF as one of four files, and gets the address of each page", async () => {
  const file = [memo("f00", "0f0", "00f", "ff0"), ...Array(3).fill(sample("grey.png"))];
  const fields = { file, omit1: "2", cover1: "0,50,50,100", cover1_3: "50,0,100,50" };
  const post = await author.write(`/${board}/`, fields);
  const [document, picture] = (await author.read(post)).files;
  assert.deepEqual(
    [document.kind, document.url, picture.pages],
    ["document", document.pages[0].url, []],
  );
  assert.deepEqual(await coloursAt(site.visitor, await urlsOf(post)), [
    "f00 f00 000 f00",
    "00f 000 000 00f",
    "ff0 ff0 000 ff0",
  ]);
  const { attachments } = (await author.get("/account/export")).json.posts.at(0);
  assert.equal(attachments.length, 6);
  assert.equal(quartersOf(Buffer.from(attachments[2].base64, "base64")), "ff0 ff0 000 ff0");
  for (const wrong of [
    { cover1_5: "0,0,9,9" },
    { cover2_1: "0,0,9,9" },
    { cover1_x: "0,0,9,9" },
    { omit: 1 },
    { omit1: "1-4" },
  ])
    assert.equal(
      (await author.post(post.path, { text: "Kept", file, ...wrong })).expect(400).typed,
      "Kept",
    );
});

test("a PDF that is too long and an Office file are told what to do", async () => {
  const post = (file) => author.post(`/${board}/`, { text: "Kept", file });
  (await post(pdf(Array(51).fill("")))).expect(413, /^memo\.pdf: .* 50 pages/);
  const bytes = Buffer.from(`PK\x03\x04${"\0".repeat(26)}[Content_Types].xml`);
  (await post({ name: "memo.docx", bytes })).expect(400, /^memo\.docx: .* Save it as a PDF/);
});

test("without the script each page is shown first, and can be left out, cropped and covered", async () => {
  const { path } = await author.write(`/${board}/`, "Any memos?");
  const look = (await submit(author, path, path, { file: memo("f00", "0f0", "00f") })).expect(200);
  const shown = look.findAll(/<img src="(\/account\/upload\/.*?)"/g);
  assert.equal(await firstColoursAt(author, shown), "f00,0f0,00f");
  assert.deepEqual(await statusesOf(moderator, shown), [404, 404, 404]);
  const chosen = { omit1: 1, cover1_2: "20,20,30,25", bottom1_3: 50, description1: "The memo" };
  const again = await author.post(path, { ...formOn(look, path), ...chosen, again: 1 });
  assert.deepEqual(again.findAll(/name="cover1_2" value="([\d,]+)"[^>]* checked/g), [
    chosen.cover1_2,
  ]);
  const post = await author.write(path, { ...formOn(again, path), cover1_2: "0,0,50,50" });
  assert.deepEqual(await coloursAt(author, await urlsOf(post)), [
    "000 0f0 0f0 0f0",
    "00f 00f 00f 00f",
  ]);
  const [{ pages, description }] = (await author.read(post)).files;
  assert.deepEqual([pages[1].height, description], [825, "The memo"]);
  assert.deepEqual(filesUnder(site.file("media/stash")), []);
});

test("four long documents with thousands of ticks pass the form beside a large file", async () => {
  const { path } = await author.write(`/${board}/`, "All of it");
  const long = pdf([...Array(49).fill(""), " ".repeat(3 << 20)]);
  const look = await submit(author, path, path, { file: Array(3).fill(long) });
  const ticks = Object.fromEntries(
    Array.from({ length: 50 }, (_, at) => [`cover1_${at + 1}`, Array(40).fill("0,0,10,5")]),
  );
  const more = (await author.post(path, { ...formOn(look, path), ...ticks, file: long })).expect(
    200,
  );
  const { files } = await author.read(
    await author.write(path, { ...formOn(more, path), text: Buffer.from("As multipart") }),
  );
  assert.deepEqual(
    files.map(({ pages }) => pages.length),
    [50, 50, 50, 50],
  );
});

test("every page follows its post: held, moved, deleted, restored and erased", async () => {
  const lounge = await site.board("--members");
  const post = await author.write(`/${board}/`, { file: memo("f00", "0ff", "f0f") });
  const urls = await urlsOf(post);
  const names = urls.map((url) => url.split("/").pop());
  for (const [hide, show] of [
    ["delete_file", "restore_file"],
    ["delete", "restore"],
  ]) {
    await act(hide, post);
    assert.deepEqual(await statusesOf(site.visitor, urls), [404, 404, 404]);
    assert.equal(
      await firstColoursAt(
        moderator,
        names.map((name) => `/mod/file/${name}`),
      ),
      "f00,0ff,f0f",
    );
    await act(show, post);
    assert.deepEqual(await statusesOf(site.visitor, urls), [200, 200, 200]);
  }
  await site.command("thread", "move", post.path, lounge);
  const moved = names.map((name) => `/_media/${lounge}/${name}`);
  await site.settled();
  assert.deepEqual(await statusesOf(author, moved), [200, 200, 200]);
  assert.deepEqual(await statusesOf(site.visitor, [...urls, ...moved]), Array(6).fill(404));
  await act("delete_file", post);
  await act("purge_file", post);
  const isKept = (file) => names.some((name) => file.endsWith(name));
  await eventually(() => !filesUnder(site.file("media")).some(isKept));

  await author.post(`/${board}/`, { file: memo("ff0", "00f"), delay: "day" });
  const own = (await author.get("/account/posts")).findAll(/background="(.*?)"/g).slice(0, 2);
  assert.equal(await firstColoursAt(author, own), "ff0,00f");
});

test("a block knows a document by all its pages, whatever its metadata says", async () => {
  const contents = ["0f0", "f0f"].map(plain);
  const post = await author.write(`/${board}/`, { file: pdf(contents) });
  const page = (await site.visitor.get((await urlsOf(post))[1])).bytes;
  await act("block_file", post);
  for (const file of [pdf(contents, "Another"), { name: "page.jpg", bytes: page }])
    (await author.post(post.path, { file })).expect(403, /blocked/);
  const sameCover = { file: memo("0f0", "fff") };
  await act("block_file", await author.write(post.path, sameCover));
  (await author.post(post.path, { ...sameCover, text: "Again" })).expect(403, /blocked/);
});

test("a backup holds every page, and a name that was blacked out of a description stays out", async () => {
  const post = await author.write(`/${board}/`, {
    file: memo("00f", "f00", "0f0"),
    description1: "Signed by Jo Bloggs",
  });
  const backup = await site.command("backup");
  await act("black_out", post, { name: "Jo Bloggs" });
  assert.equal((await author.read(post)).files[0].description, "Signed by █████");
  await emptySite(spare);
  await spare.command(
    "restore",
    backup,
    "--keys",
    site.file("keys.toml"),
    "--erasures-from",
    site.connection,
  );
  await spare.settled();
  assert.equal(await firstColoursAt(spare.visitor, await urlsOf(post)), "00f,f00,0f0");
  assert.equal((await spare.visitor.read(post)).files[0].description, "Signed by █████");
});
