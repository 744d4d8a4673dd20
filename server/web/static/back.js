// The browser's history has one entry for each level, so that Back closes a sheet or goes up.

import { tapOnceUp } from "./link.js";

const TRAVEL_MS = 1000;

let level = { path: location.pathname, depth: 0, back: "" };
let uncover;
let travelling;

const depthNow = () => history.state?.depth ?? 0;
const depthWanted = () => level.depth + (uncover ? 1 : 0);

// `back` is the control that goes up from here.
export function showLevel(path, depth, back) {
  level = { path, depth, back };
  matchTheHistory();
}

// For a level that the server does not know of.
export function coverWith(close) {
  uncover = close;
  matchTheHistory();
}

function matchTheHistory() {
  if (travelling) return;
  if (depthNow() > depthWanted()) {
    travelling = setTimeout(giveUpTravelling, TRAVEL_MS);
    history.go(depthWanted() - depthNow());
    return;
  }
  while (depthNow() < depthWanted()) history.pushState({ depth: depthNow() + 1 }, "", level.path);
  if (location.pathname !== level.path) history.replaceState(history.state, "", level.path);
}

// A browser may have dropped the older entries.
function giveUpTravelling() {
  travelling = undefined;
  history.replaceState({ depth: depthWanted() }, "", level.path);
}

window.addEventListener("popstate", () => {
  const pressedBack = !travelling && depthNow() < depthWanted();
  clearTimeout(travelling);
  travelling = undefined;
  if (!pressedBack) matchTheHistory();
  else if (uncover) uncover();
  else tapOnceUp(level.back);
});
