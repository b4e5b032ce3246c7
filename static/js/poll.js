// Votes without leaving the page. The choice is secret, so it is never stored.
import { all, announce, make, one, words } from "./dom.js";
import { merge, noteAsServed } from "./merge.js";
import { onceOf, randomId } from "./once.js";
import { markOwnAnswer } from "./own_answer.js";
import { parse } from "./pages.js";

/** @type {(form: HTMLFormElement, submitter: HTMLElement | null) => Promise<void>} */
export async function submit(form, submitter) {
  const once = onceOf(form);
  const body = new FormData(form);
  if (submitter instanceof HTMLButtonElement && submitter.name)
    body.set(submitter.name, submitter.value);
  const confirmed = one(".understood", form)?.dataset;
  /** @type {(className: string, role: string, ...says: (Node | string)[]) => void} */
  const say = (className, role, ...says) => {
    one(":scope > [role]", form)?.remove();
    announce(form.appendChild(make("p", { className, role }, ...says)));
  };
  say("dim", "status", words.sending);
  const page = await fetch(form.action, { method: "POST", body })
    .then(parse)
    .catch(() => null);
  const understood = page && one(".understood", page);
  if (understood) {
    one(":scope > [role]", form)?.remove();
    one(".row", form)?.after(understood);
    form.addEventListener("input", () => understood.remove(), { once: true });
    return announce(understood);
  }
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
  if (confirmed) markOwnAnswer(form, { ...confirmed });
  form.style.setProperty("--vote", "none");
  say("dim", "status", words.voted);
}
