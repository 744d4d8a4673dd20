// Nobody can scroll a TV. A crowded page gets smaller, though never too small for a sofa. Where a
// list still does not fit its box, its items are shown in turn. `data-turns="each"` does not shrink
// the page to hold them all, and `data-turns="first"` shows only as many as fit.

import { game } from "./game.js";
import { all } from "./morph.js";

const SHORTEST_TURN_MS = 7000;
// About three words a second. In UTF-8 a Chinese character counts as three letters.
const MS_A_BYTE = 60;
const SCALES = [1, 0.9, 0.8, 0.72];

const turns = new WeakMap();
const finished = new Set();

export function takeTurns() {
  if (!document.body.classList.contains("tv")) return;
  keepingAnimations(() => {
    const boxes = all("[data-turns]");
    for (const item of all("[data-turn], [data-holds-turns]")) item.removeAttribute("hidden");
    for (const box of boxes) box.dataset.page = "";
    const mustHoldAll = all(["main", "#play", "[data-turns='']", ...game().shownWhole].join());
    for (const scale of SCALES) {
      document.documentElement.style.setProperty("--scale", scale);
      if (!mustHoldAll.some(overflows)) break;
    }
    boxes.forEach(divide);
  });
}

// A card that is still sliding in sticks out of its box, so everything is measured at rest.
function overflows(box) {
  finishAnimations();
  return box.scrollHeight > box.clientHeight + 2;
}

function finishAnimations() {
  for (const animation of document.getAnimations()) {
    finished.add(animation);
    animation.finish();
  }
}

// Measuring ends animations, and hiding an item for a moment starts its own again.
function keepingAnimations(measure) {
  const times = new Map(document.getAnimations().map((x) => [x.effect.target, x.currentTime]));
  measure();
  finishAnimations();
  for (const animation of finished) {
    const time = times.get(animation.effect.target);
    if (time !== undefined && animation.playState !== "idle") animation.currentTime = time;
  }
  finished.clear();
}

function divide(box) {
  const items = all("[data-turn]", box);
  const pages = paginate(box, items);
  const content = box.textContent;
  let turn = turns.get(box);
  if (turn?.content !== content) {
    // It starts at whatever has just happened, which is before whoever is due next.
    const latest = items[items.findIndex((each) => each.classList.contains("due")) - 1];
    turn = { content, item: latest, since: Date.now() };
  }
  const staysOnTheFirst = box.dataset.turns === "first";
  turns.set(box, { ...turn, pages: staysOnTheFirst ? pages.slice(0, 1) : pages });
  show(box);
}

function numberShown({ pages, item }) {
  const number = pages.findIndex((page) => page.includes(item));
  return Math.max(0, number);
}

function show(box) {
  const { pages } = turns.get(box);
  const number = numberShown(turns.get(box));
  showOnly(all("[data-turn]", box), pages[number]);
  box.dataset.page = pages.length > 1 ? `${number + 1}/${pages.length}` : "";
}

function turnOnceRead(box) {
  const turn = turns.get(box);
  const number = numberShown(turn);
  if (Date.now() - turn.since < timeToRead(turn.pages[number])) return;
  const [item] = turn.pages[(number + 1) % turn.pages.length];
  turns.set(box, { ...turn, item, since: Date.now() });
  show(box);
}

function timeToRead(page) {
  const text = page.map((item) => item.textContent.trim().replace(/\s+/g, " "));
  return Math.max(SHORTEST_TURN_MS, new Blob(text).size * MS_A_BYTE);
}

function paginate(box, items) {
  const fits = (page) => {
    showOnly(items, page);
    return !overflows(box);
  };
  if (fits(items)) return [items];
  box.dataset.page = "1/2"; // The count takes room too.
  const pages = [[]];
  for (const item of items) {
    const page = pages[pages.length - 1];
    if (!page.length || fits([...page, item])) page.push(item);
    else pages.push([item]);
  }
  return pages;
}

function showOnly(items, page) {
  for (const item of items) item.toggleAttribute("hidden", !page.includes(item));
  for (const holder of all("[data-holds-turns]")) {
    holder.toggleAttribute("hidden", !holder.querySelector("[data-turn]:not([hidden])"));
  }
}

window.addEventListener("resize", takeTurns);
setInterval(() => all("[data-page*='/']").forEach(turnOnceRead), 1000);
