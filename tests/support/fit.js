// Stands in for the socket, so that a test can show any page, and measures what does not fit.

window.WebSocket = class {
  static OPEN = 1;
  readyState = 1;
  constructor() {
    window.show = (parts) => this.onmessage({ data: JSON.stringify({ number: 1, parts }) });
  }
  send() {
    setTimeout(() => this.onmessage({ data: "{}" }));
  }
  close() {}
};

// What the page does every second, so that a measure can turn the TV's pages without waiting.
const everySecond = [];
const realSetInterval = window.setInterval;
window.setInterval = (tick, ms) => {
  if (ms === 1000) everySecond.push(tick);
  return realSetInterval(tick, ms);
};

const SLACK = 1.5;
const CONTROLS = "button, input, select, summary, a";
// Reactions float by, a map's figures may share a tile, and a marker lies on its picture.
const NOT_MEASURED = ".unseen, .felt, svg, option, [inert], details:not([open]) > :not(summary)";

const nameOf = (element) => `${element.parentNode.className}>${element.nodeName}.${element.className} “${element.textContent.trim().replace(/\s+/g, " ").slice(0, 25)}”`;
const isWithin = (box, start, end, outer) => box[start] >= outer[start] - SLACK && box[end] <= outer[end] + SLACK;
const WINDOW = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

// Nothing moves during one look at a page, so each element is asked each question once.
function once(ask) {
  const answers = new Map();
  return (element) => {
    if (!answers.has(element)) answers.set(element, ask(element));
    return answers.get(element);
  };
}

// There is only one, since every range that is alive slows each change to the page.
const range = document.createRange();

function thingsShown() {
  const things = [];
  const isMeasured = once((element) => !element.closest(NOT_MEASURED));
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const element = node.parentElement;
    if (!node.data.trim() || !isMeasured(element)) continue;
    range.selectNodeContents(node);
    const lines = range.getClientRects();
    if (!lines.length) continue;
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    for (const { left, right, top, bottom } of lines) {
      const middle = (top + bottom) / 2; // A line's box is taller than its letters.
      const box = { left, right, top: middle - 0.4 * size, bottom: middle + 0.4 * size };
      things.push({ element, box, isText: true });
    }
  }
  for (const element of document.querySelectorAll(CONTROLS)) {
    if (isMeasured(element)) things.push({ element, box: edgesOf(element) });
  }
  return things.filter((x) => x.box.right - x.box.left > 1);
}

function edgesOf(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return { left, right, top, bottom };
}

// For an element, all that may clip it or its text, from itself out to the window.
function newFrames() {
  const framesOf = once((outer) => {
    const { overflowX, overflowY, position } = getComputedStyle(outer);
    const isTheWindow = outer === document.body || position === "fixed";
    const holdsText = outer.matches("button, .sheet, li");
    const further = isTheWindow ? [] : framesOf(outer.parentElement);
    if (overflowX === "visible" && overflowY === "visible" && !isTheWindow && !holdsText) return further;
    const edge = isTheWindow ? WINDOW() : edgesOf(outer);
    return [{ outer, overflowX, overflowY, isTheWindow, holdsText, edge }, ...further];
  });
  return framesOf;
}

// Returns the part of it that is in view, once it has noted what clips it for good.
function inView({ element, box, isText }, frames, mayScroll, note) {
  const view = { ...box };
  const isHeld = isText && !element.closest(".rank, .markers");
  const axes = [["overflowX", "left", "right"], ["overflowY", "top", "bottom"]];
  for (const [overflow, start, end] of axes) {
    let scrolls = false;
    for (const frame of frames) {
      const { outer, edge } = frame;
      if (frame[overflow] === "visible" && !frame.isTheWindow && !(isHeld && frame.holdsText)) continue;
      scrolls ||= mayScroll && frame[overflow] === "auto";
      if (!scrolls && !isWithin(box, start, end, edge)) note(`clipped at ${outer.id || outer.className || outer.nodeName}, ${start} to ${end}`);
      view[start] = Math.max(view[start], edge[start]);
      view[end] = Math.min(view[end], edge[end]);
    }
  }
  return view;
}

function misfits(mayScroll) {
  const found = [];
  const texts = [];
  const framesOf = newFrames();
  for (const thing of thingsShown()) {
    const { element } = thing;
    const note = (what) => found.push(`${nameOf(element)} is ${what}`);
    const box = inView(thing, framesOf(element), mayScroll, note);
    if (box.right - box.left < 3 || box.bottom - box.top < 3 || element.closest(".track")) continue;
    const onTop = document.elementFromPoint((box.left + box.right) / 2, (box.top + box.bottom) / 2);
    const whole = element.closest(".card, .markers, .tv label") ?? element;
    if (!(onTop.contains(element) || whole.contains(onTop))) note(`under ${nameOf(onTop)}`);
    for (const other of thing.isText ? texts : []) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      if (across > SLACK && down > SLACK) note(`printed over ${nameOf(other.element)}`);
    }
    if (thing.isText) texts.push({ element, box });
  }
  return found;
}

window.measure = (parts) => {
  window.show(parts);
  for (const each of document.querySelectorAll("[data-fresh]")) delete each.dataset.fresh;
  if (!document.body.classList.contains("tv")) {
    const found = misfits(true);
    const main = document.querySelector("main");
    const { scrollLeft, scrollTop } = main;
    main.scrollTo(0, 1e6);
    if (main.scrollLeft !== scrollLeft || main.scrollTop !== scrollTop) found.push(...misfits(true));
    return [...new Set(found)];
  }
  const found = [];
  const unseen = new Set(document.querySelectorAll("[data-turns]:not([data-turns=first]) [data-turn]"));
  const realNow = Date.now;
  for (let turn = 0; turn < 30 && (!turn || unseen.size); turn++) {
    const now = realNow() + 600_000 * turn;
    Date.now = () => now;
    if (turn) for (const tick of everySecond) tick();
    for (const item of unseen) if (!item.closest("[hidden]")) unseen.delete(item);
    found.push(...misfits(false));
  }
  Date.now = realNow;
  return [...new Set(found), ...[...unseen].map((item) => `${nameOf(item)} is never shown`)];
};
