// Each chosen file ends as a thumbnail, which the server draws, or as a reason that stays here.

import { askBeforeLeaving } from "./captions.js";
import { linkIsUp } from "./link.js";
import { $ } from "./morph.js";
import { phrase } from "./phrases.js";

const LONGER_SIDE = 1280;
const TRIES = 6;
const STALL_MS = 20_000;
const MS_A_LINE = 5000;

const report = $("uploads");
const [summary, rows, dismiss] = report.children;
let queue = Promise.resolve();
let tally = { chosen: 0, added: 0, failed: 0 };
let table;
let leaving;

// The report follows the picker. Where there is none, it stays on the page until it has been read.
export function showUploads() {
  const home = document.querySelector("[data-filled-by-script]") ?? $("uploads-home");
  if (report.parentNode === home) return;
  home.append(report);
  leaveOnceRead();
}

function leaveOnceRead() {
  clearTimeout(leaving);
  if (dismiss.hidden || report.parentNode !== $("uploads-home")) return;
  leaving = setTimeout(clear, MS_A_LINE * (1 + tally.failed));
}

function clear() {
  tally = { chosen: 0, added: 0, failed: 0 };
  rows.textContent = "";
  report.hidden = true;
}

function count(what) {
  tally[what] += 1;
  report.hidden = false;
  dismiss.hidden = tally.added + tally.failed < tally.chosen;
  summary.textContent = phrase("summary").replace(/{(added|chosen)}/g, (_, gap) => tally[gap]);
  leaveOnceRead();
}

function choose(file) {
  const row = rows.appendChild($("upload").content.firstElementChild.cloneNode(true));
  const [name, state, bar] = row.children;
  const forTable = table;
  name.textContent = file.name;
  state.textContent = phrase("waiting");
  count("chosen");
  queue = queue.then(async () => {
    const reason = await deliver(await shrunk(file), forTable, state, bar);
    if (reason) {
      state.textContent = reason;
      state.className = "bad";
      bar.remove();
    } else {
      row.remove();
    }
    count(reason ? "failed" : "added");
  });
}

// Returns why it was not added, if it was not.
async function deliver(photo, forTable, state, bar) {
  for (let attempt = 1; ; attempt++) {
    state.textContent = phrase("waiting");
    await linkIsUp();
    state.textContent = phrase("sending");
    const query = new URLSearchParams({ table: forTable, attempt });
    const answer = await post(`/photo?${query}`, photo, bar);
    if (answer.status === 200) return undefined;
    const isOurs = answer.status === 400 || answer.status === 403;
    const isFinal = isOurs ? !answer.getResponseHeader("Retry-After") : answer.status === 413;
    if (isFinal || attempt === TRIES) return isOurs ? answer.responseText : phrase("failed");
    await new Promise((resolve) => setTimeout(resolve, 500 * attempt));
  }
}

function post(url, body, bar) {
  const request = new XMLHttpRequest();
  let stall;
  const expectProgress = () => {
    clearTimeout(stall);
    stall = setTimeout(() => request.abort(), STALL_MS);
  };
  request.upload.onprogress = ({ loaded, total }) => {
    bar.value = loaded / (total || 1);
    expectProgress();
  };
  expectProgress();
  request.open("POST", url);
  request.send(body);
  return new Promise((resolve) => {
    request.onloadend = () => {
      clearTimeout(stall);
      resolve(request);
    };
  });
}

// Whatever this browser cannot read goes as it is.
async function shrunk(file) {
  const image = new Image();
  const canvas = document.createElement("canvas");
  try {
    await new Promise((resolve, reject) => {
      Object.assign(image, { onload: resolve, onerror: reject, src: URL.createObjectURL(file) });
    });
    const scale = Math.min(1, LONGER_SIDE / Math.max(image.width, image.height));
    canvas.width = Math.max(1, Math.round(image.width * scale));
    canvas.height = Math.max(1, Math.round(image.height * scale));
    const context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    // A browser that runs out of memory, or finds the file cut short, draws less and says nothing.
    const [, , , opacity] = context.getImageData(canvas.width - 1, canvas.height - 1, 1, 1).data;
    if (opacity < 255) return file;
    context.globalCompositeOperation = "destination-over";
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
    return (await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92))) ?? file;
  } catch {
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

// The input is in no region, so it outlasts whatever happens while the phone's picker is open.
document.addEventListener("click", ({ target }) => {
  if (!target.dataset.pickFor) return;
  table = target.dataset.pickFor;
  $("photos").click();
});

$("photos").addEventListener("change", ({ target }) => {
  [...target.files].forEach(choose);
  target.value = "";
});

window.addEventListener("beforeunload", (event) => {
  if (tally.added + tally.failed < tally.chosen) askBeforeLeaving(event);
});

dismiss.addEventListener("click", clear);
