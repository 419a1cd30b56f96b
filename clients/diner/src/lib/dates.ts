import type { Weekday } from "@/generated/types";
import { t, type Words } from "./language";

export const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

export const WEEKDAYS: Record<Weekday, Words> = {
  MONDAY: ["Mon", "周一"],
  TUESDAY: ["Tue", "周二"],
  WEDNESDAY: ["Wed", "周三"],
  THURSDAY: ["Thu", "周四"],
  FRIDAY: ["Fri", "周五"],
  SATURDAY: ["Sat", "周六"],
  SUNDAY: ["Sun", "周日"],
};

export const twoDigits = (value: number): string => String(value).padStart(2, "0");

export const addDays = (date: string, days: number): string =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

export function weekdayName(date: string): string {
  const words = Object.values(WEEKDAYS)[(new Date(date).getUTCDay() + 6) % 7];
  return words ? t(...words) : "";
}

export function dateName(date: string): string {
  const [month, day] = [Number(date.slice(5, 7)), Number(date.slice(8, 10))];
  return t(`${day} ${MONTHS[month - 1]}`, `${month}月${day}日`);
}

export function dayName(date: string, today: string): string {
  if (date === today) return t("Today", "今天");
  if (date === addDays(today, 1)) return t("Tomorrow", "明天");
  if (date === addDays(today, -1)) return t("Yesterday", "昨天");
  return t(`${weekdayName(date)} ${dateName(date)}`, `${dateName(date)} ${weekdayName(date)}`);
}

export interface Zone {
  timeZone: string;
  utcOffsetMinutes: number;
}

/** An instant as a wall clock in the zone shows it. */
export function inZone(instant: string | number, { timeZone, utcOffsetMinutes }: Zone): { date: string; time: string } {
  const at = new Date(instant);
  // Swedish writes dates as ISO does. A mini-program on Android has no Intl, and makes do with the present offset.
  const text =
    typeof Intl === "undefined"
      ? new Date(at.getTime() + utcOffsetMinutes * MINUTE_MS).toISOString()
      : at.toLocaleString("sv-SE", { timeZone });
  return { date: text.slice(0, 10), time: text.slice(11, 16) };
}
