// What the browser remembers. Nothing is held in a variable, or an open tab would write it back
// after a sign-out.
/** @typedef {"own" | "hidden" | "watched" | "seen" | "drafts" | "tab" | "typed"} Store */
const MOST_ENTRIES = 1000;
export const FILE_DATABASE = "drafts";

/** The random name of the sign-in that all stored things belong to. A visitor has none. */
export const signInName = () => document.cookie.match(/(?:^|; )sign_in=([^;]*)/)?.[1] ?? "";
const isTemporary = () => signInName().startsWith("temporary-");

/** @param {Store} store */
const areaOf = (store) =>
  store === "tab" || store === "typed" || isTemporary() ? sessionStorage : localStorage;

export const fileStore = () => (isTemporary() ? Promise.reject() : import("./file_store.js"));

// An open page must not store under a sign-in that came after its own.
let pageSignIn = "";
export const adoptSignIn = () => (pageSignIn = signInName());

/** @type {(store: Store) => Record<string, any>} */
export function recall(store) {
  try {
    if (store !== "drafts") return JSON.parse(areaOf(store)[store]) ?? {};
    return Object.fromEntries(
      Object.entries(areaOf(store))
        .filter(([name]) => name.startsWith("drafts "))
        .map(([name, text]) => [name.split(" ")[1], JSON.parse(text)]),
    );
  } catch {
    return {};
  }
}

/**
 * Without a value, it forgets the key.
 * @type {(store: Store, key: string, value?: unknown) => void}
 */
export function remember(store, key, value) {
  if (pageSignIn && pageSignIn !== signInName()) return;
  const entries = Object.entries({ ...recall(store), [key]: value }).filter((entry) => entry[1]);
  try {
    // Each draft is an item of its own, or two tabs that write at once would undo each other.
    const [name, item] =
      store === "drafts"
        ? [`drafts ${key}`, value]
        : [store, entries.length > 0 && Object.fromEntries(entries.slice(-MOST_ENTRIES))];
    const area = areaOf(store);
    if (item) Object.assign(area, { [name]: JSON.stringify(item), owner: signInName() });
    else area.removeItem(name);
    if (area.length === 1) area.removeItem("owner");
  } catch {
    // Storage is full or turned off, and the page works without it.
  }
}

export function wipe() {
  document.cookie = "watched=; path=/; max-age=0";
  try {
    localStorage.clear();
    sessionStorage.clear();
    indexedDB.deleteDatabase(FILE_DATABASE);
  } catch {
    // It is turned off, and so empty.
  }
}
