import { createStore } from "../shared/store";
import { merged } from "../wall/merged";
import { muted } from "./preferences";

/** Pitches are in hertz, and high enough to carry over an extractor fan. */
const TUNES = {
  order: { wave: "triangle", beat: 0.2, pitches: [784, 1047, 1319] },
  reminder: { wave: "square", beat: 0.13, pitches: [1568, 1568, 1568, 1568] },
  cancelled: { wave: "sawtooth", beat: 0.3, pitches: [587, 392] },
} satisfies Record<string, { wave: OscillatorType; beat: number; pitches: number[] }>;

export type Sound = keyof typeof TUNES;

const audio = new AudioContext();

/** A browser makes no sound until someone has touched the page. */
export const soundBlocked = createStore(audio.state !== "running");
audio.addEventListener("statechange", () => soundBlocked.set(audio.state !== "running"));
for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => void audio.resume().catch(() => undefined));

export function play(sounds: Sound[]): void {
  // Notes given to a blocked context would all sound at the first touch.
  if (audio.state !== "running") return;
  let at = audio.currentTime;
  for (const sound of new Set(sounds)) {
    const { wave, beat, pitches } = TUNES[sound];
    for (const frequency of pitches) {
      const note = new OscillatorNode(audio, { type: wave, frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(wave === "triangle" ? 0.9 : 0.4, at).exponentialRampToValueAtTime(0.02, at + beat);
      note.connect(volume).connect(audio.destination);
      note.onended = () => volume.disconnect();
      note.start(at);
      at += beat;
      note.stop(at);
    }
    at += 0.3;
  }
}

export const ring = merged<Sound>(4000, (sounds) => muted.get() || play(sounds));
