// When a sign-in ends in any way, drops what the browser has stored and what its open tabs show.
import { all, around, make, one } from "./dom.js";
import { completeHeader } from "./header.js";
import { setSession } from "./news.js";
import {
  adoptSignIn,
  dropUnknownItems,
  hasSignInEnded,
  isTemporary,
  openStore,
  signInName,
  wipe,
} from "./store.js";

// Times before which a check would cost the member a form's answer, or the text that they type.
let leavingUntil = 0;
let typingUntil = 0;

// A server that is behind leaves the member's marks out, as it does once their budget is spent.
let lacksMarks = false;

function endSignIn() {
  document.cookie = "sign_in=; path=/; max-age=0";
  wipe();
}

/**
 * Ends the sign-in for the script, and empties the page but for a form whose draft is then a visitor's.
 * @param {HTMLFormElement} form
 */
export function forgetSignIn(form) {
  endSignIn();
  adoptSignIn();
  document.title = "";
  form.classList.remove("floating");
  document.body.replaceChildren(make("main", {}, form));
}

/**
 * Only the server knows of a ban, or of a sign-out or an erased link on another device. Every page
 * asks the same, or a proxy could tell which ones show the member's posts.
 * @type {(path: string) => Promise<import("./news.js").Session>}
 */
async function askServer(path) {
  const name = signInName();
  try {
    const response = await fetch(path, { signal: AbortSignal.timeout(5000) });
    const session = response.status === 429 ? { signed_in: true } : await response.json();
    return session.signed_in || name === signInName() ? session : {};
  } catch {
    return {};
  }
}

/** A member's page empties at once, and the server then says what its address shows now. */
function emptyIfEnded() {
  if (!hasSignInEnded() || !one("#own") || Date.now() < leavingUntil) return;
  sessionStorage.clear();
  document.title = "";
  document.body.replaceChildren();
  location.reload();
}

/** A visitor's things pass to the sign-in that follows. Returns true if it dropped them all. */
async function dropStrangers() {
  const thread = one("#thread")?.dataset.thread;
  // A member's page has asked this already, while the script was on its way.
  const path = `/account/session?own=1${thread ? `&thread=${encodeURIComponent(thread)}` : ""}`;
  const session = signInName() || one("#own") ? await askServer(path) : {};
  const isOver = signInName() !== "" && session.signed_in === false;
  lacksMarks = Boolean(session.signed_in && !session.own);
  if (isOver) endSignIn();
  emptyIfEnded();
  adoptSignIn();
  if (session.own || isOver) setSession(session);
  completeHeader(session.boards ?? []);
  dropUnknownItems();
  const areas = [localStorage, sessionStorage].filter((area) => area.length > 0);
  const isAnothers = areas.some((area) => area.owner && area.owner !== signInName());
  if (isAnothers) wipe();
  // A temporary sign-in's name is the key of what it stores.
  else if (!isTemporary()) for (const area of areas) area.owner = signInName();
  return isOver || isAnothers;
}

// Storage may be turned off.
const check = () => dropStrangers().catch(() => false);

// A tab that was left open hears of it as if another tab had signed out.
async function checkAgain() {
  if (Date.now() < Math.max(leavingUntil, typingUntil)) return;
  dispatchEvent(new StorageEvent("storage", { key: (await check()) ? null : "session" }));
}

// This question costs the server no query. A hidden tab asks it at every sixth turn.
let turn = 0;
async function askIfEnded() {
  if (!signInName() || (document.hidden && ++turn % 6 > 0)) return;
  if (lacksMarks || (await askServer("/_since/session")).signed_in === false) await checkAgain();
}

// Chromium writes the login to disk as soon as it offers to save a password, whatever the answer.
// It makes no such offer for a one-time code.
function declinePasswordManager() {
  const isShared = isTemporary() || one("[name=temporary]:checked");
  for (const field of all("[type=password], [autocomplete=username], [data-usual]")) {
    const usual = (field.dataset.usual ??= field.getAttribute("autocomplete") ?? "");
    const unsaved = usual === "username" ? "off" : "one-time-code";
    field.setAttribute("autocomplete", isShared ? unsaved : usual);
  }
}

/** Nothing stored may be shown before this is done. */
export async function startForgetting() {
  // The browser would save what is typed with the tab. The script's own drafts are erased in time.
  for (const field of all("textarea")) field.closest("form")?.setAttribute("autocomplete", "off");
  declinePasswordManager();
  addEventListener("input", declinePasswordManager);
  addEventListener("input", () => (typingUntil = Date.now() + 10_000));
  addEventListener("submit", (event) => {
    if (!event.defaultPrevented) leavingUntil = Date.now() + 30_000;
    // The server asks for this too, but not every browser honours Clear-Site-Data.
    if (around(event.target, "[data-signs-out]")) wipe();
  });
  addEventListener("storage", ({ key }) => {
    if (key !== null) return;
    sessionStorage.clear();
    setSession({});
  });
  addEventListener("pageshow", async ({ persisted }) => {
    if (!persisted) return;
    leavingUntil = 0;
    emptyIfEnded();
    await openStore();
    dispatchEvent(new StorageEvent("storage", { key: "session" }));
    checkAgain();
  });
  const hasLeft = /^\/login\?done=(signed_out|deleted)$/.test(location.pathname + location.search);
  // Neither another site's link nor a reload may cost someone their drafts.
  if (hasLeft && document.referrer.startsWith(`${location.origin}/`)) {
    wipe();
    history.replaceState(null, "", "/login");
  }
  document.addEventListener("visibilitychange", () => {
    emptyIfEnded();
    if (!document.hidden) checkAgain();
  });
  setInterval(emptyIfEnded, 500);
  setInterval(() => signInName() && !document.hidden && checkAgain(), 120_000);
  setInterval(askIfEnded, 5000);
  await check();
  await openStore().catch(() => {});
}
