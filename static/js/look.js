// Shows a form's picture large, and lets its poster crop it and cover parts. Only the areas are sent
// with the file: the server burns them in. They are drawn on the server's own copy, which is upright
// and has no metadata, so no browser can read the file in another way than the server does.
import { announce, byTouch, make, words } from "./dom.js";
import { send } from "./send.js";

/** @typedef {import("./attachments.js").Attachment} Attachment */
/** @typedef {[number, number]} Point Per cents of the picture. */

const LONGEST_WIDTH = 1600;
const LONGEST_HEIGHT = 4096;
const WHOLE = [0, 0, 100, 100];
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const href = new URL("../look.css", import.meta.url).href;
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

/** @type {(share: number) => number} */
const perCent = (share) => Math.round(Math.min(100, Math.max(0, share)) * 100) / 100;

/** @type {(from: Point, to: Point) => number[]} */
const areaBetween = ([x, y], [u, v]) => [
  Math.min(x, u),
  Math.min(y, v),
  Math.max(x, u),
  Math.max(y, v),
];

/** @param {Attachment["strokes"]} strokes */
const cropOf = (strokes) => strokes.filter(([tool]) => tool === "crop").at(-1)?.[1] ?? WHOLE;

/**
 * A crop only narrows the one before. So no stroke can uncover anything: only Undo does.
 * @type {(strokes: Attachment["strokes"], tool: string, area: number[]) => Attachment["strokes"]}
 */
function withStroke(strokes, tool, area) {
  const bounds = tool === "crop" ? cropOf(strokes) : WHOLE;
  const inside = area.map((edge, side) => Math[side < 2 ? "max" : "min"](edge, bounds[side]));
  // A mere tap would crop the picture to a dot.
  const isArea = inside[2] - inside[0] > 0.5 && inside[3] - inside[1] > 0.1;
  return isArea ? [...strokes, [tool, inside]] : strokes;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLCanvasElement} picture
 * @param {import("./attachments.js").Stroke[]} strokes
 * @param {Point} [cursor]
 */
function paint(canvas, picture, strokes, cursor) {
  const { width, height } = picture;
  Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.drawImage(picture, 0, 0);
  pen.scale(width / 100, height / 100);
  /** @param {number[]} area */
  const outline = ([left, top, right, bottom]) => pen.rect(left, top, right - left, bottom - top);
  for (const [tool, area] of strokes) if (tool === "cover") outline(area);
  pen.fill();
  pen.beginPath();
  [WHOLE, cropOf(strokes)].forEach(outline);
  pen.fillStyle = "#888e";
  pen.fill("evenodd");
  if (!cursor) return;
  pen.fillStyle = "#f00";
  pen.fillRect(cursor[0] - 0.2, 0, 0.4, 100);
  pen.fillRect(0, cursor[1] - 0.2, 100, 0.4);
}

/**
 * Calls `move` while a finger, the mouse or the arrows stretch an area, and `end` when it is set.
 * @param {HTMLCanvasElement} canvas
 * @param {(area?: number[], cursor?: Point) => void} move
 * @param {(area: number[]) => void} end
 */
function onDrag(canvas, move, end) {
  /** @type {Point | undefined} */
  let corner;
  /** @type {Point} */
  let cursor = [50, 50];
  /** @type {(event: PointerEvent) => Point} */
  function pointOf({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [perCent(((clientX - left) / width) * 100), perCent(((clientY - top) / height) * 100)];
  }
  /** @param {Point} [point] */
  function finish(point) {
    const area = corner && point && areaBetween(corner, point);
    corner = undefined;
    if (area) end(area);
    else move();
  }
  canvas.onpointerdown = (event) => {
    if (!canvas.matches(".drawing") || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    corner = pointOf(event);
  };
  canvas.onpointermove = (event) => {
    if (corner && event.isPrimary && event.buttons) move(areaBetween(corner, pointOf(event)));
  };
  // Chromium takes a quick stroke for a fling, and would drop the next tap to stop it.
  canvas.addEventListener("touchmove", (event) => corner && event.preventDefault());
  canvas.onpointerup = (event) => event.isPrimary && finish(pointOf(event));
  canvas.onpointercancel = canvas.onblur = () => finish();
  canvas.onkeydown = (event) => {
    const step = ARROWS[event.key];
    if (!canvas.matches(".drawing") || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (step) cursor = [perCent(cursor[0] + 2 * step[0]), perCent(cursor[1] + 2 * step[1])];
    else if (corner) return finish(cursor);
    else corner = cursor;
    move(corner && areaBetween(corner, cursor), cursor);
  };
}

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
  /** @type {HTMLCanvasElement | undefined} */
  let picture;
  let isExact = false;
  let tool = "";

  /** @type {(text: string, onclick: () => void) => HTMLButtonElement} */
  const press = (text, onclick) => make("button", { type: "button", onclick }, text);
  const brushes = Object.entries({ cover: words.lookCover, crop: words.lookCrop }).map(
    ([value, text]) => Object.assign(press(text, choose.bind(null, value)), { value }),
  );
  const undo = press(words.lookUndo, () => keep(item.strokes.slice(0, -1)));
  const bar = make("div", { className: "row brushes" }, ...brushes, undo);

  /** @type {(area?: number[], cursor?: Point) => void} */
  function draw(area, cursor) {
    if (!picture) return;
    paint(canvas, picture, area ? withStroke(item.strokes, tool, area) : item.strokes, cursor);
    for (const brush of brushes) brush.ariaPressed = String(brush.value === tool);
    undo.disabled = item.strokes.length === 0;
    canvas.classList.toggle("drawing", tool !== "");
    // It stays as large once the tool is put down, or the page would jump under the finger.
    if (tool) canvas.classList.add("large");
    if (!box.contains(canvas)) box.replaceChildren(bar, canvas, note);
  }

  /** @param {Attachment["strokes"]} strokes */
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
    note.textContent = tool ? words.lookDrag : words.lookCheck;
    draw();
  }

  /** @param {number[]} area */
  function endStroke(area) {
    const before = item.strokes;
    keep(withStroke(before, tool, area));
    // A finger's next swipe is meant to scroll.
    if (byTouch && item.strokes !== before) takeTool("");
  }

  async function fetchPicture() {
    if (box.ariaBusy) return;
    [box.ariaBusy, note.textContent] = ["true", words.lookFetching];
    const { error, kind, base64 } = await askServer(
      file,
      new URL(form.action).pathname.split("/")[1],
    );
    try {
      if (kind === "video") return box.replaceChildren(videoNote());
      if (error) return offerServer(error.message);
      picture = await decode(new Blob([Uint8Array.from(atob(base64), (at) => at.charCodeAt(0))]));
      [isExact, note.textContent] = [true, words.lookCheck];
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
    if (file.type.startsWith("video/")) return box.replaceChildren(videoNote());
    // The browser's own reading is only to look at. Areas from a draft need the server's.
    if (item.strokes.length === 0) picture = await decode(file).catch(() => undefined);
    if (picture) {
      note.textContent = words.lookCheck;
      return draw();
    }
    const isPhoto = /ftyp(hei|hev|mif|msf|avi)/.test(await file.slice(4, 12).text());
    if (isPhoto || item.strokes.length > 0) await fetchPicture();
    else offerServer(item.name);
  }

  onDrag(canvas, draw, endStroke);
  start().catch(() => offerServer(item.name));
  return box;
}
