// Says "same here", or takes it back, without leaving the page.
import { all, announce, around, guardTaps, make, one, words } from "./dom.js";
import { noteAsServed } from "./merge.js";
import { apiOf } from "./pages.js";
import { send } from "./send.js";

/** @param {HTMLFormElement} form */
export async function submit(form) {
  const thread = new URL(form.action).pathname.replace(/\/agree$/, "");
  const article = /** @type {HTMLElement} */ (around(form, ".post"));
  const body = new FormData(form);
  const agrees = body.has("to");
  const version = one(".acts", article)?.dataset.version ?? "";
  // An edit may have come while the page was open. The first tap after it is refused.
  if (agrees && article.dataset.saw) body.set("version", article.dataset.saw);
  article.dataset.saw = version;
  // The other button takes this one's place, where a double tap would undo the first.
  guardTaps();
  const { error, agreed } = await send(`${apiOf(thread)}/agreements`, body);
  one(":scope > [role]", article)?.remove();
  if (error) {
    const next = `${thread}#p${body.get(agrees ? "to" : "take_back")}`;
    const href = `/login?next=${encodeURIComponent(next)}`;
    const way = error.code === "signed_out" ? [" ", make("a", { href }, words.login)] : [];
    const says = make("p", { className: "error", role: "alert" }, error.message, ...way);
    return announce(article.appendChild(says));
  }
  const hadFocus = form.contains(document.activeElement);
  // A rule like those of /account/style.css, since a pin can bring the post a second time.
  const acts = `[data-post="${article.dataset.post}"] > [data-version="${version}"]`;
  const [marked, agree] = agrees ? ["block", "none"] : ["none", "inherit"];
  const [sheet] = document.styleSheets;
  sheet.insertRule(
    `${acts} { --marked: ${marked} !important; --agree: ${agree} !important }`,
    sheet.cssRules.length,
  );
  for (const count of all(`${acts} form b`)) {
    count.textContent = agreed || "";
    noteAsServed(count);
  }
  if (hadFocus) one(agrees ? ".marked button" : ".agree button", article)?.focus();
  guardTaps();
}
