// Brings the thread up to a newer copy. What did not change is left alone, with its selection,
// its playing video and its chosen option.
import { all } from "./dom.js";

/** @type {WeakMap<Element, string>} */
const served = new WeakMap();

/**
 * Call it before anything decorates the thread.
 * @param {Element} thread
 */
export function noteAsServed(thread) {
  for (const part of all(":scope > * > *", thread)) served.set(part, part.outerHTML);
}

/**
 * Gives `parent` the children of `fresh`, but keeps each of its own that has the same key.
 * @param {Element} parent
 * @param {Element} fresh
 * @param {(child: Element) => string | undefined} keyOf
 * @param {(kept: Element, twin: Element) => void} [onKept]
 */
function adopt(parent, fresh, keyOf, onKept) {
  const old = new Map([...parent.children].map((child) => [keyOf(child), child]));
  const twins = [...fresh.children];
  const wanted = twins.map((twin) => old.get(keyOf(twin)) ?? twin);
  for (const child of old.values()) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    if (child === twins[index]) parent.insertBefore(child, parent.children[index] ?? null);
    else onKept?.(child, twins[index]);
  });
}

/** @type {(thread: Element, fresh: Element) => void} */
export function merge(thread, fresh) {
  noteAsServed(fresh);
  adopt(
    thread,
    fresh,
    (child) => child.id || child.tagName,
    (kept, twin) => adopt(kept, twin, (part) => served.get(part)),
  );
}
