import { texts } from "../shared/i18n";
import { createStore } from "../shared/store";
import { notify } from "./notices";
import { station } from "./preferences";
import type { KitchenOrderFragment, KitchenQueueSubscription } from "./queue.graphql";
import { ring } from "./sounds";
import { concerns, laneOf, type Ticket, ticketOf } from "./ticket";

const t = texts({
  cancelled: [
    (code: string) => `${code} was cancelled. Do not make it.`,
    (code: string) => `${code} 号已取消，请勿制作。`,
  ],
});

/** By id; undefined before the first snapshot. Kept out of Apollo's cache, which would grow for weeks. */
export const queue = createStore<ReadonlyMap<string, Ticket> | undefined>(undefined);

function announce(before: Ticket | undefined, ticket: Ticket): void {
  if (!concerns(before ?? ticket, station.get())) return;
  if (!before) {
    if (laneOf(ticket) === "making") ring("order");
  } else if (ticket.status === "CANCELLED" && laneOf(before) === "making") {
    notify("cancelled", t.cancelled(ticket.pickupCode ?? ""));
    ring("cancelled");
  } else if (ticket.reminders > before.reminders) {
    ring("reminder");
  }
}

/** Sounds come from comparing tickets, and so also tell of what happened while the screen was offline. */
export function takeUpdate({ kitchenQueue: { snapshot, orders } }: KitchenQueueSubscription): void {
  const held = queue.get();
  const tickets = new Map(snapshot ? [] : held);
  for (const order of orders) {
    const before = held?.get(order.id);
    if (!snapshot && before && before.version > order.version) continue;
    const ticket = ticketOf(order);
    if (held) announce(before, ticket);
    if (laneOf(ticket)) tickets.set(ticket.id, ticket);
    else tickets.delete(ticket.id);
  }
  queue.set(tickets);
}

/** Only the feed adds and removes tickets, so neither a late reply nor a late update can bring one back. */
export function takeReply(order: KitchenOrderFragment): void {
  const held = queue.get();
  const before = held?.get(order.id);
  if (!before || before.version >= order.version) return;
  const ticket = ticketOf(order);
  announce(before, ticket);
  queue.set(new Map(held).set(order.id, ticket));
}
