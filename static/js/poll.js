// Votes without leaving the page. The choice is secret, so it is never stored.
import { all, announce, make, one, words } from "./dom.js";
import { merge, noteAsServed } from "./merge.js";
import { onceOf, randomId } from "./once.js";
import { parse } from "./pages.js";

/** @param {HTMLFormElement} form */
export async function submit(form) {
  const once = onceOf(form);
  /** @type {(className: string, role: string, ...says: (Node | string)[]) => void} */
  const say = (className, role, ...says) => {
    one(":scope > [role]", form)?.remove();
    announce(form.appendChild(make("p", { className, role }, ...says)));
  };
  say("dim", "status", words.sending);
  const page = await fetch(form.action, { method: "POST", body: new FormData(form) })
    .then(parse)
    .catch(() => null);
  const fresh = page && one(".poll", page);
  if (!fresh) {
    const reason = (page && one(".error", page)?.textContent) ?? words.noAnswer;
    return say("error", "alert", reason, " ", ...(page ? all("main [href^='/login']", page) : []));
  }
  once.value = randomId();
  if (form.matches(".numbers")) form.reset();
  const results = ":scope > :is(label, p:not([role]), .plots)";
  const lines = all(results, fresh);
  all(results, form).forEach((line, index) => {
    noteAsServed(line);
    merge(line, lines[index]);
  });
  form.style.setProperty("--vote", "none");
  say("dim", "status", words.voted);
}
