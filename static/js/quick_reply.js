// A click on a post's number quotes it, and what is selected in it, in a form that floats.
import { startComposing } from "./compose.js";
import { all, around, button, one, onLink, words } from "./dom.js";
import { readPage } from "./pages.js";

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

/** @param {HTMLAnchorElement} link */
function quoteOf(link) {
  const selection = getSelection();
  const isInPost = selection && around(link, ".post")?.contains(selection.anchorNode);
  const lines = isInPost
    ? String(selection)
        .split("\n")
        .filter((line) => line.trim())
    : [];
  // Without the space, a selected ">2" would turn into a quote of post 2.
  return [
    `>>${link.hash.slice(2)}`,
    ...lines.map((line) => (line.startsWith(">") ? `> ${line}` : `>${line}`)),
    "",
  ].join("\n");
}

function dock() {
  for (const form of all(".floating")) form.classList.remove("floating");
}

export function startQuickReply() {
  onLink("a.number", async (link, event) => {
    event.preventDefault();
    const quote = quoteOf(link);
    const form = await formFor(link.pathname).catch(() => null);
    if (!form) return location.assign(link.href);
    dock();
    form.classList.add("floating");
    if (!one(".handle", form))
      form.prepend(button(`${link.pathname} · ${words.close}`, dock, "handle small"));
    const text = /** @type {HTMLTextAreaElement} */ (one("[name=text]", form));
    const at = text.selectionEnd;
    text.setRangeText((at > 0 && text.value[at - 1] !== "\n" ? "\n" : "") + quote, at, at, "end");
    text.dispatchEvent(new Event("input", { bubbles: true }));
    text.focus();
  });
  addEventListener(
    "keydown",
    (event) => event.key === "Escape" && around(event.target, ".floating") && dock(),
  );
}
