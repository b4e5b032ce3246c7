// Finding and making elements.

/** The script's phrases, in the page's language. */
export const words = /** @type {Record<string, string>} */ (
  document.getElementById("words")?.dataset
);

/** @type {(selector: string, root?: ParentNode) => HTMLElement | null} */
export const one = (selector, root = document) => root.querySelector(selector);

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const all = (selector, root = document) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @type {(target: EventTarget | null, selector: string) => HTMLElement | null} */
export const around = (target, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** @param {HTMLInputElement} field */
export const slotOf = (field) => (/checkbox|radio/.test(field.type) ? "checked" : "value");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties).append(...children);
  return element;
}

/** @type {(text: string, onclick: () => void, kind?: string) => HTMLButtonElement} */
export const button = (text, onclick, kind = "") =>
  make("button", { type: "button", className: `link ${kind}`, onclick }, text);

/**
 * Handles clicks on such links, but for those that ask for a new tab.
 * @param {string} selector
 * @param {(link: HTMLAnchorElement, event: MouseEvent) => void} handle
 */
export function onLink(selector, handle) {
  addEventListener("click", (event) => {
    const link = around(event.target, selector);
    if (link instanceof HTMLAnchorElement && !event.ctrlKey && !event.metaKey && !event.shiftKey)
      handle(link, event);
  });
}

// Not every browser's click tells what made it.
export let byTouch = false;
addEventListener("pointerdown", (event) => (byTouch = event.pointerType !== "mouse"), true);
addEventListener("keydown", () => (byTouch = false), true);

/** For a moment the page takes no tap, so that a double tap cannot press what has just come. */
export function guardTaps() {
  one(".tap-guard")?.remove();
  document.body.append(make("div", { className: "tap-guard" }));
}
// Nor does that tap take the focus from a warning.
addEventListener(
  "mousedown",
  (event) => around(event.target, ".tap-guard") && event.preventDefault(),
);

/**
 * Brings a refusal or a notice into view and into focus, which also has it read aloud.
 * @param {HTMLElement} message
 */
export function announce(message) {
  message.tabIndex = -1;
  message.focus({ preventScroll: true });
  message.scrollIntoView({ block: "nearest" });
  guardTaps();
}
