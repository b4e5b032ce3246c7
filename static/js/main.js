// Comforts for the reader. Every page works without them.
import { startComposing } from "./compose.js";
import { decorate } from "./decorate.js";
import { around, one } from "./dom.js";
import { startForgetting } from "./forget.js";
import { startLive } from "./live.js";
import { showMarks, showWatched } from "./marks.js";
import { startMedia } from "./media.js";
import { showNews } from "./news.js";
import { startPreviews } from "./previews.js";
import { startQuickReply } from "./quick_reply.js";
import { startSpoilers } from "./spoilers.js";
import { startVoting } from "./vote.js";
import { syncWatched } from "./watched.js";

function showRemembered() {
  decorate(document);
  showMarks();
  showWatched();
  showNews();
}

function startKeys() {
  one("#keys")?.removeAttribute("hidden");
  addEventListener("keydown", async (event) => {
    // In another alphabet, the key in the same place does it.
    const key = /^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "").toLowerCase();
    const isTaken = event.ctrlKey || event.metaKey || event.altKey;
    if (
      isTaken ||
      !/^[jknrwu?]$/.test(key) ||
      around(event.target, "input, textarea, select, dialog")
    )
      return;
    event.preventDefault();
    (await import("./keys.js")).KEYS[key]();
  });
}

await startForgetting();
syncWatched();
startLive();
showRemembered();
startPreviews();
startMedia();
startSpoilers();
startVoting();
const form = one("form.write");
if (form instanceof HTMLFormElement) startComposing(form);
startQuickReply();
if (one("#sift")) import("./catalog.js");
if (one("#keys")) startKeys();
if (one(".secret")) import("./secrets.js");
if (one("form:not(.write) textarea") || /^\/(mod|admin)\b/.test(location.pathname))
  import("./typed.js");

// Another tab, or a later page, may have signed out or posted.
addEventListener("storage", ({ key }) => !key?.startsWith("drafts") && showRemembered());
addEventListener("pageshow", ({ persisted }) => persisted && showRemembered());
