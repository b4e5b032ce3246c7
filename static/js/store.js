// What the browser remembers. Nothing is held in a variable, or an open tab would write it back
// after a sign-out.
import { around } from "./dom.js";

/** @typedef {"own" | "hidden" | "watched" | "drafts" | "tab" | "typed"} Shelf */
const MOST_ENTRIES = 1000;
export const FILE_DATABASE = "drafts";

/** @param {Shelf} shelf */
const areaOf = (shelf) => (shelf === "tab" || shelf === "typed" ? sessionStorage : localStorage);

export const fileStore = () => import("./file_store.js");

/** @type {(shelf: Shelf) => Record<string, any>} */
export function recall(shelf) {
  try {
    if (shelf !== "drafts") return JSON.parse(areaOf(shelf)[shelf]) ?? {};
    return Object.fromEntries(
      Object.entries(localStorage)
        .filter(([name]) => name.startsWith("drafts "))
        .map(([name, text]) => [name.split(" ")[1], JSON.parse(text)]),
    );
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
    // Each draft is an item of its own, or two tabs that write at once would undo each other.
    const [name, item] =
      shelf === "drafts"
        ? [`drafts ${key}`, value]
        : [shelf, entries.length > 0 && Object.fromEntries(entries.slice(-MOST_ENTRIES))];
    if (item) areaOf(shelf)[name] = JSON.stringify(item);
    else areaOf(shelf).removeItem(name);
  } catch {
    // Storage is full or turned off, and the page works without it.
  }
}

function wipe() {
  try {
    localStorage.clear();
    sessionStorage.clear();
    indexedDB.deleteDatabase(FILE_DATABASE);
  } catch {
    // It is turned off, and so empty.
  }
}

// The server asks for this too, but not every browser honours Clear-Site-Data.
export function wipeAtSignOut() {
  addEventListener("submit", (event) => around(event.target, "[data-signs-out]") && wipe());
  addEventListener("storage", ({ key }) => key === null && sessionStorage.clear());
  const hasLeft = /^\/login\?done=(signed_out|deleted)$/.test(location.pathname + location.search);
  // Neither another site's link nor a reload may cost someone their drafts.
  if (hasLeft && document.referrer.startsWith(`${location.origin}/`)) {
    wipe();
    history.replaceState(null, "", "/login");
  }
}
