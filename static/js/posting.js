// Sends or previews a post through the API, and shows what came of it under the form's button.
import { decorate } from "./decorate.js";
import { all, announce, button, guardTaps, make, one, words } from "./dom.js";
import { forgetSignIn } from "./forget.js";
import { update } from "./live.js";
import { noteOwn } from "./news.js";
import { apiOf } from "./pages.js";
import { send } from "./send.js";
import { isTemporary } from "./store.js";
import { look } from "./unread.js";

// The second half of a double tap may come after the answer to the first.
/** @type {WeakSet<HTMLFormElement>} */
const sent = new WeakSet();

/** @type {(form: HTMLFormElement, selector: string) => HTMLTextAreaElement} */
const partOf = (form, selector) => /** @type {HTMLTextAreaElement} */ (one(selector, form));

/** @type {(href: string, text: string) => HTMLElement} */
const newTab = (href, text) => make("a", { href, target: "_blank" }, text);

/** @type {(form: HTMLFormElement, ...lines: HTMLElement[]) => void} */
function show(form, ...lines) {
  const message = make("div", {}, ...lines);
  partOf(form, ".outcome").replaceChildren(message);
  announce(message);
}

/**
 * As templates/parts/check.html does it. The typed text stays, so each button removes again what
 * the refused send did.
 * @type {(form: HTMLFormElement, error: import("./send.js").ApiError, removed?: unknown[]) => void}
 */
function refuse(form, { code, message, anyway, findings = [] }, removed = []) {
  const line = make("p", { className: "error", role: "alert" }, message, " ");
  if (code === "signed_out") line.append(newTab("/login", words.signIn));
  if (code === "warned" || code === "banned_here") line.append(newTab("/account", words.sanction));
  if (code === "cancelled") line.append(newTab("/account/posts", words.ownPosts));
  if (!anyway) return show(form, line);
  const offers = Object.entries({
    mail_header: words.removeMailHeader,
    link_code: words.removeLinkCode,
  })
    .filter(([value]) => findings.some((finding) => finding.code === value))
    .map(([value, text]) => make("button", { name: "remove", value }, text));
  offers.push(make("button", { className: "danger", name: "anyway", value: anyway }, words.anyway));
  for (const offer of offers) offer.dataset.removed = removed.join();
  show(form, line, make("p", { className: "anyway small" }, words.notPosted, ...offers));
}

/**
 * What was changed during a send would be cleared with the rest.
 * @type {(form: HTMLFormElement, isLocked: boolean) => void}
 */
function lock(form, isLocked) {
  for (const box of all(".look", form)) box.inert = isLocked;
  for (const field of all("[name], .main", form))
    field.toggleAttribute(
      field.matches("textarea, [name=title]") ? "readonly" : "disabled",
      isLocked,
    );
}

/** @type {(body: FormData, file: import("./attachments.js").Attachment, number: number) => void} */
function addFields(body, { strokes, omitted, description }, number) {
  for (const [tool, area, page] of strokes)
    body.append(`${tool}${number}${page ? `_${page}` : ""}`, area.join());
  if (omitted) body.set(`omit${number}`, omitted.join());
  if (description) body.set(`description${number}`, description);
}

/** @type {(form: HTMLFormElement, body: FormData) => Promise<import("./send.js").Answer>} */
async function upload(form, body) {
  const path = new URL(form.action).pathname;
  const progress = make("progress", { ariaLabel: words.sending });
  const sending = new AbortController();
  partOf(form, ".outcome").replaceChildren(
    progress,
    button(words.cancel, () => sending.abort()),
  );
  progress.scrollIntoView({ block: "nearest" });
  guardTaps();
  lock(form, true);
  const answer = await send(
    apiOf(path) + (path.endsWith("/") ? "" : "/posts"),
    body,
    (share) => {
      // Once all is sent, nobody knows how long the server needs for the files.
      if (share < 1) progress.value = share;
      else progress.removeAttribute("value");
    },
    sending.signal,
  );
  lock(form, false);
  return answer;
}

/**
 * It asks only for addresses that any reader does, since a browser keeps them.
 * @param {import("./send.js").Answer} posted
 */
async function showPosted({ board, thread, post }) {
  const path = `/${board}/${thread}`;
  if (path === one("#thread")?.dataset.thread) {
    noteOwn(`${board}/${thread}/${post}`);
    await update({ Fresh: "1" });
    one(`#p${post}`)?.scrollIntoView({ block: "nearest" });
    return look(true);
  }
  document.cookie = `fresh=1; path=${path}; max-age=5; samesite=lax`;
  // A shared device's history outlasts the sign-in.
  location.assign(path + (!isTemporary() ? `#p${post}` : post > 1 ? "#write" : ""));
  // The thread's own page was emptied by a sign-out, and a new # alone would not load it.
  if (location.pathname === path) location.reload();
}

/**
 * @param {HTMLFormElement} form
 * @param {ReturnType<import("./attachments.js").takeFiles>} files
 * @param {HTMLElement | null} submitter
 */
export async function post(form, files, submitter) {
  const hasFiles = files.names().length > 0;
  const isEmpty = !partOf(form, "[name=text]").value && !hasFiles && !one(".pay :checked", form);
  if (partOf(form, ".main").disabled || (sent.has(form) && isEmpty)) return;
  if (!files.areAtHand()) return refuse(form, { message: words.filesMissing });
  if (one(".look[aria-busy]", form)) return refuse(form, { message: words.lookWait });
  if (one(".look.unseen", form)) return refuse(form, { message: words.lookUnseen });
  const body = new FormData(form);
  files.names().forEach((file, index) => addFields(body, file, index + 1));
  if (submitter instanceof HTMLButtonElement && submitter.name) {
    body.set(submitter.name, submitter.value);
    for (const finding of submitter.dataset.removed?.split(",") ?? [])
      body.append("remove", finding);
  }

  const answer = await upload(form, body);
  if (answer.error?.code === "signed_out") {
    forgetSignIn(form);
    form.dispatchEvent(new Event("input"));
    files.store();
  }
  if (answer.error) return refuse(form, answer.error, body.getAll("remove").filter(Boolean));
  sent.add(form);
  form.reset();
  if (answer.pending) {
    const link = make("a", { href: "/account/posts" }, words.ownPosts);
    return show(form, make("p", { className: "notice", role: "status" }, words.pending, " ", link));
  }
  partOf(form, ".outcome").replaceChildren();
  form.classList.remove("floating");
  look(true);
  // Leaving the page first would leave the files stored.
  if (hasFiles) await files.store();
  await showPosted(answer);
}

/**
 * The ready question becomes text that can be changed. An unticked pay poll is left out of the post.
 * @param {HTMLFormElement} form
 */
export function switchPay(form) {
  const question = partOf(form, "[name=poll_number]");
  if (one(".pay :checked", form)) question.value ||= question.placeholder;
  else for (const field of all(".pay-poll [name]", form)) Object.assign(field, { value: "" });
  form.dispatchEvent(new Event("input"));
}

/** @param {HTMLFormElement} form */
export async function preview(form) {
  const [, board, thread] = new URL(form.action).pathname.split("/");
  const body = new FormData();
  body.set("text", partOf(form, "[name=text]").value);
  body.set("thread", thread);
  const { error, html } = await send(`/api/v1/boards/${board}/preview`, body);
  if (partOf(form, ".main").disabled) return;
  if (error) return refuse(form, error);
  const shown = make("div", { className: "post text", dir: "auto", innerHTML: html });
  decorate(shown);
  show(form, shown);
}
