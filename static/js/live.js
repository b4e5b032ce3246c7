// Keeps an open thread up to date, by conditional requests that the page cache answers.
import { decorate } from "./decorate.js";
import { all, make, one } from "./dom.js";
import { merge, noteAsServed } from "./merge.js";
import { parse } from "./pages.js";
import { dropStalePreviews } from "./previews.js";
import { showMarks } from "./marks.js";
import { markUnread, startUnread } from "./unread.js";

const FIRST_SECONDS = 5;
const IDLE_SECONDS = 60;
const HIDDEN_FACTOR = 4;

const thread = one("#thread");
let seconds = FIRST_SECONDS;
let timer = 0;
let etag = "";
let request = new AbortController();

const refs = () => all("#thread > .post").map((post) => post.dataset.post ?? "");

function schedule() {
  clearTimeout(timer);
  timer = setTimeout(update, 1000 * seconds * (document.hidden ? HIDDEN_FACTOR : 1));
}

/** @param {Document} page */
function show(page) {
  // A thread that is gone, or closed to this reader, leaves only the reason.
  const reason = one(".error", page);
  const fresh = one("#thread", page) ?? (reason && make("div", {}, reason));
  if (!thread || !fresh) return;
  const before = refs();
  merge(thread, fresh);
  const after = refs();
  if (after.some((ref) => !before.includes(ref))) seconds = FIRST_SECONDS;
  dropStalePreviews(before.filter((ref) => !after.includes(ref)));
  decorate(thread);
  showMarks();
  markUnread();
}

/** @param {string} query Only to pass the cache, after the reader's own post. */
export async function update(query = "") {
  // An older answer that came late would take new posts away again.
  request.abort();
  request = new AbortController();
  seconds = query ? FIRST_SECONDS : Math.min(seconds * 1.5, IDLE_SECONDS);
  clearTimeout(timer);
  try {
    // A browser keeps no private page, so it cannot make the request conditional by itself.
    const response = await fetch(location.pathname + query, {
      signal: request.signal,
      headers: etag && !query ? { "If-None-Match": etag } : {},
    });
    if (response.ok || response.status === 404) {
      show(await parse(response));
      etag = response.headers.get("ETag") ?? "";
    }
  } catch {
    // The network is down. The next turn tries again.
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
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return schedule();
    seconds = FIRST_SECONDS;
    update();
  });
}
