// Sends a leader's files, one after another, and shows what the server says of each.

import { $ } from "./morph.js";

const phrase = (name) => $("phrases").firstElementChild.dataset[name];

document.addEventListener("change", async ({ target }) => {
  const group = target.dataset.filesFor;
  if (!group) return;
  const reports = target.closest(".picker").querySelector(".reports");
  const files = [...target.files];
  target.value = "";
  const lines = files.map((file) => {
    const line = document.createElement("p");
    line.textContent = `${file.name}: ${phrase("waiting")}`;
    return line;
  });
  reports.textContent = "";
  reports.append(...lines);
  for (const [number, file] of files.entries()) await send(file, group, lines[number]);
});

async function send(file, group, line) {
  line.textContent = `${file.name}: ${phrase("sending")}`;
  try {
    const query = new URLSearchParams({ group, name: file.name });
    const answer = await fetch(`/content?${query}`, { method: "POST", body: file });
    line.textContent = await answer.text();
    line.className = answer.ok ? "good" : "bad";
  } catch {
    line.textContent = `${file.name}: ${phrase("failed")}`;
    line.className = "bad";
  }
}
