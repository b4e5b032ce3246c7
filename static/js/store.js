// What the browser remembers. Callers hold nothing of it in a variable, or an open tab would write
// it back after a sign-out.
const STORES = /** @type {const} */ (["hidden", "watched", "seen", "drafts", "tab", "typed"]);
/** @typedef {(typeof STORES)[number]} Store */
const MOST_ENTRIES = 1000;
export const FILE_DATABASE = "drafts";

/** The random name of the sign-in that all stored things belong to. A visitor has none. */
export const signInName = () => document.cookie.match(/(?:^|; )sign_in=([^;]*)/)?.[1] ?? "";
export const isTemporary = () => signInName().startsWith("temporary-");

// On a shared device everything is in this object instead, even after the sign-in has ended.
/** @type {typeof import("./sealed_store.js") | undefined} */
let sealed;

/** @type {(store: Store) => Record<string, string>} */
const areaOf = (store) =>
  sealed?.items ?? (store === "tab" || store === "typed" ? sessionStorage : localStorage);

export const fileStore = () => (sealed ? Promise.reject() : import("./file_store.js"));

/** Nothing may be recalled or remembered before this is done. */
export async function openStore() {
  if (isTemporary()) await (sealed = await import("./sealed_store.js")).load(signInName());
}

// An open page must not store under a sign-in that came after its own.
let pageSignIn = "";
export const adoptSignIn = () => (pageSignIn = signInName());
export const hasSignInEnded = () => pageSignIn !== "" && pageSignIn !== signInName();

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
  if (hasSignInEnded() || (isTemporary() && !sealed)) return;
  const entries = Object.entries({ ...recall(store), [key]: value }).filter((entry) => entry[1]);
  try {
    // Each draft is an item of its own, or two tabs that write at once would undo each other.
    const [name, item] =
      store === "drafts"
        ? [`drafts ${key}`, value]
        : [store, entries.length > 0 && Object.fromEntries(entries.slice(-MOST_ENTRIES))];
    const area = areaOf(store);
    if (item) Object.assign(area, { [name]: JSON.stringify(item), owner: signInName() });
    else delete area[name];
    if (Object.keys(area).length === 1) delete area.owner;
    if (isTemporary()) sealed?.save(signInName());
  } catch {
    // Storage is full or turned off, and the page works without it.
  }
}

/** @type {(name: string, value: string, path: string) => void} */
export function setCookie(name, value, path) {
  const age = isTemporary() ? "" : `; max-age=${30 * 86400}`;
  if (signInName() && !hasSignInEnded())
    document.cookie = `${name}=${value}; path=${path}; samesite=lax${age}`;
}

/** An item that nothing reads would still tell of its owner. */
export function dropUnknownItems() {
  const known = ["owner", ...STORES.map((store) => (store === "drafts" ? "drafts " : store))];
  for (const name of Object.keys(localStorage))
    if (!known.includes(name.replace(/ .*/, " "))) delete localStorage[name];
}

export function wipe() {
  document.cookie = "watched=; path=/; max-age=0";
  document.cookie = "seen=; path=/account; max-age=0";
  sealed?.clear();
  try {
    localStorage.clear();
    sessionStorage.clear();
    indexedDB.deleteDatabase(FILE_DATABASE);
  } catch {
    // It is turned off, and so empty.
  }
}
