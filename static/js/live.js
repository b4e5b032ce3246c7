// Keeps an open thread up to date.
import { show } from "./changes.js";
import { one } from "./dom.js";
import { parse } from "./pages.js";
import { keepPlace } from "./place.js";
import { startUnread } from "./unread.js";

const thread = /** @type {HTMLElement} */ (one("#thread"));
let failures = 0;
let timer = 0;
let request = new AbortController();

// The jitter spreads out tabs that failed together.
function schedule() {
  clearTimeout(timer);
  const seconds = document.hidden ? 30 : Math.min(1.5 * 2 ** failures, 30);
  timer = setTimeout(update, 1000 * seconds * (failures ? 1 - Math.random() / 2 : 1));
}

/** @param {Record<string, string>} [headers] */
export async function update(headers) {
  request.abort();
  const { signal } = (request = new AbortController());
  clearTimeout(timer);
  try {
    const path = `/_since${thread.dataset.thread}/${thread.dataset.stamp}`;
    // The answers on its disk would tell an author's browser from a reader's.
    /** @type {RequestInit} */
    const options = { signal, headers, cache: "no-store" };
    let response = await fetch(path, options);
    let page = await parse(response);
    const closed = one("#closed", page);
    // A thread that has moved has stamps of its own. One that has closed changes on every post.
    const isTooOld =
      response.status === 410 ||
      response.redirected ||
      (closed !== null && closed.textContent !== one("#closed")?.textContent);
    if (isTooOld) page = await parse((response = await fetch(location.pathname, options)));
    if (response.ok || response.status === 404) show(page, isTooOld || !response.ok);
    failures = response.ok ? 0 : failures + 1;
  } catch {
    if (signal.aborted) return;
    ++failures;
  }
  schedule();
}

export function startLive() {
  if (!thread) return;
  // A copied address must not tell whose post it was, nor make every reader pass the cache.
  if (location.search) history.replaceState(null, "", location.pathname + location.hash);
  keepPlace();
  startUnread();
  schedule();
  document.addEventListener("visibilitychange", () => (document.hidden ? schedule() : update()));
}
