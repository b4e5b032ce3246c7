// The server never sees the #p2 of a link to a post, so this carries it through the ways in.
import { all } from "./dom.js";

for (const link of all("a[href^='?via='], a[href*='?next=']"))
  /** @type {HTMLAnchorElement} */ (link).hash = location.hash;
for (const field of /** @type {HTMLInputElement[]} */ (all("[name=next]")))
  if (field.value && !field.value.includes("#")) field.value += location.hash;
