// Keeps the page of pictures up to date. It has no socket, and so takes nobody's place.

import { stayAwake } from "./awake.js";
import { $, morphChildren } from "./morph.js";

const ASK_MS = 2000;

async function follow() {
  const response = document.hidden ? undefined : await fetch(location.href).catch(() => undefined);
  const text = await response?.text();
  if (response?.ok) {
    const page = new DOMParser().parseFromString(text, "text/html");
    morphChildren($("close-ups"), page.getElementById("close-ups"));
  } else if (response?.status === 404) {
    $("close-ups").textContent = text;
  }
  setTimeout(follow, ASK_MS);
}

stayAwake(true);
setTimeout(follow, ASK_MS);
