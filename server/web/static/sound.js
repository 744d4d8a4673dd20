// Plays each cue that has just appeared. A browser allows that only after a press.

import { game } from "./game.js";
import { all } from "./morph.js";

const LOUDNESS = 0.22;

const { classList } = document.documentElement;
const heard = new WeakSet();
let audio;
let speaker;
let isMuted = false;

// What is already there when a page opens or comes back is no news.
export function playNewCues(isAFirstUpdate) {
  for (const cue of all("[data-cue]").filter((each) => !heard.has(each))) {
    heard.add(cue);
    if (speaker && !isAFirstUpdate) play(cue.dataset.cue, Number(cue.dataset.after));
  }
}

function play(name, after) {
  const { voice } = game();
  const notes = voice[name].flatMap(([start, apart, seconds, ...run]) =>
    run.map((hertz, n) => [start + n * apart, hertz, seconds]),
  );
  audio.resume();
  for (const [start, hertz, seconds] of notes) {
    const at = audio.currentTime + after + start;
    const [source, output] = hertz ? tone(voice, hertz) : knock(voice);
    const envelope = audio.createGain();
    envelope.gain.setValueAtTime(0, at);
    envelope.gain.linearRampToValueAtTime(LOUDNESS, at + (hertz ? voice.attack : 0.002));
    envelope.gain.exponentialRampToValueAtTime(0.001, at + seconds);
    output.connect(envelope).connect(speaker);
    source.start(at);
    source.stop(at + seconds);
  }
}

function tone(voice, hertz) {
  const source = audio.createOscillator();
  source.type = voice.wave;
  source.frequency.value = hertz;
  return [source, source];
}

function knock(voice) {
  const source = audio.createBufferSource();
  source.buffer = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
  const samples = source.buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  const filter = audio.createBiquadFilter();
  filter.frequency.value = voice.knock;
  return [source, source.connect(filter)];
}

// Muting unplugs the speaker, so that cues which are waiting for their moment go with it.
function switchSound(on) {
  if (!window.AudioContext) return;
  speaker?.disconnect();
  speaker = undefined;
  isMuted = !on;
  classList.toggle("sounding", on);
  // An iPhone's silent switch mutes every kind of session but this one.
  if (navigator.audioSession) navigator.audioSession.type = on ? "playback" : "auto";
  if (!on) return;
  audio ??= new AudioContext();
  speaker = audio.createGain();
  speaker.connect(audio.destination);
  play("turn", 0);
}

function onAPress(event) {
  const isTheTv = document.body.classList.contains("tv");
  const isTheSwitch = event.type === "click" && event.target.closest("[data-sound]");
  const isOk = isTheTv && ["Enter", "m"].includes(event.key) && !event.target.closest("button");
  if (isTheSwitch || isOk) switchSound(!speaker);
  else if (isTheTv && !speaker && !isMuted && !event.target.closest("button")) switchSound(true);
}

for (const name of ["click", "keydown"]) document.addEventListener(name, onAPress);
