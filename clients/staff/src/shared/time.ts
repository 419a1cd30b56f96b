import { language } from "./i18n";

const locale = language === "en" ? "en-GB" : language;

/** Keeps one formatter for each zone, since making one costs far more than using it. */
function formatter(options: Intl.DateTimeFormatOptions, tag: string = locale) {
  const formats = new Map<string, Intl.DateTimeFormat>();
  return (instant: string | number, timeZone: string): string => {
    const format = formats.get(timeZone) ?? new Intl.DateTimeFormat(tag, { ...options, hourCycle: "h23", timeZone });
    formats.set(timeZone, format);
    return format.format(new Date(instant));
  };
}

/** An instant as "12:05". */
export const formatTime = formatter({ timeStyle: "short" });

/** An instant as "4 Jan 2027, 12:05". */
export const formatDateTime = formatter({ dateStyle: "medium", timeStyle: "short" });

/** An instant's calendar date, as YYYY-MM-DD. The business day is `Branch.today`. */
export const dateAt = formatter({ dateStyle: "short" }, "sv-SE");

const fullDate = formatter({ dateStyle: "medium" });
const dayOfWeek = formatter({ weekday: "short", month: "short", day: "numeric" });

/** A `Date` of the API, which has no zone, as "4 Jan 2027". */
export function formatDate(date: string): string {
  return fullDate(date, "UTC");
}

/** A `Date` of the API as "Mon 4 Jan". */
export function formatDay(date: string): string {
  return dayOfWeek(date, "UTC");
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
}
