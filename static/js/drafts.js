// Keeps what is in a post's form until it is sent. A page starts from its own tab's draft, or else
// the newest for that address, and its first edit makes a new one: two tabs never write to one.
import { all, one, slotOf } from "./dom.js";
import { onceOf, randomId } from "./once.js";
import { recall, remember } from "./store.js";

// A draft that another page took over leaves a trace this long. One that is just gone was sent.
const TRACE_MS = 7 * 86_400_000;

/**
 * The options are kept too: a post that was meant to wait must not go out at once after a reload.
 * @param {HTMLFormElement} form
 * @param {string} path
 * @param {ReturnType<import("./attachments.js").takeFiles>} files
 */
export function keepDraft(form, path, files) {
  const once = onceOf(form);
  const fields = /** @type {HTMLInputElement[]} */ (
    all("[name]:not([type=file], [type=hidden], button)", form)
  );
  const filled = () => fields.filter((field) => field[slotOf(field)]);
  const stored = () => recall("drafts")[id];
  const isOwn = (key = id) => recall("tab")[key];
  let id = randomId();
  let held = "";
  let isWriter = true;

  /** @param {unknown} [trace] */
  function leave(trace) {
    if (JSON.stringify(stored()) === held) remember("drafts", id, trace);
    remember("tab", id);
    [id, held, isWriter] = [randomId(), "", true];
  }

  function save() {
    if (!isWriter && !isOwn()) once.value = randomId();
    const time = Date.now();
    if (!isWriter) leave({ time });
    const values = Object.fromEntries(filled().map((field) => [field.name, field[slotOf(field)]]));
    const draft = { path, time, once: once.value, values, files: files.names() };
    const isEmpty = filled().length + draft.files.length === 0;
    remember("drafts", id, !isEmpty && draft);
    remember("tab", id, !isEmpty && (form.matches(".floating") ? "floating" : "docked"));
    held = JSON.stringify(stored());
  }

  function fill() {
    if (!held) return;
    const { values } = JSON.parse(held);
    for (const field of fields) Object.assign(field, { [slotOf(field)]: values[field.name] ?? "" });
    files.show();
  }

  // Neither another tab nor the Back button may show a draft after a sign-out.
  function follow() {
    if (!stored()) form.reset();
    else if (!stored().path && isOwn()) {
      save();
      if (files.names().length > 0) files.store();
    }
  }

  const drafts = Object.entries(recall("drafts")).sort((a, b) => a[1].time - b[1].time);
  for (const [key, old] of drafts)
    if (!old.path && old.time < Date.now() - TRACE_MS) remember("drafts", key);
  const found = drafts.filter((entry) => entry[1].path === path);
  const [key, draft] = found.find((entry) => isOwn(entry[0])) ?? found.at(-1) ?? [];
  if (filled().some((field) => field.matches("textarea, [name=title]"))) save();
  else if (key) {
    [id, held, isWriter, once.value] = [key, JSON.stringify(draft), false, draft.once];
    fill();
    if (filled().some((field) => field.closest("details")))
      one("details", form)?.setAttribute("open", "");
    files.restore(draft.files);
  }

  form.addEventListener("input", save);
  form.addEventListener("reset", () => {
    leave();
    once.value = randomId();
    files.restore([]);
  });
  addEventListener("storage", (event) => (held || !event.key) && follow());
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    // WebKit empties such a form on the way back: some now, some in a moment.
    fill();
    follow();
    for (const time of [0, 500]) setTimeout(fill, time);
  });
  // The browser's own copy of the fields would outlast a sign-out.
  form.autocomplete = "off";
}
