// What a cached page cannot know: the reader's zone, and which posts are theirs.
import { all, around, one, words } from "./dom.js";
import { ownPosts } from "./news.js";
import { refOf } from "./pages.js";

const language = document.documentElement.lang;
const locale = navigator.languages.find((name) => name.split("-")[0] === language) ?? language;
/** @type {Record<string, Intl.DateTimeFormat>} */
const clocks = {};
/** @param {"numeric"} [year] */
const clockOf = (year) =>
  (clocks[`${year}`] ??= new Intl.DateTimeFormat(locale, {
    year,
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  }));

/** @param {ParentNode} root */
export function decorate(root) {
  showLocalTimes(root);
  markPosts(root);
}

/** @param {ParentNode} root */
export function showLocalTimes(root) {
  const thisYear = new Date().getFullYear();
  for (const time of root.querySelectorAll("time")) {
    if (time.title) continue;
    time.title = time.textContent;
    const date = new Date(time.dateTime);
    time.textContent = clockOf(date.getFullYear() === thisYear ? undefined : "numeric").format(
      date,
    );
  }
}

/** @param {ParentNode} root */
export function markPosts(root) {
  const own = ownPosts();
  for (const link of all("a.number, a.quote", root)) {
    if (own.includes(refOf(/** @type {HTMLAnchorElement} */ (link)))) link.dataset.you = words.you;
    else delete link.dataset.you;
  }
  for (const button of all(".own", root)) {
    const isMarked = one(".number[data-you]", around(button, ".post") ?? button);
    // A live update would put a replaced node back.
    if (button.firstChild)
      button.firstChild.nodeValue = isMarked ? words.editOrDelete : words.yours;
  }
  for (const post of all(".post", root)) post.dataset.saw ??= one(".acts", post)?.dataset.version;
  for (const spoiler of all(".spoiler", root)) spoiler.tabIndex = 0;
}
