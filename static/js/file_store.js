// The bytes of drafts' files, which localStorage has no room for. Reach it through store.js.
import { FILE_DATABASE, recall } from "./store.js";

// A file is copied through memory, since Safari stores no Blob in a private window.
const MOST_BYTES = 32 << 20;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });

/**
 * An open database would hold up a sign-out's wipe, so each use closes it.
 * @template T
 * @param {(files: IDBObjectStore) => Promise<T>} work
 */
async function transact(work) {
  const opening = indexedDB.open(FILE_DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await resultOf(opening);
  const transaction = database.transaction("files", "readwrite");
  database.close();
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = reject;
  });
  return (await Promise.all([work(transaction.objectStore("files")), committed]))[0];
}

/** @type {(key: unknown) => boolean} */
const isWanted = (key) =>
  Object.values(recall("drafts")).some((draft) =>
    draft.files?.some((/** @type {{key: string}} */ file) => file.key === key),
  );

/** @param {import("./attachments.js").Attachment} attachment */
async function read({ key, name }) {
  const stored = await transact((files) => resultOf(files.get(key)));
  return stored && new File([stored.bytes], name, { type: stored.type });
}

/** @type {(key: string, file: File) => Promise<File | undefined>} */
async function write(key, file) {
  if (await transact((files) => resultOf(files.count(key)))) return file;
  if (file.size > MOST_BYTES) return;
  const bytes = await file.arrayBuffer();
  return transact(async (files) => {
    if (!isWanted(key)) return;
    files.put({ bytes, type: file.type }, key);
    return file;
  });
}

/**
 * Drops the files that no draft names, stores those that are at hand and reads the others.
 * Gives each one's file if it is in the store now.
 * @type {(attached: import("./attachments.js").Attachment[]) => Promise<(File | undefined)[]>}
 */
export async function exchange(attached) {
  await transact(async (files) => {
    for (const key of await resultOf(files.getAllKeys())) if (!isWanted(key)) files.delete(key);
  });
  return Promise.all(
    attached.map((item) => (item.file ? write(item.key, item.file) : read(item)).catch(() => {})),
  );
}
