// A post's form: it keeps a draft, and sends and previews without leaving the page.
import { takeFiles } from "./attachments.js";
import { one } from "./dom.js";
import { keepDraft } from "./drafts.js";
import { post, preview, switchPay } from "./posting.js";

/** @param {HTMLFormElement} form */
export function startComposing(form) {
  // Its files are on the server, and it works as it is.
  if (one(".look", form)) return;
  const files = takeFiles(form);
  keepDraft(form, new URL(form.action).pathname, files);
  // Files may have been chosen before the script started.
  if (files.names().length === 0) one("[type=file]", form)?.dispatchEvent(new Event("change"));

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    post(form, files, event.submitter);
  });
  one(".pay input", form)?.addEventListener("click", () => switchPay(form));
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
  const previewer = /** @type {HTMLElement} */ (one(".preview", form));
  previewer.hidden = false;
  previewer.onclick = () => preview(form);
}
