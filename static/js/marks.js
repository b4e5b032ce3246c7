// Watching and hiding threads.
import { all, button, make, one, words } from "./dom.js";
import { noteSeen, numbersOf } from "./seen.js";
import { recall, remember, signInName } from "./store.js";
import { fill } from "./watch_list.js";
import { watch } from "./watched.js";

/** @type {(thread: HTMLElement, path: string) => void} */
function toggleWatching(thread, path) {
  watch(path, !recall("watched")[path] && { name: one("h1 bdi, h2 a", thread)?.textContent });
  // Nothing says what a visitor had read until now.
  const numbers = all(".post", thread).map((post) => Number(post.dataset.post?.split("/")[2]));
  if (!signInName()) noteSeen(path, numbersOf(`1-${Math.max(...numbers)}`));
}

/** @type {(thread: HTMLElement, path: string) => HTMLElement} */
function makeTools(thread, path) {
  /** @type {(kind: string, change: () => void) => HTMLElement} */
  const toggle = (kind, change) =>
    button(
      "",
      () => {
        change();
        showMarks();
        showWatched();
      },
      kind,
    );
  const follow = toggle("watched", () => toggleWatching(thread, path));
  const hide = toggle("hidden", () => remember("hidden", path, !recall("hidden")[path]));
  return make(
    "span",
    { className: "tools small" },
    ...(thread.id ? [follow] : thread.matches("li") ? [hide] : [follow, hide]),
  );
}

export function showMarks() {
  const [watched, hidden] = [recall("watched"), recall("hidden")];
  for (const thread of all("[data-thread]")) {
    const path = thread.dataset.thread ?? "";
    if (!one(".tools", thread)) one(":scope > header", thread)?.append(makeTools(thread, path));
    thread.classList.toggle("folded", path in hidden && !thread.id);
    one(".tools .watched", thread)?.replaceChildren(path in watched ? words.unwatch : words.watch);
    one(".tools .hidden", thread)?.replaceChildren(path in hidden ? words.show : words.hide);
  }
}

/** Fills the list of watched threads, on the pages that have one. */
export function showWatched() {
  const section = one("#watched");
  if (section) fill(section, showMarks);
}
