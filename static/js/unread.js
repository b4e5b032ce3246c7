// Counts in the title the posts that the reader has not come to yet.
import { all, one } from "./dom.js";
import { recall, remember } from "./store.js";

const title = document.title;
const path = one("#thread")?.dataset.thread ?? "";
let seen = 0;

/** @param {Element} post */
export const numberOf = (post) => Number(post.id.slice(1));
const unseen = () => all("#thread > .post").filter((post) => numberOf(post) > seen);

function count() {
  for (const post of unseen()) {
    if (!document.hidden && post.getBoundingClientRect().top < innerHeight) seen = numberOf(post);
  }
  const { length } = unseen();
  document.title = length > 0 ? `(${length}) ${title}` : title;
  const watch = recall("watched")[path];
  if (watch?.seen < seen) remember("watched", path, { ...watch, seen });
}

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
  seen = recall("watched")[path]?.seen ?? Math.max(...unseen().map(numberOf));
  markUnread();
  addEventListener("scroll", () => document.title !== title && count());
  document.addEventListener("visibilitychange", count);
}
