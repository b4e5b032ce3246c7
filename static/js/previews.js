// Shows a quoted post beside its quote. Down moves the keyboard into it, and Escape closes it.
import { decorate } from "./decorate.js";
import { all, around, make, one, words } from "./dom.js";
import { collapse } from "./media.js";
import { readPage, refOf } from "./pages.js";

const MARGIN = 6;

/**
 * Each was opened from the one before it.
 * @type {{link: HTMLAnchorElement, popup: HTMLElement}[]}
 */
const open = [];
let timer = 0;

/** @param {number} depth */
function closeFrom(depth) {
  for (const { popup } of open.splice(depth)) popup.remove();
}

/**
 * How many previews must stay for the reader to be at `target`.
 * @param {EventTarget | null} target
 */
const depthOf = (target) =>
  1 +
  open
    .map(
      ({ link, popup }) =>
        target instanceof Node && (link.contains(target) || popup.contains(target)),
    )
    .lastIndexOf(true);

/** @type {(popup: HTMLElement, link: HTMLElement) => void} */
function place(popup, link) {
  const { clientWidth, clientHeight } = document.documentElement;
  const { top, bottom, left } = link.getBoundingClientRect();
  const below = clientHeight - bottom;
  // Above, it leaves the answer in sight.
  const goesBelow = popup.offsetHeight + MARGIN > top && below > top;
  popup.style.maxHeight = `${(goesBelow ? below : top) - MARGIN}px`;
  popup.style.top = `${scrollY + (goesBelow ? bottom : top - popup.offsetHeight)}px`;
  popup.style.left = `${scrollX + Math.max(MARGIN, Math.min(left, clientWidth - popup.offsetWidth - MARGIN))}px`;
}

/** @param {HTMLAnchorElement} link */
async function copyOfPost(link) {
  const selector = `[data-post="${refOf(link)}"]`;
  const post = one(`main ${selector}`) ?? one(selector, await readPage(link.pathname));
  if (!post) return make("p", {}, words.gone);
  const copy = /** @type {HTMLElement} */ (post.cloneNode(true));
  copy.removeAttribute("id");
  copy.className = "post";
  collapse(copy);
  decorate(copy);
  return copy;
}

/**
 * Closes the previews that `target` does not need, and opens its own if it is a quote.
 * @param {EventTarget | null} target
 */
async function moveTo(target) {
  clearTimeout(timer);
  closeFrom(depthOf(target));
  const link = around(target, "a.quote");
  if (!(link instanceof HTMLAnchorElement) || open.at(-1)?.link === link) return;
  const popup = make("aside", { className: "popup", tabIndex: 0, ariaLabel: link.textContent });
  open.push({ link, popup });
  popup.append(await copyOfPost(link).catch(() => make("p", {}, words.noAnswer)));
  if (!open.some((entry) => entry.popup === popup)) return;
  document.body.append(popup);
  place(popup, link);
}

/** @param {HTMLAnchorElement} link */
export const isOpen = (link) => open.some((entry) => entry.link === link);

/** @param {Event} event The pointer, the focus or a click on a quote. */
export function follow(event) {
  const { type, target } = event;
  if (type === "focusin") {
    if (around(target, ":focus-visible")) moveTo(target);
  } else if (type === "click") {
    if (event.defaultPrevented) return void moveTo(target);
    clearTimeout(timer);
    closeFrom(0);
  } else if (/** @type {PointerEvent} */ (event).pointerType === "mouse") {
    clearTimeout(timer);
    // The longer wait lets the pointer cross other things on its way to a preview.
    timer = setTimeout(moveTo, open.length > 0 ? 300 : 100, target);
  }
}

addEventListener("pointerdown", ({ target }) => closeFrom(depthOf(target)));
addEventListener("keydown", (event) => {
  const last = open.at(-1);
  if (event.key === "Escape" && last) {
    if (last.popup.contains(document.activeElement)) last.link.focus();
    closeFrom(open.length - 1);
  } else if (event.key === "ArrowDown" && last?.link === event.target) {
    event.preventDefault();
    all("a", last.popup)[0]?.focus();
  } else if (event.key === "Tab") {
    // A preview is at the page's end, but Tab goes on from its quote.
    const depth = open.findIndex(({ popup }) => popup.contains(document.activeElement));
    if (depth < 0) return;
    const { link, popup } = open[depth];
    const stops = all("a, button, input, select, summary, [tabindex='0']", popup).filter(
      (stop) => stop.offsetParent && !stop.matches(":disabled, details:not([open]) > div *"),
    );
    const ends = event.shiftKey ? [popup, stops[0]] : [stops.at(-1) ?? popup];
    if (!ends.some((end) => end === event.target)) return;
    link.focus({ preventScroll: true });
    if (event.shiftKey) event.preventDefault();
  }
});

// Closes the previews of posts that have left the thread, and those whose quote has.
addEventListener("postsgone", (event) => {
  const refs = /** @type {CustomEvent<string[]>} */ (event).detail;
  const depth = open.findIndex(
    ({ link }) =>
      refs.includes(refOf(link)) || refs.includes(around(link, ".post")?.dataset.post ?? ""),
  );
  if (depth >= 0) closeFrom(depth);
});
