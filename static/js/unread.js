// Opens a thread at its first unread post, and counts in the title the posts that are not read yet.
import { all, one } from "./dom.js";
import { showNews } from "./news.js";
import { recall, remember, signInName } from "./store.js";
import { seenIn } from "./watched.js";

let title = document.title;
const path = one("#thread")?.dataset.thread ?? "";
let seen = 0;
// On a first visit, only what comes after this post is news.
let lastOld = 0;

/** @param {Element} post */
export const numberOf = (post) => Number(post.id.slice(1));
/** @param {number} number */
const after = (number) => all("#thread > .post").filter((post) => numberOf(post) > number);
const unseen = () => after(Math.max(seen, lastOld));

function count() {
  const before = seen;
  for (const post of after(seen)) {
    if (document.hidden || post.getBoundingClientRect().top >= innerHeight) break;
    seen = numberOf(post);
  }
  const { length } = unseen();
  document.title = length > 0 ? `(${length}) ${title}` : title;
  if (seen > before && seen > seenIn(path)) note(path, seen);
  const pinned = one("#pinned .post");
  const box = pinned?.getBoundingClientRect();
  if (box && box.bottom > 0 && box.top < innerHeight && !document.hidden)
    note(`${path}/pin`, Number(pinned?.dataset.post?.split("/")[2]));
}

/** @type {(key: string, number: number) => void} */
function note(key, number) {
  // No sign-out would ever erase what a visitor has read.
  if (number === seenIn(key) || !(signInName() || recall("watched")[path])) return;
  remember("seen", key, number);
  showNews();
}

/** @param {string} text Shows from the next count on. */
export const setTitle = (text) => (title = text);

/** Moves the line to the first unseen post, if there is one. */
export function markUnread() {
  const [first] = unseen();
  if (first && !one(".number[data-you]", first)) {
    one(".first-new")?.classList.remove("first-new");
    first.classList.add("first-new");
  }
  count();
}

export function startUnread() {
  seen = seenIn(path);
  if (!seen) lastOld = Math.max(...after(0).map(numberOf));
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // A link to a post, a reload and the Back button each have a place of their own.
  if (!location.hash && !scrollY && arrival?.type === "navigate") unseen()[0]?.scrollIntoView();
  markUnread();
  addEventListener("scroll", count);
  document.addEventListener("visibilitychange", count);
}
