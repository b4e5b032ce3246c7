// A cached page is the same for all members. This adds the reader's own private boards to it.
import { all, make, one } from "./dom.js";

/** @param {{name: string, title: string}[]} boards */
export function completeHeader(boards) {
  const bar = one("[data-partial]");
  if (!bar) return;
  for (const { name, title } of boards) {
    const href = `/${name}/`;
    const later = all("a[href$='/']", bar).find((link) => `${link.getAttribute("href")}` > href);
    if (!one(`[href="${href}"]`, bar))
      bar.insertBefore(make("a", { href }, make("bdi", {}, title)), later ?? null);
  }
}
