// Keeps an open thread up to date.
import { decorate } from "./decorate.js";
import { all, make, one } from "./dom.js";
import { merge, noteAsServed } from "./merge.js";
import { parse } from "./pages.js";
import { showMarks } from "./marks.js";
import { markUnread, numberOf, setTitle, startUnread } from "./unread.js";

const thread = /** @type {HTMLElement} */ (one("#thread"));
let failures = 0;
let timer = 0;
let request = new AbortController();

const posts = () => all(":scope > .post", thread);
const refs = () => posts().map((post) => post.dataset.post ?? "");

/** @param {Document} page */
function applyChanges(page) {
  /** @type {(selector: string, fresh: Element | null) => void} */
  const renew = (selector, fresh, old = one(selector, thread)) =>
    void (old && fresh && merge(old, fresh));
  const first = "end" in thread.dataset && posts()[1];
  for (const selector of ["h1", "#pinned"]) renew(selector, one(selector, page));
  for (const post of all("#quoted > *", page)) renew(`#${post.id} > header`, one("header", post));
  for (const number of one("#thread", page)?.dataset.gone?.split(",") ?? [])
    one(`#p${number}`)?.remove();
  for (const post of all("#thread > .post", page)) {
    if (one(`#${post.id}`)) renew(`#${post.id}`, post);
    else if (!first || numberOf(post) > numberOf(first)) {
      noteAsServed(make("div", {}, post));
      thread.insertBefore(post, posts().find((old) => numberOf(old) > numberOf(post)) ?? null);
    }
  }
}

/** @type {(page: Document, isWhole: boolean) => void} */
function show(page, isWhole) {
  // A thread that is gone, or no longer for this reader, leaves only the reason.
  const reason = one(".error", page) ?? one("main h1", page);
  const fresh = one("#thread", page) ?? (reason && make("div", {}, reason));
  if (!fresh) return;
  const before = refs();
  setTitle(page.title);
  for (const preview of all("meta[property]")) preview.remove();
  thread.dataset.thread = fresh.dataset.thread ?? thread.dataset.thread;
  thread.dataset.stamp = fresh.dataset.stamp ?? "1";
  if (isWhole) merge(thread, fresh);
  else applyChanges(page);
  const after = new Set(refs());
  dispatchEvent(new CustomEvent("postsgone", { detail: before.filter((ref) => !after.has(ref)) }));
  decorate(thread);
  showMarks();
  markUnread();
}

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
    // A thread that has moved has stamps of its own.
    const isTooOld = response.status === 410 || response.redirected;
    if (isTooOld) response = await fetch(location.pathname, options);
    if (response.ok || response.status === 404)
      show(await parse(response), isTooOld || !response.ok);
    failures = response.ok ? 0 : failures + 1;
  } catch {
    if (signal.aborted) return;
    ++failures;
  }
  schedule();
}

export function startLive() {
  if (!thread) return;
  noteAsServed(thread);
  // A copied address must not tell whose post it was, nor make every reader pass the cache.
  if (location.search) history.replaceState(null, "", location.pathname + location.hash);
  startUnread();
  schedule();
  document.addEventListener("visibilitychange", () => (document.hidden ? schedule() : update()));
}
