// Watching and hiding threads.
import { all, button, make, one, words } from "./dom.js";
import { apiOf } from "./pages.js";
import { recall, remember } from "./store.js";
import { seenIn, watch } from "./watched.js";

/** @type {(thread: HTMLElement, path: string) => HTMLElement} */
function makeTools(thread, path) {
  /** @type {(store: "watched" | "hidden", value: () => unknown) => HTMLElement} */
  const toggle = (store, value) =>
    button(
      "",
      () => {
        const next = !recall(store)[path] && value();
        if (store === "watched") watch(path, next);
        else remember(store, path, next);
        showMarks();
        showWatched();
      },
      store,
    );
  const follow = toggle("watched", () => ({
    name: one("h1 bdi, h2 a", thread)?.textContent,
    seen: Math.max(...all(".post", thread).map((post) => Number(post.dataset.post?.split("/")[2]))),
  }));
  const hide = toggle("hidden", () => true);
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

/** @type {(path: string, seen: number, link: HTMLElement) => Promise<void>} */
async function countNew(path, seen, link) {
  const response = await fetch(`${apiOf(path)}/last`);
  if (response.status === 404) link.classList.add("gone");
  if (!response.ok) return;
  /** @type {{posts: {id: number}[]}} */
  const { posts } = await response.json();
  const { length } = posts.filter((post) => post.id > seen);
  if (length > 0) link.after(" ", make("b", { className: "tag bad" }, `+${length}`));
}

/** Fills the list of watched threads, on the pages that have one. */
export function showWatched() {
  const section = one("#watched");
  if (!section) return;
  const items = Object.entries(recall("watched")).map(([path, { name }]) => {
    const link = make("a", { href: path }, `${path} `, make("bdi", {}, name));
    const item = make(
      "li",
      {},
      link,
      " ",
      button(
        words.unwatch,
        () => {
          watch(path);
          showMarks();
          item.remove();
          section.hidden = !one("li", section);
        },
        "small",
      ),
    );
    countNew(path, seenIn(path), link).catch(() => {});
    return item;
  });
  one("ul", section)?.replaceChildren(...items);
  section.hidden = items.length === 0;
}
