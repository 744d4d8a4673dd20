// The socket. It comes back by itself, and tells the server where the page was.

import { $ } from "./morph.js";

const PING_MS = 10_000;
const ANSWER_MS = 4000;
// The server drops this page's dead socket when its new one comes.
// Too long for any field, which then says so, and short enough for one message.
const LONGEST_TEXT = 1000;
const PAGE = Math.random().toString(36).slice(2);

const { classList } = document.documentElement;
const awaitingTheLink = [];
let listener;
let socket;
let isUp = false;
let isCaughtUp = false;
let seen = 0;
let loaded = true;
let failures = 0;
let retry;
let deadline;
let path = location.pathname;
let keep = recall();

export function connect(onUpdate) {
  listener = onUpdate;
  open();
}

export function tap(control, text = "") {
  if (isUp) send({ type: "tap", control, seen, text: [...text].slice(0, LONGEST_TEXT).join("") });
}

// For closing what is open. A move that was made long ago might no longer be meant.
export function tapOnceUp(control) {
  linkIsUp().then(() => tap(control));
}

// The page may hold updates back, and a new socket takes no tap that was made on an old one's.
export function sawUpdate(number) {
  seen = number;
  isCaughtUp = isUp;
  if (isCaughtUp) for (const resolve of awaitingTheLink.splice(0)) resolve();
}

export function linkIsUp() {
  return new Promise((resolve) => (isCaughtUp ? resolve() : awaitingTheLink.push(resolve)));
}

export function keepPlace(newPath, saved) {
  path = newPath;
  keep = saved ? JSON.parse(saved) : null;
  try {
    sessionStorage.setItem("keep", JSON.stringify(keep));
  } catch {
    // Without storage, only a reload loses the place.
  }
}

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem("keep"));
  } catch {
    return null;
  }
}

function open() {
  clearTimeout(retry);
  const mine = new WebSocket(`${location.origin.replace("http", "ws")}/socket?page=${PAGE}`);
  socket = mine;
  expectAnAnswer();
  mine.onopen = () => send({ type: "hello", path, keep, loaded });
  mine.onmessage = (event) => mine === socket && receive(JSON.parse(event.data));
  mine.onclose = () => mine === socket && lose();
}

function lose() {
  clearTimeout(deadline);
  clearTimeout(retry);
  socket?.close();
  socket = deadline = undefined;
  isUp = isCaughtUp = false;
  classList.add("offline");
  retry = setTimeout(open, Math.min(4000, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
  if (failures % 3 === 0) findOutWhy();
}

// A socket is never told why it was refused, so ask without one.
async function findOutWhy() {
  const response = await fetch("/socket").catch(() => undefined);
  const passwordChanged = response?.status === 403;
  if (passwordChanged && navigator.cookieEnabled) location.reload();
  const onlySocketsFail = response?.status === 400 && !isUp && !$("refusal").textContent;
  classList.toggle("no-sockets", onlySocketsFail);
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

function receive(update) {
  clearTimeout(deadline);
  deadline = undefined;
  $("refusal").textContent = update.refusal ?? "";
  if (update.refusal) return;
  failures = 0;
  loaded = false;
  isUp = true;
  classList.remove("offline", "no-sockets");
  listener(update);
}

function wake() {
  if (document.hidden || !listener) return;
  if (socket) send({ type: "ping" });
  else open();
}

document.addEventListener("visibilitychange", wake);
window.addEventListener("pageshow", wake);
window.addEventListener("online", wake);
setInterval(() => send({ type: "ping" }), PING_MS);
