// Filters the catalog as its reader types, by the rule of fcgi/pages/catalog.cpp, and shortens its dates.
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

const ago = new Intl.RelativeTimeFormat(document.documentElement.lang, { style: "short" });
for (const time of all(".dates time")) {
  const minutes = Math.max(
    1,
    (Date.now() - Date.parse(time.getAttribute("datetime") ?? "")) / 60_000,
  );
  /** @type {[Intl.RelativeTimeFormatUnit, number]} */
  const [unit, length] =
    minutes < 60 ? ["minute", 1] : minutes < 1440 ? ["hour", 60] : ["day", 1440];
  time.title = time.textContent;
  time.textContent = ago.format(-Math.floor(minutes / length), unit);
}
