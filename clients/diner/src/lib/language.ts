import { platform } from "@/platform";
import { savedStore } from "./store";

export type Language = "en" | "zh-CN";
export type Words = readonly [english: string, chinese: string];

export const language = savedStore<Language>("language", /^zh/i.test(platform.language()) ? "zh-CN" : "en");

/** Both languages stand side by side, so that neither can be left out. */
export function t(...[english, chinese]: Words): string {
  return language.get() === "en" ? english : chinese;
}

export const listed = (names: readonly string[]): string => names.join(t(", ", "、"));
