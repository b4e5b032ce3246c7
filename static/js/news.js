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

/** @type {(path: string, reply?: string) => boolean} */
const isNewPin = (path, reply) => Boolean(reply) && Number(reply) !== seenIn(`${path}/pin`);

/** The server does not know what was read in a thread itself. */
export function showNews() {
  const { size } = new Set(
    current().waiting?.flatMap((ref) => {
      const [board, thread, post, pin] = ref.split("/");
      const path = `/${board}/${thread}`;
      return (pin ? isNewPin(path, post) : Number(post) > seenIn(path)) ? path : [];
    }),
  );
  one("#news b")?.remove();
  if (size > 0) one("#news")?.append(make("b", {}, ` ${size}`));
  for (const item of all("[data-unread]")) {
    const { pathname } = /** @type {HTMLAnchorElement} */ (one("a", item));
    const { unread, pin } = item.dataset;
    item.classList.toggle("read", Number(unread) <= seenIn(pathname) && !isNewPin(pathname, pin));
  }
}
