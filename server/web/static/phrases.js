// What the page says by itself. The server sends it anew when the reader's language changes.

import { $, all } from "./morph.js";

export const phrase = (name) => $("phrases").firstElementChild.dataset[name];

export function showPhrases() {
  document.documentElement.lang = $("phrases").firstElementChild.lang;
  for (const each of all("[data-says]")) each.textContent = phrase(each.dataset.says);
  for (const each of [document, $("upload").content].flatMap((x) => all("[data-labelled]", x))) {
    each.setAttribute("aria-label", phrase(each.dataset.labelled));
  }
}
