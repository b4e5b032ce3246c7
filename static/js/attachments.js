// A form's files: chosen, pasted or dropped, and each one removable.
import { button, make, one, words } from "./dom.js";

/** @param {HTMLFormElement} form */
export function takeFiles(form) {
  const input = /** @type {HTMLInputElement} */ (one("[type=file]", form));
  const list = make("ul", { className: "list small attached" });
  input.parentElement?.after(list);
  /** @type {File[]} */
  let files = [];

  /** @param {File[]} chosen */
  function set(chosen) {
    files = chosen;
    const transfer = new DataTransfer();
    for (const file of files) transfer.items.add(file);
    input.files = transfer.files;
    list.replaceChildren(
      ...files.map((file) =>
        make(
          "li",
          {},
          make("bdi", {}, file.name),
          " ",
          button(words.remove, () => set(files.filter((other) => other !== file))),
        ),
      ),
    );
  }

  /** @type {(event: Event, more: FileList | null | undefined) => void} */
  function add(event, more) {
    if (more?.length) event.preventDefault();
    set([...files, ...(more ?? [])]);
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
  form.addEventListener("reset", () => set([]));
}
