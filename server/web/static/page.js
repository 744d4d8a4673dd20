// Connects, swaps in the parts that the server sends, and sends taps back. It knows no game.

const PING_MS = 10_000;
const ANSWER_MS = 4000;
const STEP_MS = 160;
const SETTLE_MS = 250;
const DOUBLE_TAP_MS = 500;
const FINGER_PX = 24;
// The server drops this page's dead socket when its new one comes.
const PAGE = Math.random().toString(36).slice(2);

const $ = (id) => document.getElementById(id);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

let socket;
let seen = 0;
let failures = 0;
let retry;
let deadline;
let keep = recall();
let pressed = false;
let lastTap;
let uploads = Promise.resolve();
const waiting = [];
const changedAt = new WeakMap();

// The link

function connect() {
  clearTimeout(retry);
  socket?.close();
  const mine = new WebSocket(`${location.origin.replace("http", "ws")}/socket?page=${PAGE}`);
  socket = mine;
  expectAnAnswer();
  mine.onopen = () => send({ type: "hello", path: location.pathname, keep });
  mine.onmessage = (event) => mine === socket && receive(JSON.parse(event.data));
  mine.onclose = () => mine === socket && lose();
}

function lose() {
  clearTimeout(deadline);
  clearTimeout(retry);
  socket?.close();
  socket = deadline = undefined;
  document.documentElement.classList.add("offline");
  retry = setTimeout(connect, Math.min(4000, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
  if (failures % 3 === 0) checkThePass();
}

// A socket is never told why it was refused. The password may have changed.
async function checkThePass() {
  const response = await fetch("/socket").catch(() => undefined);
  if (response?.status === 403 && navigator.cookieEnabled) location.reload();
}

// After a phone has been locked, its socket can look open and be dead.
function expectAnAnswer() {
  deadline ??= setTimeout(lose, ANSWER_MS);
}

function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify(message));
  expectAnAnswer();
}

function wake() {
  if (document.hidden) return;
  if (socket) send({ type: "ping" });
  else connect();
}

function receive(update) {
  clearTimeout(deadline);
  deadline = undefined;
  $("offline").querySelector("b").textContent = update.refusal ?? "";
  if (update.refusal) return;
  if (update.edition && update.edition !== document.documentElement.dataset.edition) {
    location.reload();
  }
  failures = 0;
  document.documentElement.classList.remove("offline");
  waiting.push(update);
  if (!pressed) applyUpdates();
}

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem("keep"));
  } catch {
    return null;
  }
}

// Updates

function applyUpdates() {
  pressed = false;
  for (const update of waiting.splice(0)) {
    if (update.done) tidyUp(update.done);
    if (update.adopt) adopt(update.adopt);
    const parts = update.parts ?? {};
    for (const [name, html] of Object.entries(parts)) {
      const template = document.createElement("template");
      template.innerHTML = html;
      morphChildren($(name), template.content);
    }
    seen = update.number ?? seen;
    if (parts.meta) takeInMeta($("meta").firstElementChild.dataset);
    if (parts.panel && !$("panel").open) $("panel").showModal();
    if (parts.panel === "") $("panel").close();
  }
  for (const element of document.querySelectorAll("[data-walk]")) walk(element);
}

async function adopt(code) {
  await fetch("/rejoin", { method: "POST", body: new URLSearchParams({ code }) });
  location.reload();
}

function tidyUp(control) {
  const element = document.querySelector(`[data-do="${control}"]`);
  element?.reset?.();
  element?.closest("details[data-once]")?.removeAttribute("open");
}

function takeInMeta(meta) {
  const wasMyMove = document.body.classList.contains("my-move");
  if (meta.path !== location.pathname) {
    history.replaceState(null, "", meta.path);
    document.querySelector("main").scrollTo(0, 0);
  }
  document.title = meta.title;
  document.body.className = meta.classes;
  if (!wasMyMove && meta.classes.includes("my-move")) {
    document.querySelector("main").scrollTo(0, 0);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  }
  keep = meta.keep ? JSON.parse(meta.keep) : null;
  try {
    sessionStorage.setItem("keep", JSON.stringify(keep));
  } catch {
    // Without storage, only a reload loses a half-made move.
  }
}

// Changing what is there, rather than replacing it, keeps the focus, typing and open menus.

const keyOf = (node) => `${node.nodeName} ${node.id ?? ""} ${node.dataset?.key ?? ""}`;

function morphChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const pairs = [...wanted.childNodes].map((fresh) => {
    const at = spare.findIndex((old) => keyOf(old) === keyOf(fresh));
    return [at < 0 ? undefined : spare.splice(at, 1)[0], fresh];
  });
  for (const old of spare) old.remove();
  let next = parent.firstChild;
  for (const [old, fresh] of pairs) {
    if (old) morph(old, fresh);
    else introduce(fresh);
    if (old === next) next = next.nextSibling;
    else parent.insertBefore(old ?? fresh, next);
  }
}

function introduce(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return;
  for (const element of [node, ...node.querySelectorAll("[data-style]")]) restyle(element);
}

// The content security policy forbids style attributes.
function restyle(element) {
  for (const declaration of element.dataset.style?.split(";") ?? []) {
    element.style.setProperty(...declaration.split(":"));
  }
}

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const rerouted = old.dataset.do && fresh.dataset.do && old.dataset.do !== fresh.dataset.do;
  if (rerouted && old.textContent !== fresh.textContent) changedAt.set(old, performance.now());
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open" && name !== "style") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  restyle(old);
  const chosen = fresh.querySelector(":scope > [selected]")?.value;
  morphChildren(old, fresh);
  if (chosen) old.value = chosen;
}

function walk(element) {
  const path = element.dataset.walk.split(",").map((point) => {
    const [x, y] = point.split(" ");
    return { left: `${x}%`, top: `${y}%` };
  });
  const { left, top } = path.at(-1);
  const moved = element.style.left && element.dataset.walk !== element.walked && path.length > 1;
  Object.assign(element.style, { left, top });
  if (moved && !stillness.matches) element.animate(path, STEP_MS * (path.length - 1));
  const following = `${left} ${top}`;
  const map = element.closest(".strip");
  if (map && element.classList.contains("due") && map.following !== following) {
    const middle = (Number.parseFloat(left) / 100) * map.scrollWidth - map.clientWidth * 0.4;
    map.scrollTo({
      left: middle,
      behavior: map.following && !stillness.matches ? "smooth" : "instant",
    });
    map.following = following;
  }
  element.walked = element.dataset.walk;
}

// Input

function tap(control, text = "") {
  send({ type: "tap", control, seen, text });
}

// They go one at a time, and the server says on the page how each one went.
function upload(input) {
  const files = [...input.files];
  const caption = input.closest(".picker").querySelector("#caption");
  const query = new URLSearchParams({ caption: caption.value });
  input.value = caption.value = "";
  for (const file of files) {
    const post = () => fetch(`/photo?${query}`, { method: "POST", body: file });
    uploads = uploads.then(post).catch(() => undefined);
  }
}

// The second half of a double tap was not meant for whatever has slid under the finger since.
function hitsANewcomer(event, button) {
  const earlier = lastTap;
  lastTap = { button, x: event.clientX, y: event.clientY, at: event.timeStamp };
  if (!earlier || !event.detail || earlier.button === button) return false;
  const apart = Math.hypot(lastTap.x - earlier.x, lastTap.y - earlier.y);
  return lastTap.at - earlier.at < DOUBLE_TAP_MS && apart < FINGER_PX;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const button = target.closest("button");
  if (hitsANewcomer(event, button)) return;
  if (target === $("panel")) $("panel").querySelector("header button").click();
  if (button?.dataset.zoom) {
    $("zoom").querySelector("img").src = button.dataset.zoom;
    $("zoom").querySelector("span").textContent = button.dataset.caption;
    $("zoom").showModal();
  } else if (button?.dataset.do) {
    // A button that changed its meaning a moment ago was not what the finger was going for.
    if (performance.now() - (changedAt.get(button) ?? -SETTLE_MS) >= SETTLE_MS)
      tap(button.dataset.do, $(button.dataset.field)?.value);
  }
});

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.do) return;
  event.preventDefault();
  tap(event.target.dataset.do, event.target.elements.text.value);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("select")) tap(target.value);
  if (target.files) upload(target);
});

$("panel").addEventListener("cancel", () => $("panel").querySelector("header button").click());

// Nothing moves under a finger: updates wait until it lifts, or for a second.
document.addEventListener("pointerdown", () => {
  pressed = true;
  setTimeout(applyUpdates, 1000);
});
for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, () => setTimeout(applyUpdates, 60));
}

document.addEventListener("visibilitychange", wake);
window.addEventListener("pageshow", wake);
window.addEventListener("online", wake);
setInterval(() => send({ type: "ping" }), PING_MS);
connect();
