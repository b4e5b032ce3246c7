// Keeps a report, an appeal or a form of the staff over a reload or a change of view, in this tab.
// The other forms hold only addresses and codes, which are never stored.
import { all, one, slotOf } from "./dom.js";
import { recall, remember } from "./store.js";

all("main form:not(.write)").forEach((form, number) => {
  if (!form.querySelector("textarea") && !form.matches("[action^='/mod'], [action^='/admin']"))
    return;
  const fields = /** @type {HTMLInputElement[]} */ (
    all(
      "textarea, select, input:not([type=hidden], [type=password], [type=file], [name=code])",
      form,
    )
  );
  // Hidden fields say what the form is about, which its place on the page does not.
  const subject = all("[type=hidden]:not([name=once])", form).map((field) =>
    field.getAttribute("value"),
  );
  const key = [location.pathname, number, ...subject].join(" ");
  const values = () => fields.map((field) => field[slotOf(field)]);
  // A refused form came back with what was typed, which a reload would not bring again.
  const isReturned =
    document.body.dataset.formPage && all("textarea").length === 1 && one("textarea", form);
  const served = isReturned ? [] : values();

  // Only what was changed comes back, so that it hides no newer value from the server.
  for (const [index, value] of recall("typed")[key] ?? []) {
    const field = fields[index];
    if (!field) continue;
    Object.assign(field, { [slotOf(field)]: value });
    field.closest("details")?.setAttribute("open", "");
  }
  const changes = () => [...values().entries()].filter(([index, value]) => value !== served[index]);
  const keep = () => remember("typed", key, changes());
  if (isReturned) keep();
  form.addEventListener("input", keep);
  form.addEventListener("submit", () => remember("typed", key));
});
