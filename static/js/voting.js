// Sends a vote or a "same here" without leaving the page.
import { submit as agree } from "./agree.js";
import { submit as vote } from "./poll.js";

export function startVoting() {
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.matches(".poll, .agree, .marked")) return;
    event.preventDefault();
    if (form.matches(".poll")) vote(form, event.submitter);
    else agree(form);
  });
}
