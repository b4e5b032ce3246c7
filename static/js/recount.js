// The server has drawn this page's counts. Back on it after some reading, the reader gets new ones.
import { one } from "./dom.js";
import { recall } from "./store.js";

const now = () => JSON.stringify(recall("seen"));
let counted = now();

addEventListener("storage", ({ key }) => {
  if (key !== "session" || document.hidden || counted === now()) return;
  counted = now();
  const sheet = one("link[href^='/account/style.css']");
  if (sheet instanceof HTMLLinkElement) sheet.href += "&";
  else location.reload();
});
