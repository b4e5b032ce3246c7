// A post's form that sends and previews without leaving the page.
import { takeFiles } from "./attachments.js";
import { decorate } from "./decorate.js";
import { all, around, button, make, one, words } from "./dom.js";
import { keepDraft } from "./drafts.js";
import { forgetSignIn } from "./forget.js";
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
  if (code === "cancelled") line.append(newTab("/account/posts", words.ownPosts));
  return line;
}

/**
 * What was changed during a send would be cleared with the rest.
 * @type {(form: HTMLFormElement, isLocked: boolean) => void}
 */
function lock(form, isLocked) {
  for (const field of all("[name], .main", form))
    field.toggleAttribute(
      field.matches("textarea, [name=title]") ? "readonly" : "disabled",
      isLocked,
    );
}

/** @param {HTMLFormElement} form */
export function startComposing(form) {
  // Its files are on the server, and it works as it is.
  if (one(".look", form)) return;
  const path = new URL(form.action).pathname;
  const [, board, thread] = path.split("/");
  const text = /** @type {HTMLTextAreaElement} */ (one("[name=text]", form));
  const sender = /** @type {HTMLButtonElement} */ (one(".main", form));
  const previewer = /** @type {HTMLElement} */ (one(".preview", form));
  const outcome = make("div", { className: "outcome" });
  let isWarned = false;
  let nameSeenAt = Infinity;
  // The second half of a double tap may come after the answer to the first.
  let hasSent = false;
  text.after(outcome);
  const files = takeFiles(form);
  keepDraft(form, path, files);

  /** @param {import("./send.js").Answer} posted */
  async function showPosted(posted) {
    remember("own", `${posted.board}/${posted.thread}/${posted.post}`, true);
    const url = new URL(posted.url, location.href);
    // The query that passes the cache would stay in the browser's history.
    document.cookie = `fresh=1; path=${url.pathname}; max-age=5; samesite=lax`;
    if (url.pathname === one("#thread")?.dataset.thread) {
      await update(url.search);
      return one(url.hash)?.scrollIntoView({ block: "nearest" });
    }
    location.assign(url.pathname + url.hash);
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sender.disabled || (hasSent && !text.value && !files.names().length)) return;
    if (!files.areAtHand())
      return outcome.replaceChildren(explain({ code: "", message: words.filesMissing }));
    if (one(".look[aria-busy]", form))
      return outcome.replaceChildren(explain({ code: "", message: words.lookWait }));
    const body = new FormData(form);
    files.addAreas(body);
    if (isWarned) body.set("warned", "1");
    if (event.timeStamp > nameSeenAt) body.delete("check_name");
    const progress = make("progress", { ariaLabel: words.sending });
    const sending = new AbortController();
    outcome.replaceChildren(
      progress,
      button(words.cancel, () => sending.abort()),
    );
    lock(form, true);
    const answer = await send(
      apiOf(path) + (thread ? "/posts" : ""),
      body,
      (share) => {
        // Once all is sent, nobody knows how long the server needs for the files.
        if (share < 1) progress.value = share;
        else progress.removeAttribute("value");
      },
      sending.signal,
    );
    lock(form, false);
    if (sending.signal.aborted) sender.focus();
    if (answer.error) {
      if (answer.error.code === "signed_out") {
        forgetSignIn();
        form.dispatchEvent(new Event("input"));
        files.store();
      }
      isWarned ||= answer.error.code === "company_network";
      // The second half of a double tap must not answer a warning that nobody has read.
      if (answer.error.code === "own_name")
        nameSeenAt = Math.min(nameSeenAt, event.timeStamp + 400);
      return outcome.replaceChildren(explain(answer.error));
    }
    const hadFiles = files.names().length > 0;
    [hasSent, nameSeenAt] = [true, Infinity];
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
    // Leaving the page first would leave the files stored.
    if (hadFiles) await files.store();
    await showPosted(answer);
  });

  // Whoever takes out one name may have left another in.
  form.addEventListener("input", ({ target }) => {
    if (around(target, "textarea, input:not([type])")) nameSeenAt = Infinity;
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
