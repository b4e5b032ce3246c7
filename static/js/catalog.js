// Filters the catalog as its reader types, and shortens its dates.
import { all, one } from "./dom.js";
import { parse } from "./pages.js";

const form = /** @type {HTMLFormElement} */ (one("#sift"));
const field = /** @type {HTMLInputElement} */ (one("[name=q]", form));
let timer = 0;

/**
 * Only the server knows a word's forms. The words go in a header, which a proxy does not log.
 * @param {string} typed
 */
async function threadsWith(typed) {
  const query = new URLSearchParams(location.search);
  query.delete("q");
  query.set("sort", form.sort.value);
  const headers = { Filter: encodeURIComponent(typed) };
  const response = await fetch(`${form.action}?${query}`, { headers, cache: "no-store" });
  if (!response.ok) throw new Error(response.statusText);
  return all(".catalog > li", await parse(response)).map((item) => item.dataset.thread);
}

// If the server does not answer, all threads show, and the form's button says why.
async function sift() {
  const typed = field.value;
  const found = typed.trim() ? await threadsWith(typed).catch(() => null) : null;
  if (typed !== field.value) return;
  for (const item of all(".catalog > li"))
    item.hidden = found?.includes(item.dataset.thread) === false;
  one("#no-match")?.toggleAttribute("hidden", !found || one(".catalog > :not([hidden])") !== null);
}

function siftSoon() {
  clearTimeout(timer);
  timer = setTimeout(sift, 300);
}

// A page that the server has filtered lacks the threads that other words would find.
if (!field.defaultValue) {
  field.addEventListener("input", siftSoon);
  siftSoon();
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
