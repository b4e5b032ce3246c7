// A post's form: it keeps a draft, and sends and previews without leaving the page.
import { takeFiles } from "./attachments.js";
import { one } from "./dom.js";
import { keepDraft } from "./drafts.js";

/** @param {HTMLFormElement} form */
export function startComposing(form) {
  // Its files are on the server, and it works as it is.
  if (one(".look", form)) return;
  const files = takeFiles(form);
  keepDraft(form, new URL(form.action).pathname, files);
  // Files may have been chosen before the script started.
  if (files.names().length === 0) one("[type=file]", form)?.dispatchEvent(new Event("change"));

  // Few readers write, so the rest loads at the first keystroke.
  const load = () => import("./posting.js");
  form.addEventListener("input", () => load().catch(() => {}), { once: true });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    load().then(
      ({ post }) => post(form, files, event.submitter),
      () => form.submit(),
    );
  });
  one(".pay input", form)?.addEventListener("click", async () => (await load()).switchPay(form));
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
  const previewer = /** @type {HTMLElement} */ (one(".preview", form));
  previewer.hidden = false;
  previewer.onclick = async () => (await load()).preview(form);
}
