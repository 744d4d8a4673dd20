// What lies over the page: the server's sheet, and a zoomed picture. Safari 15 has no <dialog>.

import { coverWith } from "./back.js";
import { $, all } from "./morph.js";

let topmost;
let focusBeneath;

export function followSheet() {
  const layer = [$("zoom"), $("panel")].find((each) => !each.hidden && each.firstChild);
  if (layer === topmost) return;
  if (!topmost) focusBeneath = document.activeElement;
  topmost = layer;
  for (const each of all("#top, #uploads-home, main, footer, #panel")) {
    each.toggleAttribute("inert", Boolean(layer) && each !== layer);
  }
  (layer ?? focusBeneath)?.focus({ preventScroll: true });
}

export function zoom(source, caption) {
  $("zoom").querySelector("img").src = source;
  $("zoom").querySelector("span").textContent = caption;
  showZoom(true);
}

export function closeZoom() {
  if (!$("zoom").hidden) showZoom(false);
}

function showZoom(shown) {
  $("zoom").hidden = !shown;
  coverWith(shown ? closeZoom : undefined);
  followSheet();
}

$("zoom").addEventListener("click", closeZoom);
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") topmost?.querySelector("button").click();
});
