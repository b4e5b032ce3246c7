// What a shared device remembers. A browser writes even a tab's own storage to disk, and does not
// overwrite what is erased from it. So all is encrypted with the sign-in's name, which only a
// cookie holds. Reach it through store.js.

/** @type {Record<string, string>} */
export const items = {};

// Loads and saves take turns. One that fails, as on plain HTTP, leaves the items to this page.
/** @type {Promise<unknown>} */
let last = Promise.resolve();

/** @type {(name: string, work: (key: CryptoKey) => Promise<void>) => Promise<unknown>} */
const withKey = (name, work) =>
  (last = last
    .then(() => crypto.subtle.digest("SHA-256", new TextEncoder().encode(name)))
    .then((hash) => crypto.subtle.importKey("raw", hash, "AES-GCM", false, ["encrypt", "decrypt"]))
    .then(work)
    .catch(() => {}));

export function clear() {
  for (const name in items) delete items[name];
}

/** @param {string} name */
export const load = (name) =>
  withKey(name, async (key) => {
    const [iv, bytes] = JSON.parse(sessionStorage.sealed).map((/** @type {number[]} */ list) =>
      Uint8Array.from(list),
    );
    const text = await crypto.subtle.decrypt({ name: "AES-GCM", iv }, key, bytes);
    clear();
    Object.assign(items, JSON.parse(new TextDecoder().decode(text)));
  });

/** @param {string} name */
export const save = (name) =>
  withKey(name, async (key) => {
    const iv = crypto.getRandomValues(new Uint8Array(12));
    // Its size must not match a post's.
    const plain = new TextEncoder().encode(JSON.stringify(items));
    const padded = new Uint8Array((plain.length | 4095) + 1).fill(32);
    padded.set(plain);
    const bytes = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, padded);
    sessionStorage.sealed = JSON.stringify([[...iv], [...new Uint8Array(bytes)]]);
  });
