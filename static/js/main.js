// Comforts for the reader. Every page works without them.
import { startComposing } from "./compose.js";
import { markPosts, showLocalTimes } from "./decorate.js";
import { all, around, byTouch, one, onLink } from "./dom.js";
import { startForgetting } from "./forget.js";
import { KEYS } from "./keys.js";
import { startLive } from "./live.js";
import { showMarks, showWatched } from "./marks.js";
import { toggle } from "./media.js";
import { noteAsServed } from "./merge.js";
import { showNews } from "./news.js";
import { follow, isOpen } from "./previews.js";
import { quote, reopen } from "./quick_reply.js";
import { startSpoilers } from "./spoilers.js";
import { recall } from "./store.js";
import { showUnread } from "./unread.js";
import { startVoting } from "./voting.js";
import { syncWatched } from "./watched.js";

function showRemembered() {
  markPosts(document);
  showMarks();
  showWatched();
  (one("#thread") ? showUnread : showNews)();
}

function startKeys() {
  one("#keys")?.removeAttribute("hidden");
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || around(event.target, ".write, .poll"))
      return;
    // In another alphabet, the key in the same place does it.
    const key = /^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "").toLowerCase();
    if (!/^[jknrwu?]$/.test(key)) return;
    event.preventDefault();
    KEYS[key]();
  });
}

// The Back button would offer to send the form again, on an error page of the browser's.
const { formPage } = document.body.dataset;
if (formPage) history.replaceState(null, "", formPage);
// A browser ignores `autofocus` at an address with a #.
if (location.hash) one("main [autofocus]")?.focus({ preventScroll: true });
// With the script, only what comes on screen counts as read.
for (const link of /** @type {HTMLAnchorElement[]} */ (all("a.unread")))
  link.href = new URLSearchParams(link.search).get("thread") + link.hash;
const checked = startForgetting();
// These use nothing that is stored, and so go ahead while the server's answer is read.
const thread = one("#thread");
if (thread) noteAsServed(thread);
startSpoilers();
startVoting();
await checked;
syncWatched();
startLive();
showRemembered();
const form = one("form.write");
if (form instanceof HTMLFormElement) startComposing(form);
if (one("#keys")) startKeys();
if (Object.values(recall("tab")).includes("floating")) reopen().catch(() => {});
// These start by being imported.
if (location.hash && one("[href*='?via='], [href*='?next=']")) import("./anchor.js");
if (one("#sift")) import("./catalog.js");
if (one("#followed, .tag.unread")) import("./recount.js");
if (one("#search")) import("./search.js");
if (one("#print")) import("./print.js");
if (one(".secret")) import("./secrets.js");
if (one("form:not(.write) textarea") || /^\/(mod|admin)\b/.test(location.pathname))
  import("./typed.js");

// If one of these fails, its link is followed.
/** @type {(selector: string, use: (link: HTMLAnchorElement) => Promise<unknown>) => void} */
const takeOver = (selector, use) =>
  onLink(selector, (link, event) => {
    event.preventDefault();
    use(link).catch(() => location.assign(link.href));
  });
takeOver("a.file", async (link) => toggle(link));
takeOver("a.number, a.reply", async (link) => {
  const selection = getSelection();
  const isInPost = selection && around(link, ".post")?.contains(selection.anchorNode);
  const selected = isInPost ? String(selection) : "";
  // A phone opens its keyboard only during the tap itself.
  if (byTouch) one("#thread ~ .write [name=text]")?.focus({ preventScroll: true });
  await quote(link, selected);
});
for (const type of ["pointerover", "focusin"]) addEventListener(type, follow);
onLink("a.quote", (link, event) => {
  // The first tap shows the post, and the second goes to it.
  if (byTouch && !isOpen(link)) event.preventDefault();
  follow(event);
});

// Another tab, or a later page, may have signed out or posted.
addEventListener("storage", ({ key }) => !key?.startsWith("drafts") && showRemembered());
addEventListener("pageshow", ({ persisted }) => persisted && showRemembered());

// The first use of Intl takes a phone as long as all the rest, so the controls do not wait for it.
await new Promise((resolve) => setTimeout(resolve, 0));
showLocalTimes(document);
