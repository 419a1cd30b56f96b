import { createStore } from "@/lib/store";

export const toastText = createStore<string | null>(null);
let timer: ReturnType<typeof setTimeout> | undefined;

export function toast(text: string): void {
  toastText.set(text);
  clearTimeout(timer);
  timer = setTimeout(() => toastText.set(null), 3500);
}
