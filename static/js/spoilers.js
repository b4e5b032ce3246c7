// A tap or Enter keeps a spoiler's text uncovered.
import { around, byTouch } from "./dom.js";

export function startSpoilers() {
  addEventListener(
    "click",
    (event) => {
      const spoiler = around(event.target, ".spoiler");
      if (!spoiler) return;
      if (around(event.target, "a")) {
        // A finger could not see the link that it hit.
        if (!byTouch || spoiler.matches(".open")) return;
        event.preventDefault();
        event.stopPropagation();
      }
      if (!spoiler.classList.toggle("open")) spoiler.blur();
    },
    true,
  );
  addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.key === "Enter" && target instanceof Element && target.matches(".spoiler"))
      target.classList.toggle("open");
  });
}
