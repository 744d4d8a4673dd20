// Sends taps to the server, unless the finger was going for something else.

import { tap, tapOnceUp } from "./link.js";
import { $, all, showWhatHolds } from "./morph.js";
import { zoom } from "./sheets.js";

const SETTLE_MS = 400;
const DOUBLE_TAP_MS = 500;
const FINGER_PX = 24;

const tokens = new WeakMap();
const settling = new WeakMap();
const unanswered = new Set();
let lastTap;

// A control takes no tap for a moment after it appears, changes its meaning or is tapped.
export function guardNewControls() {
  for (const control of all("[data-do]")) {
    if (tokens.get(control) !== control.dataset.do) guard(control);
    tokens.set(control, control.dataset.do);
  }
}

function guard(control) {
  if (control.hasAttribute("data-repeats")) return;
  clearTimeout(settling.get(control));
  control.setAttribute("data-fresh", "");
  const settle = () => control.removeAttribute("data-fresh");
  settling.set(control, setTimeout(settle, SETTLE_MS));
}

// The server has answered. `done` is the control that it carried out, if any.
export function tidyUp(done) {
  unanswered.forEach(showWhatHolds);
  unanswered.clear();
  const control = done && document.querySelector(`[data-do="${done}"]`);
  if (control?.matches("form:not([data-saves-itself])")) control.reset();
  control?.closest("details[data-once]")?.removeAttribute("open");
}

// The second half of a double tap was not meant for whatever has slid under the finger since.
function isASecondHalf(event, button) {
  const earlier = lastTap;
  lastTap = { button, x: event.clientX, y: event.clientY, at: event.timeStamp };
  if (!earlier || !event.detail) return false;
  const apart = Math.hypot(lastTap.x - earlier.x, lastTap.y - earlier.y);
  const moved = earlier.button !== button;
  return moved && lastTap.at - earlier.at < DOUBLE_TAP_MS && apart < FINGER_PX;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (isASecondHalf(event, button)) {
    if (button) event.preventDefault();
  } else if (event.target === $("shade") || button?.matches("#panel header *")) {
    tapOnceUp($("panel").querySelector("header button").dataset.do);
  } else if (button?.hasAttribute("data-folds")) {
    button.closest("details").removeAttribute("open");
  } else if (button?.dataset.zoom) {
    zoom(button.dataset.zoom, button.dataset.caption);
  } else if (button?.dataset.do) {
    guard(button);
    tap(button.dataset.do, $(button.dataset.field)?.value);
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.hasAttribute("data-saves-itself")) return;
  guard(form);
  tap(form.dataset.do, form.elements.text.value);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("select")) {
    unanswered.add(target);
    tap(target.value);
  }
});
