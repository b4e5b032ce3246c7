import assert from "node:assert/strict";
import { test } from "node:test";

import { formOn, submit } from "../support/forms.js";
import { useSite } from "../support/site.js";

let admin, member, board;
const site = useSite({}, async () => {
  [admin, member, board] = await Promise.all([site.staff("admin"), site.member(), site.board()]);
});

const send = (fields) => submit(admin, "/admin/filters", "/admin/filters", fields);
const add = (pattern, more) => send({ act: "add", pattern, verdict: "refuse", ...more });
const meanings = (page) => page.findAll(/Understood as <code dir="auto">(.*?)</g);
const saved = async () => meanings(await admin.get("/admin/filters"));

test("a filter is listed as it was understood, and refuses that and nothing else", async () => {
  for (const pattern of ["C++", "$100", "🍆", "Ёлка"]) (await add(pattern)).expect(303);
  (await add("https://www.evil.example/", { kind: "link" })).expect(303);
  assert.deepEqual(await saved(), ["c++", "$100", "🍆", "елка", "evil.example"]);
  for (const text of ["I like c++", "win $100", "🍆!", "елка", "see evil.example"])
    (await member.post(`/${board}/`, { text })).expect(400, /does not allow/);
  for (const text of ["plan c it is", "100% sure"]) await member.write(`/${board}/`, text);
});

test("a duplicate is refused, and the filter that it repeats is named", async () => {
  (await add("coconut")).expect(303);
  const refused = (await add("Cöcönut")).expect(409, /“coconut” already/);
  assert.equal(formOn(refused, "/admin/filters").pattern, "Cöcönut");
});

test("a text is tried on a pattern and on the saved filters, and nothing is saved", async () => {
  (await add("apricot")).expect(303);
  const before = await saved();
  const text = "<b>裁员</b>\nand **apri**cot";
  const hit = (await send({ act: "try", pattern: "裁员", text })).expect(200);
  assert.match(hit.text, /It matches this text.*These saved filters match.*?>apricot</s);
  assert.deepEqual([meanings(hit)[0], hit.typed], ["裁员", text]);
  const miss = (await send({ act: "try", pattern: "plum", text: "plumber" })).expect(200);
  assert.match(miss.text, /does not match this text.*No saved filter/s);
  (await send({ act: "try" })).expect(400);
  (await send({ act: "try", text: "x".repeat(10001) })).expect(400, /10,000/);
  assert.deepEqual(await saved(), before);

  const form = { ...formOn(hit, "/admin/filters"), act: "add" };
  (await admin.post("/admin/filters", form)).expect(303);
  assert.deepEqual(await saved(), [...before, "裁员"]);
});
