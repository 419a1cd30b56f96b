import { mealPeriodLabels } from "../shared/labels";
import { formatDay, formatTime } from "../shared/time";
import type { KitchenBranchFragment } from "./gate.graphql";
import type { Batch } from "./steps";
import type { Ticket } from "./ticket";
import { mealOpensAt } from "./timing";

/** The tickets of one pickup slot, or those of a meal that have none. */
export interface Slot {
  key: string;
  title: string;
  opensAt: number;
  startsAt: number;
  /** Oldest first, but with a group's side by side. */
  tickets: Ticket[];
  groups: Map<string, Ticket[]>;
  batch: Batch;
}

function grouped(tickets: Ticket[], keyOf: (ticket: Ticket) => string): Map<string, [Ticket, ...Ticket[]]> {
  const groups = new Map<string, [Ticket, ...Ticket[]]>();
  for (const ticket of tickets) {
    const key = keyOf(ticket);
    if (!groups.get(key)?.push(ticket)) groups.set(key, [ticket]);
  }
  return groups;
}

export function slotsOf(tickets: Ticket[], branch: KitchenBranchFragment): Slot[] {
  const byAge = tickets.toSorted((a, b) => a.releasedAt - b.releasedAt || (a.id < b.id ? -1 : 1));
  const bySlot = grouped(byAge, ({ meal, pickupWindow }) => `${meal.date} ${meal.period} ${pickupWindow?.slotId}`);
  const time = (instant: string) => formatTime(instant, branch.timeZone);
  const slots = [...bySlot].map(([key, members]): Slot => {
    const [{ meal, pickupWindow: window }] = members;
    const opensAt = mealOpensAt(meal, branch);
    const name = window ? `${time(window.from)}–${time(window.until)}` : mealPeriodLabels[meal.period];
    const groups = grouped(members, ({ groupOrderId, id }) => groupOrderId ?? id);
    return {
      key,
      title: meal.date === branch.today ? name : `${formatDay(meal.date)} ${name}`,
      opensAt,
      startsAt: window ? Date.parse(window.from) : opensAt - 1,
      tickets: [...groups.values()].flat(),
      groups,
      batch: { branchId: branch.id, meal: { date: meal.date, period: meal.period } },
    };
  });
  return slots.sort((a, b) => a.startsAt - b.startsAt);
}

/** However long the queue, the page holds this many tickets at most. */
export const PAGE = 36;

export interface Shown {
  slot: Slot;
  tickets: Ticket[];
}

export function pageOf(slots: Slot[], page: number): Shown[] {
  let start = page * PAGE;
  return slots.flatMap((slot) => {
    const tickets = slot.tickets.slice(Math.max(start, 0), Math.max(start + PAGE, 0));
    start -= slot.tickets.length;
    return tickets.length > 0 ? [{ slot, tickets }] : [];
  });
}
