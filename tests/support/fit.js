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

const SLACK = 1.5;
const CONTROLS = "button, input, select, summary, a";
// Reactions float by, a map's figures may share a tile, and a marker lies on its picture.
const NOT_MEASURED = ".unseen, .felt, svg, option, [inert], details:not([open]) > :not(summary)";

const nameOf = (element) => `${element.parentNode.className}>${element.nodeName}.${element.className} “${element.textContent.trim().replace(/\s+/g, " ").slice(0, 25)}”`;
const isWithin = (box, start, end, outer) => box[start] >= outer[start] - SLACK && box[end] <= outer[end] + SLACK;
const WINDOW = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

function thingsShown() {
  const things = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (!node.data.trim()) continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    const size = Number.parseFloat(getComputedStyle(node.parentElement).fontSize);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const middle = (top + bottom) / 2; // A line's box is taller than its letters.
      const box = { left, right, top: middle - 0.4 * size, bottom: middle + 0.4 * size };
      things.push({ element: node.parentElement, box, isText: true });
    }
  }
  for (const element of document.querySelectorAll(CONTROLS)) {
    things.push({ element, box: element.getBoundingClientRect() });
  }
  return things.filter((x) => x.box.right - x.box.left > 1 && !x.element.closest(NOT_MEASURED));
}

// Returns the part of it that is in view, once it has noted what clips it for good.
function inView({ element, box, isText }, mayScroll, note) {
  const view = { left: box.left, right: box.right, top: box.top, bottom: box.bottom };
  const axes = [["overflowX", "left", "right"], ["overflowY", "top", "bottom"]];
  for (const [overflow, start, end] of axes) {
    let scrolls = false;
    for (let outer = element; outer; outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      const isTheWindow = outer === document.body || style.position === "fixed";
      const holdsItsText = isText && outer.matches("button, .sheet, li") && !element.closest(".rank, .markers");
      if (style[overflow] === "visible" && !isTheWindow && !holdsItsText) continue;
      const edge = isTheWindow ? WINDOW() : outer.getBoundingClientRect();
      scrolls ||= mayScroll && style[overflow] === "auto";
      if (!scrolls && !isWithin(box, start, end, edge)) note(`clipped at ${outer.id || outer.className || outer.nodeName}, ${start} to ${end}`);
      view[start] = Math.max(view[start], edge[start]);
      view[end] = Math.min(view[end], edge[end]);
      if (isTheWindow) break;
    }
  }
  return view;
}

function misfits(mayScroll) {
  const found = [];
  const texts = [];
  for (const thing of thingsShown()) {
    const { element } = thing;
    const note = (what) => found.push(`${nameOf(element)} is ${what}`);
    const box = inView(thing, mayScroll, note);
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
    document.querySelector("main").scrollTo(0, 1e6);
    return [...new Set([...found, ...misfits(true)])];
  }
  const found = [];
  const unseen = new Set(document.querySelectorAll("[data-turns='']  [data-turn]"));
  const realNow = Date.now;
  for (let turn = 0; turn < 30 && (!turn || unseen.size); turn++) {
    const now = realNow() + 7000 * turn;
    Date.now = () => now;
    window.dispatchEvent(new Event("resize"));
    for (const item of unseen) if (!item.closest("[hidden]")) unseen.delete(item);
    found.push(...misfits(false));
  }
  Date.now = realNow;
  return [...new Set(found), ...[...unseen].map((item) => `${nameOf(item)} is never shown`)];
};
