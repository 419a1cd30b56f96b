import { dateAt, formatTime } from "../shared/time";
import type { KitchenBranchFragment } from "./gate.graphql";
import type { Ticket } from "./ticket";

export const MINUTE = 60_000;
const WARNING = 5 * MINUTE;

export function mealOpensAt({ date, period }: Ticket["meal"], { mealHours, timeZone }: KitchenBranchFragment): number {
  const time = mealHours.find((hours) => hours.period === period)?.opensAt ?? "00:00";
  const asUtc = Date.parse(`${date}T${time}Z`);
  const offsetAt = (at: number) => Date.parse(`${dateAt(at, timeZone)}T${formatTime(at, timeZone)}Z`) - at;
  return asUtc - offsetAt(asUtc - offsetAt(asUtc));
}

/** When it should be ready. One that came in at the last moment still gets the kitchen's usual time, within its slot. */
export function dueAt({ pickupWindow, deliverAt, releasedAt }: Ticket, opensAt: number, targetMinutes: number): number {
  const usual = releasedAt + targetMinutes * MINUTE;
  if (pickupWindow) return Math.max(Date.parse(pickupWindow.from), Math.min(usual, Date.parse(pickupWindow.until)));
  return Math.max(usual, deliverAt ? Date.parse(deliverAt) : opensAt);
}

export function urgencyOf(ticket: Ticket, due: number, now: number): "calm" | "soon" | "late" {
  if (now >= due) return "late";
  return due - now <= Math.min(WARNING, (due - ticket.releasedAt) / 2) ? "soon" : "calm";
}
