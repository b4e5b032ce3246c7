// Moving through a thread by keys. templates/parts/following.html lists them.
import { one } from "./dom.js";
import { posts, postsInSight } from "./place.js";
import { firstUnread } from "./unread.js";

/** The post in focus while it is in sight, or else the first in sight. */
function current() {
  const inSight = postsInSight();
  return inSight.find((post) => post.contains(document.activeElement)) ?? inSight[0];
}

/** @param {HTMLElement | null | undefined} post */
function go(post) {
  if (!post) return;
  post.tabIndex = -1;
  post.focus({ preventScroll: true });
  post.scrollIntoView();
}

/** @param {number} by */
function step(by) {
  const from = current();
  if (!from) return go(posts().at(-1));
  go(from.contains(document.activeElement) ? posts()[posts().indexOf(from) + by] : from);
}

/** @type {Record<string, () => void>} */
export const KEYS = {
  j: () => step(1),
  k: () => step(-1),
  n: () => go(firstUnread() ?? one(".first-new") ?? posts().at(-1)),
  r: () => !one("#closed p") && one("a.reply", current())?.click(),
  w: () => one("#thread .tools .watched")?.click(),
  u: () => location.assign(`/${location.pathname.split("/")[1]}/`),
  "?"() {
    if (one("#keys")?.toggleAttribute("open")) one("#keys")?.scrollIntoView({ block: "nearest" });
  },
};
