// Turns the pages of a PDF in the post form, and leaves some out. One page is in memory at a time.
import { make, words } from "./dom.js";

/**
 * @param {import("./attachments.js").Attachment} item
 * @param {number} count
 * @param {(page: number) => Promise<HTMLCanvasElement>} load
 * @param {(picture: HTMLCanvasElement) => void} show
 */
export function makePager(item, count, load, show) {
  // A stroke belongs to the page in sight, which lags behind the one that was asked for.
  let page = 1;
  let wanted = 1;
  const place = make("b", { role: "status" });
  const [omit, every] = [0, 1].map(() => make("input", { type: "checkbox" }));
  const previous = make("button", { type: "button" }, words.lookPrevious);
  const next = make("button", { type: "button" }, words.lookNext);
  previous.onclick = () => turnTo(wanted - 1);
  next.onclick = () => turnTo(wanted + 1);

  function label() {
    place.textContent = `${words.lookPage} ${page} / ${count}`;
    omit.checked = Boolean(item.omitted?.includes(page));
    previous.disabled = page === 1;
    next.disabled = page === count;
  }

  /** @param {number} number */
  async function turnTo(number) {
    const asked = (wanted = Math.min(count, Math.max(1, number)));
    const picture = await load(asked);
    if (asked !== wanted) return;
    page = asked;
    label();
    show(picture);
  }

  omit.onchange = () => {
    const others = (item.omitted ?? []).filter((other) => other !== page);
    item.omitted = omit.checked ? [...others, page] : others;
    turnTo(page);
  };
  label();
  const bar = make(
    "div",
    { className: "pager small" },
    make("div", { className: "row" }, previous, place, next),
    make("label", {}, omit, words.lookOmit),
    make("label", {}, every, words.lookEvery),
  );
  return { bar, page: () => page, pageToDrawOn: () => (every.checked ? 0 : page) };
}
