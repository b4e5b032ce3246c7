// Shows a form's picture or its PDF's pages large, and lets the poster crop them and cover parts. Only
// the areas are sent with the file: the server burns them in. They are drawn on the server's own copy,
// so no browser can read the file in another way than the server does.
import { announce, byTouch, make, words } from "./dom.js";
import { hasArea, onDrag, paint } from "./drawing.js";
import { makePager } from "./pager.js";
import { send } from "./send.js";

/** @typedef {import("./attachments.js").Attachment} Attachment */
/** @typedef {import("./attachments.js").Stroke} Stroke */

const LONGEST_WIDTH = 1600;
const LONGEST_HEIGHT = 4096;

const href = new URL("look.css", import.meta.url).href;
document.head.append(make("link", { rel: "stylesheet", href }));

// The server takes one upload of an account at a time.
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @type {(file: File, board: string) => Promise<import("./send.js").Answer>} */
function askServer(file, board) {
  const body = new FormData();
  body.set("file", file);
  const answer = queue.then(() => send(`/api/v1/boards/${board}/look`, body));
  queue = answer;
  return answer;
}

/** @type {(blob: Blob) => Promise<HTMLCanvasElement>} */
async function decode(blob) {
  const bitmap = await createImageBitmap(blob);
  const scale = Math.min(1, LONGEST_WIDTH / bitmap.width, LONGEST_HEIGHT / bitmap.height);
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const copy = make("canvas", { width, height });
  copy.getContext("2d")?.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return copy;
}

/** @param {string} base64 */
const decodeBase64 = (base64) =>
  decode(new Blob([Uint8Array.from(atob(base64), (at) => at.charCodeAt(0))]));

/**
 * The box is `aria-busy` while the server draws the picture.
 * @param {Attachment} item
 * @param {File} file
 * @param {HTMLFormElement} form
 */
export function lookAt(item, file, form) {
  const note = make("p", { className: "small dim", role: "status" });
  const canvas = make("canvas", { tabIndex: 0, role: "application", ariaLabel: item.name });
  const box = make("div", { className: "look" }, note);
  const description = make("input", { value: item.description ?? "", dir: "auto" });
  description.oninput = () => (item.description = description.value);
  const caption = make("label", { className: "field small" }, words.lookDescribe, description);
  /** @type {ReturnType<makePager> | undefined} */
  let pager;
  let hint = words.lookCheck;
  /** @type {HTMLCanvasElement | undefined} */
  let picture;
  let isExact = false;
  let tool = "";

  /** @type {(text: string, onclick: () => void) => HTMLButtonElement} */
  const press = (text, onclick) => make("button", { type: "button", onclick }, text);
  const brushes = Object.entries({ cover: words.lookCover, crop: words.lookCrop }).map(
    ([value, text]) => Object.assign(press(text, choose.bind(null, value)), { value }),
  );
  const shownStrokes = () => item.strokes.filter(([, , page]) => !page || page === pager?.page());
  // Undo takes back only a stroke that is in sight.
  const undo = press(words.lookUndo, () => {
    const last = shownStrokes().at(-1);
    keep(item.strokes.filter((stroke) => stroke !== last));
  });
  const bar = make("div", { className: "row brushes" }, ...brushes, undo);

  /** @type {(area?: number[]) => Stroke[]} */
  function strokeOf(area) {
    /** @type {Stroke | undefined} */
    const stroke = area && [tool, area, pager?.pageToDrawOn()];
    return stroke && hasArea(stroke, shownStrokes()) ? [stroke] : [];
  }

  /** @type {(area?: number[], cursor?: import("./drawing.js").Point) => void} */
  function draw(area, cursor) {
    if (!picture) return;
    paint(canvas, picture, [...shownStrokes(), ...strokeOf(area)], cursor);
    for (const brush of brushes) brush.ariaPressed = String(brush.value === tool);
    undo.disabled = shownStrokes().length === 0;
    canvas.classList.toggle("omitted-page", Boolean(item.omitted?.includes(pager?.page() ?? 0)));
    canvas.classList.toggle("drawing", tool !== "");
    // It stays as large once the tool is put down, or the page would jump under the finger.
    if (tool || pager) canvas.classList.add("large");
    if (!box.contains(canvas)) box.replaceChildren(pager?.bar ?? "", bar, canvas, note, caption);
  }

  /** @param {Stroke[]} strokes */
  function keep(strokes) {
    item.strokes = strokes;
    form.dispatchEvent(new Event("input"));
    draw();
  }

  /** @param {string} chosen */
  async function choose(chosen) {
    if (!isExact) await fetchPicture();
    if (isExact) takeTool(tool === chosen ? "" : chosen);
    else announce(note);
  }

  /** @param {string} chosen */
  function takeTool(chosen) {
    tool = chosen;
    note.textContent = tool ? words.lookDrag : hint;
    draw();
  }

  /** @param {number[]} area */
  function endStroke(area) {
    const added = strokeOf(area);
    keep([...item.strokes, ...added]);
    // A finger's next swipe is meant to scroll.
    if (byTouch && added.length > 0) takeTool("");
  }

  async function fetchPicture() {
    if (box.ariaBusy) return;
    [box.ariaBusy, note.textContent] = ["true", words.lookFetching];
    const board = new URL(form.action).pathname.split("/")[1];
    const { error, kind, base64, pages = [] } = await askServer(file, board);
    try {
      if (kind === "video") return box.replaceChildren(videoNote(), caption);
      if (error) return offerServer(error.message);
      picture = await decodeBase64(base64);
      if (kind === "document") hint = words.lookDocument;
      if (pages.length > 1) {
        const load = (/** @type {number} */ page) => decodeBase64(pages[page - 1].base64);
        pager = makePager(item, pages.length, load, (shown) => {
          picture = shown;
          keep(item.strokes);
        });
        box.replaceChildren();
      }
      [isExact, note.textContent] = [true, hint];
      box.classList.remove("unseen");
      draw();
    } finally {
      box.ariaBusy = null;
    }
  }

  /** @param {string} reason */
  const offerServer = (reason) =>
    note.replaceChildren(reason, " ", press(words.lookFetch, fetchPicture));
  const videoNote = () =>
    make("p", { className: "small notice" }, `${item.name}: ${words.lookVideo}`);

  async function start() {
    if (file.type.startsWith("video/")) return box.replaceChildren(videoNote(), caption);
    // The browser's own reading is only to look at. Areas from a draft need the server's.
    if (item.strokes.length === 0) picture = await decode(file).catch(() => undefined);
    if (picture) {
      note.textContent = words.lookCheck;
      return draw();
    }
    const head = await file.slice(0, 1024).text();
    const isPdf = box.classList.toggle("unseen", head.includes("%PDF-"));
    if (isPdf || /ftyp(hei|hev|mif|msf|avi)/.test(head) || item.strokes.length > 0)
      await fetchPicture();
    else offerServer(item.name);
  }

  // Enter in a field would send the post.
  box.onkeydown = (event) => event.key !== "Enter" || !(event.target instanceof HTMLInputElement);
  onDrag(canvas, draw, endStroke);
  start().catch(() => offerServer(item.name));
  return box;
}
