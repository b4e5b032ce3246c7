// Notes which posts have been on screen. A member's go on to the server in a cookie, as
// fcgi/account/read_cookies.h says. A visitor's stay here, and only for threads that they watch.
import { recall, remember, setCookie, signInName } from "./store.js";

/** @param {string} runs As 1-3.7. */
export const numbersOf = (runs) =>
  runs.split(".").flatMap((run) => {
    const [first, last = first] = run.split("-").map(Number);
    return first ? Array.from({ length: last - first + 1 }, (_, at) => first + at) : [];
  });

/** @param {string} path */
export function seenIn(path) {
  const [runs, pin] = `${recall("seen")[path] ?? ""}`.split(":");
  return { posts: new Set(numbersOf(runs)), pin: Number(pin ?? 0) };
}

/** @type {(path: string, numbers: Iterable<number>, pin?: number) => void} */
export function noteSeen(path, numbers, pin) {
  if (!signInName() && !recall("watched")[path]) return;
  const old = seenIn(path);
  const posts = new Set([...old.posts, ...numbers].sort((a, b) => a - b));
  const runs = [...posts].map((n) =>
    !posts.has(n - 1) ? `.${n}` : posts.has(n + 1) ? "" : `-${n}`,
  );
  const value = `${runs.join("").split(".").slice(1).slice(-100).join(".") || 0}:${pin || old.pin}`;
  remember("seen", path);
  const others = Object.entries(recall("seen")).reverse();
  remember("seen", path, value);
  if (!signInName()) return;
  // The server has long had the older ones.
  for (const [other] of others.splice(7)) remember("seen", other);
  const entries = [[path, value], ...others].map((entry) => `${entry.join(":")}|`);
  const all = `${signInName()}|${entries.join("")}`;
  setCookie("seen", all.slice(0, 1300).replace(/[^|]*$/, ""), "/account");
}
