import { createContext, useContext } from "react";
import type { BranchFragment, MealInput, MealPeriod } from "@/generated/types";
import { now } from "@/lib/clock";
import { dayName, inZone } from "@/lib/dates";
import { t } from "@/lib/language";
import { formatMoney } from "@/lib/money";
import { PERIODS } from "@/lib/words";

export const BranchContext = createContext<BranchFragment | null>(null);

export function useBranch(): BranchFragment {
  const branch = useContext(BranchContext);
  if (!branch) throw new Error("Only a page that is made with branchPage has a branch.");
  return branch;
}

export const periodsOf = (branch: BranchFragment): MealPeriod[] => [
  ...new Set(branch.mealHours.map(({ period }) => period)),
];

export interface Formats {
  money(minor: number): string;
  /** With its sign, as an option's price or a statement's line. */
  difference(minor: number): string;
  time(instant: string | number): string;
  /** The time, after the day unless that is today. */
  moment(instant: string | number): string;
  day(date: string): string;
  meal(meal: MealInput): string;
}

export function formatsOf(branch: BranchFragment): Formats {
  const money = (minor: number) => formatMoney(minor, branch.restaurant.currency);
  const day = (date: string) => dayName(date, branch.today);
  return {
    money,
    day,
    difference: (minor) => (minor > 0 ? "+" : "") + money(minor),
    time: (instant) => inZone(instant, branch).time,
    moment(instant) {
      const [{ date, time }, today] = [inZone(instant, branch), inZone(now(), branch).date];
      // It goes in the middle of sentences.
      const name = dayName(date, today).replace(/^(Tomorrow|Yesterday)$/, (word) => word.toLowerCase());
      return date === today ? time : `${name} ${time}`;
    },
    meal: ({ date, period }) => `${day(date)} · ${t(...PERIODS[period])}`,
  };
}

/** In the branch's currency and time zone. */
export const useFormats = (): Formats => formatsOf(useBranch());
