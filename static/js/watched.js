// The list of watched threads. A member's is also in a cookie, which /account/new reads and changes.
import { recall, remember, signInName } from "./store.js";

const MOST_WATCHED = 100;

function writeCookie() {
  const paths = Object.keys(recall("watched")).slice(-MOST_WATCHED);
  const age = signInName().startsWith("temporary-") ? "" : `; max-age=${30 * 86400}`;
  if (signInName()) document.cookie = `watched=-${paths.join("")}; path=/; samesite=lax${age}`;
}

/** Without the cookie, the list is a visitor's who has signed in, or has outlived it. */
export function syncWatched() {
  const cookie = document.cookie.match(/(?:^|; )watched=([^;]*)/);
  const known = recall("watched");
  if (!cookie) return void (Object.keys(known).length > 0 && writeCookie());
  /** @type {string[]} */
  const paths = cookie[1].match(/\/\w+\/\d+/g) ?? [];
  for (const path in known) if (!paths.includes(path)) remember("watched", path);
  for (const path of paths) if (!known[path]) remember("watched", path, { name: "", seen: 0 });
}

/**
 * Without a value, it stops watching.
 * @type {(path: string, value?: unknown) => void}
 */
export function watch(path, value) {
  syncWatched();
  remember("watched", path, value);
  writeCookie();
}

/**
 * The number of the last post of that thread that has been on this browser's screen, or 0.
 * @param {string} path
 */
export const seenIn = (path) =>
  Math.max(recall("seen")[path] ?? 0, recall("watched")[path]?.seen ?? 0);
