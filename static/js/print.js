// The button of a page that is meant for paper.
import { one } from "./dom.js";

one("#print")?.removeAttribute("hidden");
one("#print")?.addEventListener("click", () => print());
