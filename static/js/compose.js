// A post's form that sends and previews without leaving the page.
import { takeFiles } from "./attachments.js";
import { decorate } from "./decorate.js";
import { make, one, words } from "./dom.js";
import { keepDraft } from "./drafts.js";
import { update } from "./live.js";
import { apiOf } from "./pages.js";
import { send } from "./send.js";
import { remember } from "./store.js";

/** @type {(href: string, text: string) => HTMLElement} */
const newTab = (href, text) => make("a", { href, target: "_blank" }, text);

/** @param {{code: string, message: string}} error */
function explain({ code, message }) {
  const line = make("p", { className: "error", role: "alert" }, message, " ");
  if (code === "signed_out") line.append(newTab("/login", words.signIn));
  if (code === "warned" || code === "banned_here") line.append(newTab("/account", words.sanction));
  return line;
}

/** @param {HTMLFormElement} form */
export function startComposing(form) {
  const path = new URL(form.action).pathname;
  const [, board, thread] = path.split("/");
  const text = /** @type {HTMLTextAreaElement} */ (one("[name=text]", form));
  const sender = /** @type {HTMLButtonElement} */ (one(".main", form));
  const previewer = /** @type {HTMLElement} */ (one(".preview", form));
  const outcome = make("div", { className: "outcome" });
  let isWarned = false;
  text.after(outcome);
  keepDraft(form, path);
  takeFiles(form);

  /** @param {import("./send.js").Answer} posted */
  async function showPosted(posted) {
    remember("own", `${posted.board}/${posted.thread}/${posted.post}`, true);
    const url = new URL(posted.url, location.href);
    if (url.pathname !== location.pathname || !one("#thread")) return location.assign(url);
    await update(url.search);
    one(url.hash)?.scrollIntoView({ block: "nearest" });
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sender.disabled) return;
    const body = new FormData(form);
    if (isWarned) body.set("warned", "1");
    const progress = make("progress", { ariaLabel: words.sending });
    outcome.replaceChildren(progress);
    sender.disabled = text.readOnly = true;
    const answer = await send(apiOf(path) + (thread ? "/posts" : ""), body, (share) => {
      // Once all is sent, nobody knows how long the server needs for the files.
      if (share < 1) progress.value = share;
      else progress.removeAttribute("value");
    });
    sender.disabled = text.readOnly = false;
    if (answer.error) {
      isWarned ||= answer.error.code === "company_network";
      return outcome.replaceChildren(explain(answer.error));
    }
    form.reset();
    if (answer.pending) {
      return outcome.replaceChildren(
        make(
          "p",
          { className: "notice", role: "status" },
          words.pending,
          " ",
          make("a", { href: "/account/posts" }, words.ownPosts),
        ),
      );
    }
    outcome.replaceChildren();
    form.classList.remove("floating");
    await showPosted(answer);
  });

  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      form.requestSubmit();
    }
  });

  previewer.hidden = false;
  previewer.addEventListener("click", async () => {
    const body = new FormData();
    body.set("text", text.value);
    body.set("thread", thread);
    const { error, html } = await send(`/api/v1/boards/${board}/preview`, body);
    if (sender.disabled) return;
    outcome.replaceChildren(
      error
        ? explain(error)
        : make("div", { className: "post text", dir: "auto", innerHTML: html }),
    );
    decorate(outcome);
  });
}
