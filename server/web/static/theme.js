// Tells the stylesheet which theme to wear: the player's own, or else the browser's.

const contrast = matchMedia("(prefers-contrast: more)");
const light = matchMedia("(prefers-color-scheme: light)");
let chosen = "auto";

export function wear(theme) {
  chosen = theme;
  const automatic = contrast.matches ? "high-contrast" : light.matches ? "light" : "dark";
  document.documentElement.dataset.theme = theme === "auto" ? automatic : theme;
}

for (const query of [contrast, light]) query.addEventListener("change", () => wear(chosen));
wear(chosen);
