// Filters the catalog as its reader types, by the rule of fcgi/pages/catalog.cpp.
import { all, one } from "./dom.js";

const field = /** @type {HTMLInputElement} */ (one("#sift [name=q]"));

/** @param {string} text */
const fold = (text) => text.normalize("NFKC").toLowerCase();

function sift() {
  const parts = fold(field.value).split(/\s+/);
  for (const item of all(".catalog > li")) {
    const said = fold(`${one("b", item)?.textContent} ${one("p", item)?.textContent}`);
    item.hidden = !parts.every((part) => said.includes(part));
  }
}

// A page that the server has filtered lacks the threads that other words would find.
if (!field.defaultValue) {
  field.addEventListener("input", sift);
  sift();
}
