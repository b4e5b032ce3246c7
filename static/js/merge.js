// Brings a part of the page up to a newer copy. What did not change is left alone.

// The script changes what is inside these, so each is kept or replaced as a whole.
const WHOLE = ["FIGURE", "TIME"];

/** @type {WeakMap<Node, string | null>} */
const served = new WeakMap();

/** @type {(node: Node) => node is Element} */
const isBox = (node) => node.nodeType === 1 && !WHOLE.includes(node.nodeName);

/**
 * Call it before anything decorates `parent`.
 * @param {Element} parent
 */
export function noteAsServed(parent) {
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    if (isBox(node)) {
      let tag = node.tagName;
      for (const name of node.getAttributeNames()) tag += `,${node.getAttribute(name)}`;
      served.set(node, tag);
      noteAsServed(node);
    } else served.set(node, node instanceof Element ? node.outerHTML : node.nodeValue);
  }
}

/**
 * Children that the script added stay, at the end.
 * @type {(parent: Element, fresh: Element) => void}
 */
function adopt(parent, fresh) {
  const old = [...parent.childNodes].filter((node) => served.has(node));
  const twins = [...fresh.childNodes];
  const wanted = twins.map((twin) => {
    const at = old.findIndex((node) => served.get(node) === served.get(twin));
    return at < 0 ? twin : old.splice(at, 1)[0];
  });
  for (const node of old) node.remove();
  wanted.forEach((node, index) => {
    const [twin, there] = [twins[index], parent.childNodes[index] ?? null];
    if (node !== there) parent.insertBefore(node, there);
    if (node !== twin && isBox(node) && isBox(twin)) adopt(node, twin);
  });
}

/** @type {(parent: Element, fresh: Element) => void} */
export function merge(parent, fresh) {
  noteAsServed(fresh);
  adopt(parent, fresh);
}
