// Changing what is there, rather than replacing it, keeps the focus, typing and open menus.

const THE_PAGES_OWN = ["open", "style", "data-fresh"];

export const $ = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const keyOf = (node) => `${node.nodeName} ${node.id ?? ""} ${node.dataset?.key ?? ""}`;

export function morphChildren(parent, wanted) {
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
  for (const element of [node, ...all("[data-style]", node)]) restyle(element);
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
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !THE_PAGES_OWN.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  restyle(old);
  if (!old.hasAttribute("data-filled-by-script")) morphChildren(old, fresh);
  if (old.nodeName === "SELECT") showWhatHolds(old);
}

export function showWhatHolds(select) {
  select.value = select.querySelector("[selected]").value;
}
