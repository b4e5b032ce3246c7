// Shows what the server last said is the member's, and waits for them.
import { all, make, one } from "./dom.js";
import { signInName } from "./store.js";
import { seenIn } from "./watched.js";

/** @typedef {{signed_in?: boolean, own?: string[], waiting?: string[]}} Session */

// It is never stored: a browser's files keep what was erased from them.
/** @type {Session} */
let session = {};
let owner = "";
const current = () => (owner === signInName() ? session : {});

/** @param {Session} answer */
export function setSession(answer) {
  session = answer;
  owner = signInName();
}

/** @param {string} ref As b/7/2. */
export const isOwn = (ref) => current().own?.includes(ref);

/** @param {string} ref Of a post that this page has just sent. */
export const noteOwn = (ref) => setSession({ ...current(), own: [...(current().own ?? []), ref] });

/** The server does not know what was read in a thread itself. */
export function showNews() {
  const { length } = (current().waiting ?? []).filter((ref) => {
    const [board, thread, post] = ref.split("/");
    return Number(post) > seenIn(`/${board}/${thread}`);
  });
  one("#news b")?.remove();
  if (length > 0) one("#news")?.append(make("b", {}, ` ${length}`));
  for (const item of all("[data-unread]")) {
    const { pathname } = /** @type {HTMLAnchorElement} */ (one("a", item));
    item.classList.toggle("read", Number(item.dataset.unread) <= seenIn(pathname));
  }
}
