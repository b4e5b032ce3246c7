// Loads the script of a vote or a "same here" at the first tap.
import { make, one } from "./dom.js";
import { signInName } from "./store.js";

export function startVoting() {
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.matches(".poll, .agree")) return;
    event.preventDefault();
    (form.matches(".poll") ? import("./poll.js") : import("./agree.js")).then(
      ({ submit }) => submit(form),
      () => form.submit(),
    );
  });
  // It uncovers the poll's "you have voted".
  const poll = signInName() && one("#p1 .poll")?.getAttribute("action");
  if (poll) document.head.append(make("link", { rel: "stylesheet", href: `${poll}.css` }));
}
