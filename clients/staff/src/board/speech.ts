import { language, listOf, texts } from "../shared/i18n";
import { createStore } from "../shared/store";
import { addressed } from "../wall/address";
import { merged } from "../wall/merged";

const t = texts({
  call: [(codes: string) => `Ready to collect: ${codes}.`, (codes: string) => `请 ${codes} 号取餐。`],
  others: [" More are on the board.", "更多号码请看屏幕。"],
  on: ["Calls are on.", "语音叫号已开启。"],
});

const AT_ONCE = 4;

/** "1" for on. */
export const speaking = addressed("board", "speak");

export const canSpeak = "speechSynthesis" in window;

/** "blocked" until someone has touched the page; "voiceless" if the device cannot speak the language. */
export const speechProblem = createStore<"blocked" | "voiceless" | undefined>(
  navigator.userActivation?.hasBeenActive ? undefined : "blocked",
);
addEventListener("click", () => speechProblem.get() === "blocked" && speechProblem.set(undefined));

function say(text: string): void {
  if (!canSpeak || speaking.get() !== "1") return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = language;
  // Other voices need the internet.
  const local = speechSynthesis.getVoices().filter(({ localService }) => localService);
  utterance.voice = local.find(({ lang }) => lang.replace("_", "-").startsWith(language)) ?? null;
  utterance.onstart = () => speechProblem.set(undefined);
  utterance.onerror = ({ error }) => {
    if (error === "canceled" || error === "interrupted") return;
    speechProblem.set(error === "not-allowed" ? "blocked" : "voiceless");
  };
  // A call that has had to wait is stale, and an engine that has hung would hold back every later one.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

export function toggleSpeech(): void {
  speaking.set(speaking.get() === "1" ? "0" : "1");
  speechSynthesis.cancel();
  say(t.on);
}

/** Spaces make a voice read a code digit by digit. */
export const call = merged<string>(6000, (codes) => {
  const spelled = codes.slice(0, AT_ONCE).map((code) => [...code].join(" "));
  say(t.call(listOf(spelled)) + (codes.length > AT_ONCE ? t.others : ""));
});
