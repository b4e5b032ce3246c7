// Lists the watched threads, each with its count of new posts.
import { button, make, one, words } from "./dom.js";
import { apiOf } from "./pages.js";
import { recall, remember } from "./store.js";
import { seenIn, watch } from "./watched.js";

/**
 * A title that was edited or deleted must not stay here.
 * @type {(path: string, name: string, link: HTMLElement) => void}
 */
function rename(path, name, link) {
  const old = recall("watched")[path];
  if (old && old.name !== name) remember("watched", path, { ...old, name });
  one("bdi", link)?.replaceChildren(name || path);
}

/** @type {(path: string, seen: number, link: HTMLElement) => Promise<void>} */
async function countNew(path, seen, link) {
  const response = await fetch(`${apiOf(path)}/last`);
  if (response.status === 404 && !(await response.json()).error.archive) {
    link.classList.add("gone");
    rename(path, "", link);
  }
  if (!response.ok) return;
  /** @type {{title: string, posts: {id: number}[]}} */
  const { title, posts } = await response.json();
  rename(path, title, link);
  const { length } = posts.filter((post) => post.id > seen);
  if (length > 0) link.after(" ", make("b", { className: "tag fresh" }, `+${length}`));
}

/** @type {(section: HTMLElement, onUnwatch: () => void) => void} */
export function fill(section, onUnwatch) {
  const items = Object.entries(recall("watched")).map(([path, { name }]) => {
    const link = make("a", { href: path }, make("bdi", {}, name || path));
    const item = make(
      "li",
      {},
      link,
      " ",
      button(
        words.unwatch,
        () => {
          watch(path);
          onUnwatch();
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
