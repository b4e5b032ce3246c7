// Shows what the server last said is the member's, and waits for them.
import { make, one } from "./dom.js";
import { signInName } from "./store.js";

/**
 * @typedef {{last: number, unread: string, pin: number, wrote: boolean}} OpenThread
 * @typedef {{signed_in?: boolean, own?: string[], waiting?: number, open?: OpenThread,
 *   boards?: {name: string, title: string}[]}} Session
 */

// It is never stored: a browser's files keep what was erased from them.
/** @type {Session} */
let session = {};
let owner = "";
const current = () => (owner === signInName() ? session : {});

/** @param {Session} answer */
export function setSession(answer) {
  session = answer;
  owner = signInName();
}

/** As b/7/2. It reads the cookies, which is slow, so a loop asks once. */
export const ownPosts = () => current().own ?? [];

export const openThread = () => current().open;

/** This page has sent a post, or the one before has led here with one. */
export let hasSent = /\bfresh=/.test(document.cookie);

/** @param {string} ref Of a post that this page has just sent. */
export function noteOwn(ref) {
  hasSent = true;
  setSession({ ...current(), own: [...ownPosts(), ref] });
}

/** The server's count leaves out the open thread. */
export function showNews(openWaits = false) {
  const count = (current().waiting ?? 0) + Number(openWaits);
  one("#news b")?.remove();
  if (count > 0) one("#news")?.append(make("b", {}, ` ${count}`));
}
