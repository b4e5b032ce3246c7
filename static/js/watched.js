// The list of watched threads. A member's is also in a cookie, which /account/new reads and changes.
import { recall, remember, setCookie, signInName } from "./store.js";

const MOST_WATCHED = 100;

// Safari lets only a cookie that the server has set last for over a week.
function writeCookie() {
  setCookie("watched", `-${Object.keys(recall("watched")).slice(-MOST_WATCHED).join("")}`, "/");
  if (signInName()) fetch("/account/watched?keep=1", { keepalive: true }).catch(() => {});
}

/** Without the cookie, the list is a visitor's who has signed in, or has outlived it. */
export function syncWatched() {
  const cookie = document.cookie.match(/(?:^|; )watched=([^;]*)/);
  const known = recall("watched");
  if (!cookie) return void (Object.keys(known).length > 0 && writeCookie());
  /** @type {string[]} */
  const paths = cookie[1].match(/\/\w+\/\d+/g) ?? [];
  for (const path in known) if (!paths.includes(path)) remember("watched", path);
  for (const path of paths) if (!known[path]) remember("watched", path, { name: "" });
}

/**
 * Without a value, it stops watching.
 * @type {(path: string, value?: unknown) => void}
 */
export function watch(path, value) {
  syncWatched();
  remember("watched", path, value);
  if (!value && !signInName()) remember("seen", path);
  writeCookie();
}
