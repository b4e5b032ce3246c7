// A page's forms, read as a browser without JavaScript reads them.
import assert from "node:assert/strict";

import { unescape } from "./client.js";

const attribute = (tag, name) => unescape(tag.match(` ${name}="([^"]*)"`)?.[1] ?? "");

// The HTML of each form that posts to `action`.
export const formsTo = (page, action) =>
  (page.text.match(/<form .*?<\/form>/gs) ?? []).filter(
    (html) => html.includes('method="post"') && html.includes(`action="${action}"`),
  );

// What a form would send as it stands, but for its button and its files.
export function fieldsOf(html) {
  const fields = {};
  for (const [tag] of html.matchAll(/<input .*?>/gs)) {
    const type = attribute(tag, "type");
    if (type === "file" || (/checkbox|radio/.test(type) && !tag.includes(" checked"))) continue;
    fields[attribute(tag, "name")] = attribute(tag, "value");
  }
  for (const [, tag, text] of html.matchAll(/(<textarea .*?>)\n(.*?)<\/textarea>/gs))
    fields[attribute(tag, "name")] = unescape(text);
  for (const [, tag, options] of html.matchAll(/(<select .*?>)(.*?)<\/select>/gs)) {
    const chosen = options.match(/<option [^>]* selected>/)?.[0] ?? options;
    fields[attribute(tag, "name")] = attribute(chosen, "value");
  }
  return fields;
}

// The fields of the first form to `action` that contains `marker`.
export const formOn = (page, action, marker = "") =>
  fieldsOf(
    formsTo(page, action).find((html) => html.includes(marker)) ??
      assert.fail(`no form to ${action} with ${marker} in ${page.status} ${page.error ?? ""}`),
  );

// Opens the page at `path`, and sends its form to `action` with `typed` filled in.
export const submit = async (client, path, action, typed = {}, marker = "") =>
  client.post(action, { ...formOn(await client.get(path), action, marker), ...typed });

// The codes on a page that shows them once.
export const secretsOn = (page) => page.findAll(/class="secret"[^>]*>(.*?)</g);
