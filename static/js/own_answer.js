// Shows a voter where their answer lies on its group's plot. Only this page knows it.
import { one } from "./dom.js";

/** @type {(tag: string, attributes: Record<string, string>) => SVGElement} */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @type {(form: HTMLFormElement, answer: DOMStringMap) => void} */
export function markOwnAnswer(form, { group, amount, label }) {
  const draw = () => {
    const plot = one(`svg[data-group="${group}"]`, form);
    if (!plot || one(".you", plot)) return;
    const share = Number(amount) / Number(plot.dataset.end);
    const x = `${100 * Math.min(share, 1)}%`;
    const anchor = share < 0.25 ? "start" : share > 0.75 ? "end" : "middle";
    const text = shape("text", { x, y: "49", "text-anchor": anchor });
    text.append(share > 1 ? `${label} →` : `${label}`);
    const mark = shape("g", { class: "you" });
    mark.append(shape("line", { x1: x, x2: x, y1: "16", y2: "37" }), text);
    plot.append(mark);
  };
  draw();
  // Later answers may give the group its first plot, or the poll another axis.
  new MutationObserver(draw).observe(form, { childList: true, subtree: true });
}
