// Says "same here" without leaving the page.
import { announce, around, make, one, words } from "./dom.js";
import { noteAsServed } from "./merge.js";
import { apiOf } from "./pages.js";
import { send } from "./send.js";

/** @param {HTMLFormElement} form */
export async function submit(form) {
  const thread = new URL(form.action).pathname.replace(/\/agree$/, "");
  const [button, count] = /** @type {HTMLElement[]} */ ([one("button", form), one("b", form)]);
  const article = /** @type {HTMLElement} */ (around(form, ".post"));
  const body = new FormData(form);
  button.ariaPressed = "true";
  const { error, agreed } = await send(`${apiOf(thread)}/agreements`, body);
  one(":scope > [role]", article)?.remove();
  /** @type {(className: string, role: string, ...says: (Node | string)[]) => void} */
  const say = (className, role, ...says) =>
    announce(article.appendChild(make("p", { className, role }, ...says)));
  if (error) {
    button.ariaPressed = null;
    const href = `/login?next=${encodeURIComponent(`${thread}#p${body.get("to")}`)}`;
    const way = error.code === "signed_out" ? [" ", make("a", { href }, words.login)] : [];
    return say("error", "alert", error.message, ...way);
  }
  if (agreed <= Number(count.textContent)) say("small dim", "status", words.agreed);
  count.textContent = agreed || "";
  noteAsServed(count);
}
