// Loads the script of a vote or a "same here" at the first tap.

export function startVoting() {
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.matches(".poll, .agree, .marked")) return;
    event.preventDefault();
    (form.matches(".poll") ? import("./poll.js") : import("./agree.js")).then(
      ({ submit }) => submit(form, event.submitter),
      () => form.submit(),
    );
  });
}
