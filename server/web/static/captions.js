// A caption saves itself. It is sent again, on any new link, until the server has taken it.

import { tap } from "./link.js";

const PAUSE_MS = 600;

// By control: the latest text, and whether an earlier one is on its way.
const unsaved = new Map();

function send(control) {
  const caption = unsaved.get(control);
  if (!caption || caption.sent !== undefined) return;
  caption.sent = caption.text;
  tap(control, caption.text);
}

function note({ target, type, isComposing }) {
  if (!target.form?.hasAttribute("data-saves-itself")) return;
  const control = target.form.dataset.do;
  const caption = unsaved.get(control) ?? {};
  clearTimeout(caption.pause);
  // An input method's half-typed letters are not yet the text.
  if (isComposing) return;
  caption.text = target.value;
  unsaved.set(control, caption);
  if (type === "change") send(control);
  else caption.pause = setTimeout(send, PAUSE_MS, control);
}

export function sendWhatIsUnsaved({ answers, edition }) {
  for (const [control, caption] of unsaved) {
    const isAnswered = answers?.includes(control);
    if (isAnswered && caption.sent === caption.text) {
      unsaved.delete(control);
    } else if (isAnswered || edition) {
      caption.sent = undefined;
      send(control);
    }
  }
}

for (const name of ["input", "change", "compositionend"]) document.addEventListener(name, note);

window.addEventListener("beforeunload", (event) => {
  if (unsaved.size) askBeforeLeaving(event);
});

export function askBeforeLeaving(event) {
  event.preventDefault();
  // Chrome before 119 asks only if this is set.
  event.returnValue = true;
}
