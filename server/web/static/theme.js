// Tells the stylesheet which theme to wear: the player's own, or else the browser's.

const TOOLBARS = { dark: "#181a20", light: "#e9ebf5", "high-contrast": "#000000" };
const contrast = matchMedia("(prefers-contrast: more)");
const light = matchMedia("(prefers-color-scheme: light)");
let chosen = "auto";

export function wear(theme) {
  chosen = theme;
  const automatic = contrast.matches ? "high-contrast" : light.matches ? "light" : "dark";
  const worn = theme === "auto" ? automatic : theme;
  document.documentElement.dataset.theme = worn;
  document.querySelector("meta[name='theme-color']").content = TOOLBARS[worn];
}

for (const query of [contrast, light]) query.addEventListener("change", () => wear(chosen));
wear(chosen);
