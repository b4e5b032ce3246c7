// A cached page is the same for all members. This adds the reader's own private boards to it.
import { all, make, one } from "./dom.js";

/** @param {HTMLElement} bar */
export async function completeHeader(bar) {
  /** @type {{boards: string[], has_company: boolean}} */
  const { boards, has_company } = await (await fetch("/account/reach")).json();
  document.body.classList.toggle("no-company", !has_company);
  for (const href of boards.map((name) => `/${name}/`)) {
    const later = all("a[href$='/']", bar).find((link) => link.textContent > href);
    if (!one(`[href="${href}"]`, bar))
      (later ?? bar.lastElementChild)?.before(make("a", { href }, href));
  }
}
