// Nobody can scroll a TV. A crowded page gets smaller, though never too small for a sofa. Where a
// list still does not fit its box, its items are shown in turn.

import { game } from "./game.js";
import { all } from "./morph.js";

const TURN_MS = 7000;
const SCALES = [1, 0.9, 0.8, 0.72];

const turns = new WeakMap();

const overflows = (box) => box.scrollHeight > box.clientHeight + 2;

export function takeTurns() {
  if (!document.body.classList.contains("tv")) return;
  const boxes = all("[data-turns]");
  for (const item of all("[data-turn], [data-holds-turns]")) item.removeAttribute("hidden");
  for (const box of boxes) box.dataset.page = "";
  const mustHoldAll = all(["main", "#play", "[data-turns='']", ...game().shownWhole].join());
  for (const scale of SCALES) {
    document.documentElement.style.setProperty("--scale", scale);
    if (!mustHoldAll.some(overflows)) break;
  }
  boxes.forEach(show);
}

function show(box) {
  const items = all("[data-turn]", box);
  const pages = paginate(box, items);
  const content = box.textContent;
  if (turns.get(box)?.content !== content) {
    // It starts at whatever has just happened, which is before whoever is due next.
    const latest = items[items.findIndex((each) => each.classList.contains("due")) - 1];
    const first = pages.findIndex((page) => page.includes(latest));
    turns.set(box, { content, first: Math.max(0, first), since: Date.now() });
  }
  const { first, since } = turns.get(box);
  const staysOnTheFirst = box.dataset.turns === "first";
  const turn = first + Math.floor((Date.now() - since) / TURN_MS);
  const number = staysOnTheFirst ? 0 : turn % pages.length;
  showOnly(items, pages[number]);
  box.dataset.page = pages.length > 1 && !staysOnTheFirst ? `${number + 1}/${pages.length}` : "";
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
setInterval(() => document.querySelector("[data-page*='/']") && takeTurns(), 1000);
