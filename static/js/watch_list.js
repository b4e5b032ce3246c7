// Lists the watched threads, each with its count of new posts.
import { button, make, one, words } from "./dom.js";
import { apiOf } from "./pages.js";
import { seenIn } from "./seen.js";
import { recall, remember, signInName } from "./store.js";
import { watch } from "./watched.js";

/**
 * A title that was edited or deleted must not stay here.
 * @type {(path: string, name: string, link: HTMLElement) => void}
 */
function rename(path, name, link) {
  const old = recall("watched")[path];
  if (old && old.name !== name) remember("watched", path, { ...old, name });
  one("bdi", link)?.replaceChildren(name || path);
}

/**
 * The server counts for a member. A visitor's are counted here, among the last posts.
 * @type {(path: string, link: HTMLElement, counts?: Promise<Record<string, number>>) => Promise<void>}
 */
async function countNew(path, link, counts) {
  const response = await fetch(`${apiOf(path)}/last`);
  if (response.status === 404 && !(await response.json()).error.archive) {
    link.classList.add("gone");
    rename(path, "", link);
  }
  if (!response.ok) return;
  /** @type {{title: string, posts: {id: number}[]}} */
  const { title, posts } = await response.json();
  rename(path, title, link);
  const seen = seenIn(path).posts;
  const count = counts ? (await counts)[path] : posts.filter(({ id }) => !seen.has(id)).length;
  if (count > 0) link.after(" ", make("b", { className: "tag fresh" }, `+${count}`));
}

/** @type {(section: HTMLElement, onUnwatch: () => void) => void} */
export function fill(section, onUnwatch) {
  const watched = Object.entries(recall("watched"));
  const counts =
    signInName() && watched.length > 0
      ? fetch("/account/watched")
          .then((response) => response.json())
          .catch(() => ({}))
      : undefined;
  const items = watched.map(([path, { name }]) => {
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
    countNew(path, link, counts).catch(() => {});
    return item;
  });
  one("ul", section)?.replaceChildren(...items);
  section.hidden = items.length === 0;
}
