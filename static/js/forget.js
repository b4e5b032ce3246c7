// Drops what the browser has stored when its sign-in ends in any way, and a mark with its link.
import { around, one } from "./dom.js";
import { setSession } from "./news.js";
import { adoptSignIn, recall, remember, signInName, wipe } from "./store.js";

/** Ends the sign-in for the script. A draft that is on the screen is then a visitor's. */
export function forgetSignIn() {
  document.cookie = "sign_in=; path=/; max-age=0";
  wipe();
  adoptSignIn();
}

/**
 * Only the server knows of a ban, or of a sign-out or an erased link on another device. Every page
 * asks the same, or a proxy could tell which ones show the member's posts.
 * @type {() => Promise<import("./news.js").Session>}
 */
async function askServer() {
  const name = signInName();
  try {
    const reply = await fetch("/account/session?own=1", {
      signal: AbortSignal.timeout(5000),
    });
    const session = await reply.json();
    return session.signed_in || name === signInName() ? session : {};
  } catch {
    return {};
  }
}

/** A visitor's things pass to the sign-in that follows. Returns true if it dropped them all. */
async function dropStrangers() {
  const areas = [localStorage, sessionStorage].filter((area) => area.length > 0);
  const marks = Object.keys(recall("own"));
  // Without an owner it is from before things had one, and only members have marks.
  const wasMember = signInName() || marks.length > 0;
  const mustAsk = wasMember || areas.some((area) => !("owner" in area));
  const session = mustAsk ? await askServer() : {};
  const { signed_in, own } = session;
  const isOver = wasMember && signed_in === false;
  const isAnothers = areas.some((area) => area.owner && area.owner !== signInName());
  if (isOver) forgetSignIn();
  else if (isAnothers) wipe();
  else for (const area of areas) area.owner = signInName();
  adoptSignIn();
  if (own || isOver) setSession(session);
  for (const ref of marks) if (own?.includes(ref) === false) remember("own", ref);
  return isOver || isAnothers;
}

/** @param {SubmitEvent} event */
function forgetOnSubmit({ target, submitter }) {
  // The server asks for this too, but not every browser honours Clear-Site-Data.
  if (around(target, "[data-signs-out]")) wipe();
  const form = around(target, "[action='/account/posts']");
  const act = submitter?.getAttribute("value");
  const erased = form && one("[name=post]", form)?.getAttribute("value");
  if (erased) remember("own", erased);
  if (form && act === "unlink_all") for (const ref in recall("own")) remember("own", ref);
}

/** Nothing stored may be shown before this is done. */
export async function startForgetting() {
  addEventListener("submit", forgetOnSubmit);
  addEventListener("storage", ({ key }) => {
    if (key !== null) return;
    sessionStorage.clear();
    setSession({});
  });
  const hasLeft = /^\/login\?done=(signed_out|deleted)$/.test(location.pathname + location.search);
  // Neither another site's link nor a reload may cost someone their drafts.
  if (hasLeft && document.referrer.startsWith(`${location.origin}/`)) {
    wipe();
    history.replaceState(null, "", "/login");
  }
  // Storage may be turned off.
  const check = () => dropStrangers().catch(() => false);
  // A tab that was left open hears of it as if another tab had signed out.
  const checkAgain = async () => {
    if (document.hidden) return;
    dispatchEvent(new StorageEvent("storage", { key: (await check()) ? null : "own" }));
  };
  document.addEventListener("visibilitychange", checkAgain);
  setInterval(() => signInName() && checkAgain(), 120_000);
  await check();
}
