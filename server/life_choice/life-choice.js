// What Life Choice adds to a page.

// Low and slow, like a guitar by a fire, in A minor until the win.
export const voice = {
  wave: "triangle",
  attack: 0.03,
  knock: 900,
  turn: [[0, 0.18, 0.55, 220, 330]],
  lock: [[0, 0, 0.25, 147]],
  die: [0, 0.07, 0.16, 0.28, 0.43].map((start) => [start, 0, 0.05, 0]),
  match: [[0, 0.1, 0.5, 330, 392, 440]],
  win: [
    [0, 0.22, 0.8, 220, 262, 330, 440],
    [1, 0, 1.6, 277, 440, 659],
  ],
};

export const shownWhole = [".traveller"];

export const afterUpdate = () => document.querySelectorAll("[data-walk]").forEach(walk);

const STEP_MS = 160;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const walked = new WeakMap();
const followed = new WeakMap();

// Moves a figure along its tiles, and keeps the one whose turn it is in view.
function walk(figure) {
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
