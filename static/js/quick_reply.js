// A click on a post's number or its "reply" quotes it, and what is selected in it, in a form that floats.
import { startComposing } from "./compose.js";
import { all, around, button, one, words } from "./dom.js";
import { readPage } from "./pages.js";
import { recall } from "./store.js";
import { look } from "./unread.js";

/** @param {string} path */
const formSelector = (path) => `form.write[action="${path}"]`;

/**
 * A list of threads has no form for replies, so it borrows the thread's own. A locked one has none.
 * @param {string} path
 */
async function formFor(path) {
  const theirs = one(formSelector(path)) ?? one(formSelector(path), await readPage(path));
  if (!theirs || one(formSelector(path))) return one(formSelector(path));
  const form = /** @type {HTMLFormElement} */ (document.importNode(theirs, true));
  form.removeAttribute("id");
  form.classList.add("borrowed");
  one("main")?.append(form);
  startComposing(form);
  return form;
}

/** @type {(number: string, selected: string) => string} */
function quoteOf(number, selected) {
  const lines = selected.split("\n").filter((line) => line.trim());
  // Without the space, a selected ">2" would turn into a quote of post 2.
  return [
    `>>${number}`,
    ...lines.map((line) => (line.startsWith(">") ? `> ${line}` : `>${line}`)),
    "",
  ].join("\n");
}

/** @param {HTMLElement} form */
const saveDraft = (form) => form.dispatchEvent(new Event("input"));

/** @type {HTMLElement | null} */
let quoted = null;

function dock() {
  for (const form of all(".floating")) {
    form.classList.remove("floating");
    saveDraft(form);
  }
}

// The keys go on from the post, and type nothing into the draft.
function close() {
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  dock();
  look();
  quoted?.setAttribute("tabindex", "-1");
  quoted?.focus({ preventScroll: true });
}

/** @type {(form: HTMLElement, path: string) => void} */
function float(form, path) {
  dock();
  form.classList.add("floating");
  if (!one(".handle", form))
    form.prepend(button(`${path} · ${words.close}`, close, "handle small"));
}

/** After a reload, a borrowed form's draft would be nowhere in sight. */
export async function reopen() {
  const tab = recall("tab");
  for (const [id, { path }] of Object.entries(recall("drafts"))) {
    const isHere = tab[id] === "floating" && one(`.thread[data-thread="${path}"]`);
    const form = isHere && (await formFor(path));
    if (form) return float(form, path);
  }
}

/** @type {(link: HTMLAnchorElement, selected: string) => Promise<void>} */
export async function quote(link, selected) {
  quoted = around(link, ".post");
  const [board, thread, number] = quoted?.dataset.post?.split("/") ?? [];
  const path = `/${board}/${thread}`;
  const form = await formFor(path);
  if (!form) return location.assign(link.href);
  float(form, path);
  const text = /** @type {HTMLTextAreaElement} */ (one("[name=text]", form));
  const at = text.selectionEnd;
  const gap = at > 0 && text.value[at - 1] !== "\n" ? "\n" : "";
  text.setRangeText(gap + quoteOf(number, selected), at, at, "end");
  saveDraft(form);
  text.focus();
}

addEventListener("keydown", (event) => {
  // An input method takes Escape for itself. Safari tells of that only by the key's code.
  if (event.key !== "Escape" || event.isComposing || event.keyCode === 229) return;
  if (around(event.target, ".floating")) close();
});
