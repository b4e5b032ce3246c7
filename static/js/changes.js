// Shows on an open thread what live.js has fetched.
import { decorate } from "./decorate.js";
import { all, make, one, words } from "./dom.js";
import { showMarks } from "./marks.js";
import { merge, noteAsServed } from "./merge.js";
import { numberOf, posts } from "./place.js";
import { markUnread } from "./unread.js";

const thread = /** @type {HTMLElement} */ (one("#thread"));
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
export function show(page, isWhole) {
  // A thread that is gone, or no longer for this reader, leaves only the reason.
  const reason = one(".error", page) ?? one("main h1", page);
  const fresh = one("#thread", page) ?? (reason && make("div", {}, reason));
  if (!fresh) return;
  const before = refs();
  // The style sheet takes the form away while this says something, and leaves a draft's text.
  one("#closed")?.replaceChildren(
    ...(one("#closed", page)?.children ?? [make("p", { className: "notice" }, words.threadGone)]),
  );
  for (const preview of all("meta[property]")) preview.remove();
  thread.dataset.thread = fresh.dataset.thread ?? thread.dataset.thread;
  thread.dataset.stamp = fresh.dataset.stamp ?? "1";
  if (isWhole) merge(thread, fresh);
  else applyChanges(page);
  const after = new Set(refs());
  dispatchEvent(new CustomEvent("postsgone", { detail: before.filter((ref) => !after.has(ref)) }));
  decorate(thread);
  showMarks();
  markUnread(page.title);
}
