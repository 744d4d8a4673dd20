// Swaps in the regions that the server sends. It knows no game.

import { stayAwake } from "./awake.js";
import { showLevel } from "./back.js";
import { sendWhatIsUnsaved } from "./captions.js";
import "./content.js";
import { game } from "./game.js";
import { connect, keepPlace, sawUpdate } from "./link.js";
import { $, all, morphChildren } from "./morph.js";
import { showUploads } from "./photos.js";
import { showPhrases } from "./phrases.js";
import { closeZoom, followSheet } from "./sheets.js";
import { playNewCues } from "./sound.js";
import { guardNewControls, tidyUp } from "./taps.js";
import { wear } from "./theme.js";
import { takeTurns } from "./turns.js";

const LONGEST_PRESS_MS = 1000;

const waiting = [];
let pressed = false;
let decision;

function receive(update) {
  if (update.edition && update.edition !== document.documentElement.dataset.edition) {
    location.reload();
  }
  waiting.push(update);
  if (!pressed) applyUpdates();
}

function applyUpdates() {
  pressed = false;
  if (!waiting.length) return;
  for (const update of waiting.splice(0)) {
    if (update.adopt) become("/rejoin", { code: update.adopt });
    if (update.switchBack) become("/switch-back", {});
    tidyUp(update.done);
    for (const [name, html] of Object.entries(update.parts ?? {})) {
      const template = document.createElement("template");
      template.innerHTML = html;
      morphChildren($(name), template.content);
    }
    if (update.parts?.phrases) showPhrases();
    if (update.parts?.meta) takeInMeta($("meta").firstElementChild.dataset);
    playNewCues(Boolean(update.edition));
    if (update.number) sawUpdate(update.number);
    sendWhatIsUnsaved(update);
  }
  followSheet();
  guardNewControls();
  showUploads();
  takeTurns();
  showTheDecision();
  game().afterUpdate();
}

// A socket cannot set a cookie.
async function become(path, fields) {
  await fetch(path, { method: "POST", body: new URLSearchParams(fields) });
  location.reload();
}

function takeInMeta(meta) {
  const { classList } = document.body;
  const wasMyMove = classList.contains("my-move");
  const wasAReplay = classList.contains("replay");
  document.title = meta.title;
  document.body.className = meta.classes;
  wear(meta.theme);
  document.documentElement.classList.toggle("from-a-sofa", classList.contains("tv"));
  const nowMyMove = !wasMyMove && classList.contains("my-move");
  const moved = meta.path !== location.pathname || wasAReplay !== classList.contains("replay");
  if (moved || nowMyMove) {
    closeZoom();
    document.querySelector("main").scrollTo(0, 0);
  }
  if (nowMyMove && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  keepPlace(meta.path, meta.keep);
  showLevel(meta.path, Number(meta.depth), meta.back);
  stayAwake(!classList.contains("lobby"));
}

// On a short screen, the last of a new set of choices may lie below the fold.
function showTheDecision() {
  const last = all(".my-move [data-decision] [data-do]").pop();
  if (last?.dataset.do !== decision) last?.scrollIntoView({ block: "nearest" });
  decision = last?.dataset.do;
}

// Nothing moves under a finger: updates wait until it lifts.
document.addEventListener("pointerdown", () => {
  pressed = true;
  setTimeout(applyUpdates, LONGEST_PRESS_MS);
});
for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, () => setTimeout(applyUpdates, 60));
}

// A browser that cannot run these scripts never gets here, and so is left with this line.
$("too-old").remove();
showPhrases();
connect(receive);
