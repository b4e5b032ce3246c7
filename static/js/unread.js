// Notes a thread's posts as they come on screen, and shows which are still unread.
import { one, onLink } from "./dom.js";
import { hasSent, openThread, ownPosts, showNews } from "./news.js";
import { isInSight, numberOf, posts, postsInSight } from "./place.js";
import { noteSeen, numbersOf, seenIn } from "./seen.js";
import { recall, signInName } from "./store.js";

const thread = /** @type {HTMLElement} */ (one("#thread"));
const path = () => thread.dataset.thread ?? "";
let title = document.title;
/** @type {Set<number>} */
const wasOnScreen = new Set();
let seenPin = 0;
let lastAtStart = 0;
let isKept = true;

/** @param {Element | null} post */
const isMine = (post, own = ownPosts()) => own.includes(post?.getAttribute("data-post") ?? "");
/** @param {Element} post */
const answersMe = (post) => one("#p1 .number[data-you]") || one(".text [data-you]", post);

/** Their numbers. Without the server's word, only what has come since the page did is unread. */
function unread() {
  const isKnown = !signInName() && recall("watched")[path()];
  const { last = isKnown ? 0 : lastAtStart, unread: runs = "" } = openThread() ?? {};
  const listed = new Set(numbersOf(runs));
  const onPage = posts();
  const omitted = "end" in thread.dataset && onPage[1] ? numberOf(onPage[1]) : 0;
  const [seen, own] = [seenIn(path()).posts, ownPosts()];
  return new Set(
    [
      ...[...listed].filter((number) => number > 1 && number < omitted),
      ...onPage
        .filter((post) => !isMine(post, own))
        .map(numberOf)
        .filter((n) => n > last || listed.has(n)),
    ].filter((number) => !wasOnScreen.has(number) && !seen.has(number)),
  );
}

const unreadPosts = (numbers = unread()) => posts().filter((post) => numbers.has(numberOf(post)));
export const firstUnread = () => unreadPosts()[0];

export function showUnread() {
  const numbers = unread();
  const left = unreadPosts(numbers);
  document.title = numbers.size > 0 ? `(${numbers.size}) ${title}` : title;
  const { wrote, pin = 0 } = openThread() ?? {};
  const hasNews = numbers.size > 0 || (pin > 0 && pin !== seenPin);
  showNews(Boolean(wrote || recall("watched")[path()] ? hasNews : left.some(answersMe)));

  const arrived = left.filter((post) => numberOf(post) > lastAtStart);
  const reply = arrived.find(answersMe);
  one("#arrived")?.toggleAttribute("hidden", arrived.length === 0);
  one("#arrived")?.classList.toggle("to-you", Boolean(reply));
  one("#arrived a")?.setAttribute("href", `#${(reply ?? arrived[0] ?? thread).id}`);
  one("#arrived b")?.replaceChildren(`${arrived.length}`);
}

// What is stored must not tell an author from a reader. So what a send brings on screen waits to be
// noted with something else, and the member's own posts make no hole between others.
export function look(followsSend = false) {
  if (!thread || document.hidden) return;
  const fresh = postsInSight().filter((post) => !wasOnScreen.has(numberOf(post)));
  const seen = fresh.length > 0 && seenIn(path()).posts;
  for (const number of fresh.map(numberOf)) {
    let first = number;
    while (ownPosts().includes(`${path().slice(1)}/${first - 1}`)) --first;
    const closesHole = first === 1 || wasOnScreen.has(first - 1) || (seen && seen.has(first - 1));
    for (let at = closesHole ? first : number; at <= number; ++at) wasOnScreen.add(at);
  }
  const pinned = one("#pinned .post");
  const pin = isInSight(pinned) ? Number(pinned?.dataset.post?.split("/")[2]) : seenPin;
  if (pin === seenPin && fresh.every((post) => hasSent && isMine(post))) return;
  seenPin = pin;
  if (!followsSend) {
    noteSeen(path(), wasOnScreen, pin);
    isKept = false;
  }
  showUnread();
}

// Nobody reads the posts that fly past on the way to the page's end.
function lookUnlessFlying() {
  const from = scrollY;
  requestAnimationFrame(() => requestAnimationFrame(() => Math.abs(scrollY - from) < 80 && look()));
}

// The server moves what was noted into a cookie that lasts.
function keep() {
  if (!isKept && signInName()) fetch("/account/seen", { keepalive: true }).catch(() => {});
  isKept = true;
}

/** Moves the line to the first unread post, if there is one. */
export function markUnread(newTitle = title, followsSend = false) {
  title = newTitle;
  const first = firstUnread();
  if (first && first.id !== "p1") {
    one(".first-new")?.classList.remove("first-new");
    first.classList.add("first-new");
  }
  look(followsSend);
  showUnread();
}

export function startUnread() {
  lastAtStart = Math.max(...posts().map(numberOf));
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const first = firstUnread();
  // A link to a post, a reload and the Back button each have a place of their own.
  if (!location.hash && !scrollY && arrival?.type === "navigate" && first?.id !== "p1")
    first?.scrollIntoView();
  markUnread(title, hasSent);
  for (const type of ["scroll", "resize"]) addEventListener(type, lookUnlessFlying);
  document.addEventListener("visibilitychange", () => (document.hidden ? keep() : look()));
  addEventListener("pagehide", keep);
  // The site's next page keeps it, with no request of its own.
  onLink("a[href^='/']:not([href^='/_'], .number, .reply, .quote)", (link) => {
    isKept ||= link.pathname !== location.pathname;
  });
}
