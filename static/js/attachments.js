// A form's files: chosen, pasted or dropped, and each one removable.
import { button, make, one, words } from "./dom.js";
import { randomId } from "./once.js";
import { fileStore } from "./store.js";

/**
 * One from a draft has no `file` until it is read back. `warning` is empty once it is stored.
 * @typedef {{key: string, name: string, strokes: Stroke[], omitted?: number[],
 *   description?: string, file?: File, warning?: string, box?: HTMLElement}} Attachment
 * @typedef {[tool: string, area: number[], page?: number]} Stroke A crop or a cover, on one page
 *   or else on all.
 */

/**
 * Says what the server would, before the upload.
 * @type {(file: File, count: number) => string | undefined}
 */
function objection({ name, type, size }, count) {
  const megabytes = /^image|pdf$/.test(type) ? words.pictureLimit : words.videoLimit;
  if (count >= Number(words.mostFiles)) return words.tooMany;
  if (/\.(docx?|xlsx?|pptx?)$/i.test(name)) return words.office;
  if (size > Number(megabytes) * 2 ** 20) return words.tooLarge;
}

/** @param {HTMLFormElement} form */
export function takeFiles(form) {
  const input = /** @type {HTMLInputElement} */ (one("[type=file]", form));
  const list = make("ul", { className: "list small attached", ariaLive: "polite" });
  const refused = make("div", {});
  input.parentElement?.after(list, refused);
  const looks = make("div", { hidden: true });
  one("[name=text]", form)?.after(looks);
  /** @type {Attachment[]} */
  let attached = [];
  form.dataset.files = "";

  async function showPictures() {
    looks.hidden = attached.length === 0;
    if (looks.hidden) return looks.replaceChildren();
    const { lookAt } = await import("./look.js");
    const boxes = attached.flatMap((item) =>
      item.file ? (item.box ??= lookAt(item, item.file, form)) : [],
    );
    for (const box of [...looks.children]) if (!boxes.some((to) => to === box)) box.remove();
    // Moving a box would end a drag in it.
    for (const box of boxes) if (!box.parentNode) looks.append(box);
  }

  function show() {
    const transfer = new DataTransfer();
    for (const { file } of attached) if (file) transfer.items.add(file);
    input.files = transfer.files;
    form.dataset.files = attached.map(({ file }) => file?.type || "video").join();
    showPictures().catch(() => {});
    list.replaceChildren(
      ...attached.map((item) =>
        make(
          "li",
          { ariaBusy: item.warning === undefined ? "true" : null },
          make("bdi", {}, item.name),
          " ",
          button(words.remove, () => set(attached.filter((other) => other !== item))),
          item.warning ? make("p", { className: "warning" }, item.warning) : "",
        ),
      ),
    );
  }

  async function store() {
    const items = attached;
    const stored = await fileStore()
      .then(({ exchange }) => exchange(items))
      .catch(() => []);
    items.forEach((item, index) => {
      item.file ??= stored[index];
      item.warning = stored[index] ? "" : item.file ? words.notKept : words.chooseAgain;
    });
    show();
  }

  /** @param {Attachment[]} items */
  function set(items) {
    if (!input.disabled) attached = items;
    refused.replaceChildren();
    show();
    form.dispatchEvent(new Event("input"));
    store();
  }

  /** @type {(event: Event, more: FileList | null | undefined) => void} */
  function add(event, more) {
    const files = [...(more ?? [])];
    if (files.length === 0) return show();
    event.preventDefault();
    const items = attached.filter(
      ({ file, name }) => file || !files.some((to) => to.name === name),
    );
    const reasons = [];
    for (const file of files) {
      const reason = objection(file, items.length);
      if (reason)
        reasons.push(make("p", { className: "error", role: "alert" }, `${file.name}: ${reason}`));
      else items.push({ key: randomId(), name: file.name, strokes: [], file });
    }
    set(items);
    refused.append(...reasons);
  }

  input.addEventListener("change", (event) => add(event, input.files));
  form.addEventListener("paste", (event) => {
    // Cells from a spreadsheet come with a picture of themselves, which nobody means to post.
    if (
      !event.clipboardData?.types.includes("text/html") ||
      !event.clipboardData.getData("text/plain")
    )
      add(event, event.clipboardData?.files);
  });
  form.addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  form.addEventListener("drop", (event) => add(event, event.dataTransfer?.files));

  return {
    show,
    store,
    names: () =>
      attached.map(({ key, name, strokes, omitted, description }) => ({
        key,
        name,
        strokes,
        omitted,
        description,
      })),
    areAtHand: () => attached.every(({ file }) => file),
    /** @param {Attachment[]} items */
    restore(items) {
      refused.replaceChildren();
      if (attached.length + items.length === 0) return;
      attached = items;
      show();
      store();
    },
  };
}
