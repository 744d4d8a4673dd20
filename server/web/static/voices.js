// What each cue sounds like in each game. A note is [start, hertz, seconds]. With 0 hertz, it is a knock.

const rising = (hertz, apart, seconds) => hertz.map((each, n) => [n * apart, each, seconds]);

// Bright and wooden, like a toy xylophone, in C major.
const LIFE_STYLE = {
  wave: "sine",
  attack: 0.004,
  knock: 2400,
  turn: rising([659, 880], 0.11, 0.3),
  lock: [[0, 1047, 0.09]],
  die: rising([0, 0], 0.05, 0.04),
  match: rising([784, 1319], 0.07, 0.35),
  win: [...rising([523, 659, 784, 1047], 0.11, 0.3), [0.55, 784, 0.9], [0.55, 1319, 0.9]],
};

// Low and slow, like a guitar by a fire, in A minor until the win.
const LIFE_CHOICE = {
  wave: "triangle",
  attack: 0.03,
  knock: 900,
  turn: rising([220, 330], 0.18, 0.55),
  lock: [[0, 147, 0.25]],
  die: [0, 0.07, 0.16, 0.28, 0.43].map((start) => [start, 0, 0.05]),
  match: rising([330, 392, 440], 0.1, 0.5),
  win: [...rising([220, 262, 330, 440], 0.22, 0.8), [1, 277, 1.6], [1, 440, 1.6], [1, 659, 1.6]],
};

export const voiceOf = (classList) =>
  classList.contains("life-choice") ? LIFE_CHOICE : LIFE_STYLE;
