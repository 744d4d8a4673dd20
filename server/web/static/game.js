// What the game on this page adds. Its script, if it has one, exports any of these.

import scripts from "./games.js"; // The server writes it: each game's script, by the game's key.

const USUAL = {
  // What each cue sounds like: here, a toy xylophone in C major. A cue is runs of notes, each as
  // [start, seconds apart, seconds long, ...hertz]. With 0 hertz, a note is a knock.
  voice: {
    wave: "sine",
    attack: 0.004,
    knock: 2400,
    turn: [[0, 0.11, 0.3, 659, 880]],
    lock: [[0, 0, 0.09, 1047]],
    die: [[0, 0.05, 0.04, 0, 0]],
    match: [[0, 0.07, 0.35, 784, 1319]],
    win: [
      [0, 0.11, 0.3, 523, 659, 784, 1047],
      [0.55, 0, 0.9, 784, 1319],
    ],
  },
  // Selectors of the boxes that a TV must show whole.
  shownWhole: [],
  afterUpdate() {},
};

export function game() {
  const key = Object.keys(scripts).find((each) => document.body.classList.contains(each));
  return { ...USUAL, ...scripts[key] };
}
