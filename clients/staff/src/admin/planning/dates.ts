import { addDays } from "../../shared/time";

export function daysSinceMonday(date: string): number {
  return (new Date(date).getUTCDay() + 6) % 7;
}

/** Both ends included. */
export function datesBetween(from: string, to: string): string[] {
  const length = (Date.parse(to) - Date.parse(from)) / 86_400_000 + 1;
  return Array.from({ length }, (_, index) => addDays(from, index));
}
