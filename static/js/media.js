// Pictures and videos open in place. Nothing of them is fetched before the click.
import { all, button, make, one, words } from "./dom.js";

/** @param {ParentNode} root */
export function collapse(root) {
  for (const element of all(".expanded", root)) {
    // Without its source, a video stops downloading.
    element.removeAttribute("src");
    if (element instanceof HTMLVideoElement) element.load();
    element.remove();
  }
}

/** @param {HTMLAnchorElement} link */
export function toggle(link) {
  const figure = /** @type {HTMLElement} */ (link.parentElement);
  const close = () => {
    collapse(figure);
    link.focus({ preventScroll: true });
    figure.scrollIntoView({ block: "nearest" });
  };
  if (one(".expanded", figure)) return close();
  const shape = {
    className: "expanded",
    src: link.href,
    width: Number(link.dataset.width),
    height: Number(link.dataset.height),
  };
  const caption = one("figcaption", figure);
  if ("video" in link.dataset) {
    const video = make("video", { ...shape, controls: true, autoplay: true, playsInline: true });
    link.after(video);
    caption?.append(button(words.close, close, "expanded"));
    video.focus();
  } else {
    link.append(make("img", { ...shape, alt: link.dataset.alt }));
  }
}
