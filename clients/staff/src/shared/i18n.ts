import { storedStore } from "./store";

export type Language = "en" | "zh-CN";

function languageOf(tag: string): Language {
  return tag.toLowerCase().startsWith("zh") ? "zh-CN" : "en";
}

const chosen = storedStore("canteen.staff.language", (stored) =>
  languageOf(typeof stored === "string" ? stored : navigator.language),
);

/** Fixed while the page lasts, so that texts are plain constants. `?lang=` sets it for a screen with no keyboard. */
export const language: Language = languageOf(new URLSearchParams(location.search).get("lang") ?? chosen.get());

/** The language that is not in use, under its own name. */
export const otherLanguage: { code: Language; name: string } =
  language === "en" ? { code: "zh-CN", name: "中文" } : { code: "en", name: "English" };

export function switchLanguage(to: Language = otherLanguage.code): void {
  chosen.set(to);
  const url = new URL(location.href);
  url.searchParams.delete("lang");
  history.replaceState(history.state, "", url);
  location.reload();
}

type Text = string | ((...values: never[]) => string);
type Chosen<English> = English extends string ? string : English;

/** Takes each text as [English, Chinese], either strings or functions of the same values. */
export function texts<Pairs extends Record<string, readonly [Text, Text]>>(
  pairs: Pairs & { [Key in keyof Pairs]: readonly [unknown, Chosen<Pairs[Key][0]>] },
): { readonly [Key in keyof Pairs]: Chosen<Pairs[Key][0]> } {
  const entries = Object.entries<readonly [Text, Text]>(pairs);
  return Object.fromEntries(entries.map(([key, pair]) => [key, pair[language === "en" ? 0 : 1]])) as ReturnType<
    typeof texts<Pairs>
  >;
}

/** A label for every value of an enum, so that a new value is a type error until it has one. */
export function labels<Value extends string>(pairs: Record<Value, readonly [string, string]>): Record<Value, string> {
  return texts<Record<string, readonly [string, string]>>(pairs) as Record<Value, string>;
}

/** Labels as the options of a select, in the order in which they were declared. */
export function optionsOf<Value extends string>(named: Record<Value, string>): { value: Value; label: string }[] {
  return (Object.keys(named) as Value[]).map((value) => ({ value, label: named[value] }));
}

export function listOf(parts: readonly string[]): string {
  return parts.join(language === "en" ? ", " : "、");
}
