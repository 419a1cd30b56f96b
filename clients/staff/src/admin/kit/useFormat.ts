import { useMemo } from "react";
import { formatMoney } from "../../shared/money";
import { formatDate, formatDateTime, formatDay, formatTime } from "../../shared/time";
import { useScope } from "../shell/scope";

/** Formats in the chosen restaurant's currency and branch's zone. Before there is a branch, the zone is the browser's. */
export function useFormat() {
  const { restaurant, branch } = useScope();
  const currency = restaurant?.currency ?? "XXX";
  const timeZone = branch?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  return useMemo(
    () => ({
      currency,
      timeZone,
      money: (minor: number) => formatMoney(minor, currency),
      time: (instant: string) => formatTime(instant, timeZone),
      dateTime: (instant: string) => formatDateTime(instant, timeZone),
      date: formatDate,
      day: formatDay,
    }),
    [currency, timeZone],
  );
}
