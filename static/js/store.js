// What the browser remembers. Nothing is held in a variable, or an open tab would write it back
// after a sign-out.
import { around } from "./dom.js";

/** @typedef {"own" | "hidden" | "watched" | "drafts"} Shelf */
const MOST_ENTRIES = 1000;

/** @type {(shelf: Shelf) => Record<string, any>} */
export function recall(shelf) {
  try {
    return JSON.parse(localStorage[shelf]) ?? {};
  } catch {
    return {};
  }
}

/**
 * Without a value, it forgets the key.
 * @type {(shelf: Shelf, key: string, value?: unknown) => void}
 */
export function remember(shelf, key, value) {
  const entries = Object.entries({ ...recall(shelf), [key]: value }).filter((entry) => entry[1]);
  try {
    if (entries.length === 0) localStorage.removeItem(shelf);
    else localStorage[shelf] = JSON.stringify(Object.fromEntries(entries.slice(-MOST_ENTRIES)));
  } catch {
    // Storage is full or turned off, and the page works without it.
  }
}

function wipe() {
  try {
    localStorage.clear();
  } catch {
    // It is turned off, and so empty.
  }
}

// The server asks for this too, but not every browser honours Clear-Site-Data.
export function wipeAtSignOut() {
  addEventListener("submit", (event) => around(event.target, "[data-signs-out]") && wipe());
  const hasLeft = /^\/login\?done=(signed_out|deleted)$/.test(location.pathname + location.search);
  // Neither another site's link nor a reload may cost someone their drafts.
  if (hasLeft && document.referrer.startsWith(`${location.origin}/`)) {
    wipe();
    history.replaceState(null, "", "/login");
  }
}
