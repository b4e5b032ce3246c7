// Comforts for the reader. Every page works without them.
import { startComposing } from "./compose.js";
import { decorate } from "./decorate.js";
import { one } from "./dom.js";
import { startForgetting } from "./forget.js";
import { startLive } from "./live.js";
import { showMarks, showWatched } from "./marks.js";
import { startMedia } from "./media.js";
import { startPreviews } from "./previews.js";
import { startQuickReply } from "./quick_reply.js";
import { startSpoilers } from "./spoilers.js";
import { startVoting } from "./voting.js";

function showRemembered() {
  decorate(document);
  showMarks();
  showWatched();
}

await startForgetting();
startLive();
showRemembered();
startPreviews();
startMedia();
startSpoilers();
startVoting();
const form = one("form.write");
if (form instanceof HTMLFormElement) startComposing(form);
startQuickReply();
if (one(".secret")) import("./secrets.js");
if (one("form:not(.write) textarea") || /^\/(mod|admin)\b/.test(location.pathname))
  import("./typed.js");

// Another tab, or a later page, may have signed out or posted.
addEventListener("storage", ({ key }) => !key?.startsWith("drafts") && showRemembered());
addEventListener("pageshow", ({ persisted }) => persisted && showRemembered());
