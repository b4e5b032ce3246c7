// Watching and hiding threads.
import { all, button, make, one, words } from "./dom.js";
import { recall, remember } from "./store.js";
import { watch } from "./watched.js";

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

/** Fills the list of watched threads, on the pages that have one. */
export function showWatched() {
  const section = one("#watched");
  if (section)
    import("./watch_list.js").then(({ fill }) => fill(section, showMarks)).catch(() => {});
}
