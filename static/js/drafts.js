// Keeps what is typed in a post's form until it is sent.
import { all, one } from "./dom.js";
import { recall, remember } from "./store.js";

/**
 * The options are kept too: a post that was meant to wait must not go out at once after a reload.
 * @type {(form: HTMLFormElement, path: string) => void}
 */
export function keepDraft(form, path) {
  const fields = /** @type {HTMLInputElement[]} */ (
    all("[name]:not([type=file], [type=hidden])", form)
  );
  /** @param {HTMLInputElement} field */
  const slotOf = (field) => (field.type === "checkbox" ? "checked" : "value");
  const hasText = () =>
    fields.some((field) => field.matches("textarea, [name=title]") && field.value);
  const save = () =>
    remember(
      "drafts",
      path,
      hasText() && Object.fromEntries(fields.map((field) => [field.name, field[slotOf(field)]])),
    );

  const draft = recall("drafts")[path];
  if (draft && !hasText()) {
    for (const field of fields.filter(({ name }) => name in draft)) {
      Object.assign(field, { [slotOf(field)]: draft[field.name] });
      if (draft[field.name] && field.closest("details"))
        one("details", form)?.setAttribute("open", "");
    }
  }
  form.addEventListener("input", save);
  form.addEventListener("reset", () => remember("drafts", path));
  // Neither another tab nor the Back button may show a draft after a sign-out.
  addEventListener("storage", ({ key }) => key === null && form.reset());
  addEventListener(
    "pageshow",
    ({ persisted }) => persisted && !recall("drafts")[path] && form.reset(),
  );
  form.autocomplete = "off";
}
