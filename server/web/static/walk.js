// Moves a figure along its tiles, and keeps the one whose turn it is in view.

const STEP_MS = 160;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const walked = new WeakMap();
const followed = new WeakMap();

export function walk(figure) {
  const points = figure.dataset.walk.split(",").map((point) => point.split(" "));
  const path = points.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
  const last = path.length - 1;
  const moves = walked.has(figure) && walked.get(figure) !== figure.dataset.walk && last > 0;
  walked.set(figure, figure.dataset.walk);
  figure.style.transform = path[last].transform;
  if (moves && !stillness.matches) figure.animate(path, STEP_MS * last);
  if (figure.classList.contains("due")) follow(figure.closest(".strip"), points[last][0]);
}

function follow(strip, x) {
  if (!strip || followed.get(strip) === x) return;
  const share = x / strip.querySelector("svg").viewBox.baseVal.width;
  const behavior = followed.has(strip) && !stillness.matches ? "smooth" : "auto";
  strip.scrollTo({ left: share * strip.scrollWidth - strip.clientWidth * 0.4, behavior });
  followed.set(strip, x);
}
