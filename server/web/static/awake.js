// Keeps the screen on at a table. Wake Lock needs HTTPS or localhost. Elsewhere a blank live
// video is played. An iPhone ignores that: it wants one with sound, which would stop its music.

let wanted = false;
let lock;
let video;

export function stayAwake(atATable) {
  if (wanted === atATable) return;
  wanted = atATable;
  if (wanted) {
    hold();
  } else {
    lock?.then((held) => held?.release());
    video?.pause();
  }
}

function hold() {
  if (!wanted || document.hidden) return;
  if (navigator.wakeLock) lock ??= requestTheLock();
  else playAVideo();
}

async function requestTheLock() {
  const held = await navigator.wakeLock.request("screen").catch(playAVideo);
  const forget = () => {
    lock = undefined;
    document.documentElement.classList.remove("awake");
  };
  if (!held) return forget();
  held.onrelease = forget;
  document.documentElement.classList.add("awake");
  return held;
}

function playAVideo() {
  video ??= blankVideo();
  // Some browsers start it only inside a tap, and each tap tries again.
  if (video?.paused) video.play().catch(() => undefined);
}

function blankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  if (!canvas.captureStream) return undefined;
  const paint = () => canvas.getContext("2d").fillRect(0, 0, 16, 16);
  paint();
  setInterval(paint, 1000);
  const blank = document.createElement("video");
  Object.assign(blank, { id: "awake", muted: true, playsInline: true, tabIndex: -1 });
  blank.setAttribute("aria-hidden", "true");
  blank.srcObject = canvas.captureStream();
  return document.body.appendChild(blank);
}

// A lock is dropped whenever the page is hidden.
for (const name of ["visibilitychange", "click", "keydown"]) document.addEventListener(name, hold);
