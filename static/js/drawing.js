// Crops and covers, as a poster draws them on a canvas.

/** @typedef {import("./attachments.js").Stroke} Stroke */
/** @typedef {[number, number]} Point Per cents of the picture. */

const WHOLE = [0, 0, 100, 100];
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(share: number) => number} */
const perCent = (share) => Math.round(Math.min(100, Math.max(0, share)) * 100) / 100;

/** @type {(from: Point, to: Point) => number[]} */
const areaBetween = ([x, y], [u, v]) => [
  Math.min(x, u),
  Math.min(y, v),
  Math.max(x, u),
  Math.max(y, v),
];

/** @type {(area: number[], bounds: number[]) => number[]} */
const within = (area, bounds) =>
  area.map((edge, side) => Math[side < 2 ? "max" : "min"](edge, bounds[side]));

/**
 * A crop only narrows those before. So no stroke can uncover anything: only Undo does.
 * @param {Stroke[]} strokes
 */
const cropOf = (strokes) =>
  strokes.reduce((crop, [tool, area]) => (tool === "crop" ? within(area, crop) : crop), WHOLE);

/**
 * A mere tap would crop the picture to a dot.
 * @type {(stroke: Stroke, before: Stroke[]) => boolean}
 */
export function hasArea([tool, area], before) {
  const [left, top, right, bottom] = within(area, tool === "crop" ? cropOf(before) : WHOLE);
  return right - left > 0.5 && bottom - top > 0.1;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLCanvasElement} picture
 * @param {Stroke[]} strokes
 * @param {Point} [cursor]
 */
export function paint(canvas, picture, strokes, cursor) {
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
export function onDrag(canvas, move, end) {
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
