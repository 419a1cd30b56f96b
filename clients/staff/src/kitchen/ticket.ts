import type { OrderAction } from "../schema.graphql";
import type { KitchenOrderFragment } from "./queue.graphql";

export type Line = KitchenOrderFragment["lines"][number];

export interface Ticket extends Omit<KitchenOrderFragment, "timeline" | "placedAt"> {
  releasedAt: number;
  readyAt?: number;
  reminders: number;
}

export function ticketOf({ timeline, placedAt, ...order }: KitchenOrderFragment): Ticket {
  const ready = timeline.findLast(({ kind }) => kind === "READY");
  return {
    ...order,
    releasedAt: Date.parse(timeline.find(({ kind }) => kind === "RELEASED")?.at ?? placedAt),
    readyAt: order.status === "READY" && ready ? Date.parse(ready.at) : undefined,
    reminders: timeline.filter(({ kind }) => kind === "REMINDED").length,
  };
}

export type Lane = "making" | "ready";

/** Undefined once it has left the kitchen. */
export function laneOf({ status }: Pick<Ticket, "status">): Lane | undefined {
  if (status === "READY") return "ready";
  return status === "TO_BE_CONFIRMED" || status === "CONFIRMED" ? "making" : undefined;
}

const STEPS = ["CONFIRM", "MARK_READY", "DISPATCH", "COMPLETE"] as const satisfies OrderAction[];
export type Step = (typeof STEPS)[number];

/** The earliest of the steps that the server allows. */
export function nextStep(ticket: Ticket): Step | undefined {
  return STEPS.find((step) => ticket.actions.includes(step));
}

export function portionsOf(line: Line): number {
  return line.quantity - line.refundedQuantity;
}

export function isOpen(line: Line): boolean {
  return !line.done && portionsOf(line) > 0;
}

export function foldStation(name: string): string {
  return name.normalize("NFKC").trim().toLowerCase();
}

export function linesAt({ lines }: Ticket, station: string): Line[] {
  if (!station) return lines;
  const wanted = foldStation(station);
  return lines.filter(({ stations }) => stations.length === 0 || stations.some((name) => foldStation(name) === wanted));
}

/** Whether another station still has something to make for it. */
export function waitsOnOthers(ticket: Ticket, station: string): boolean {
  return linesAt(ticket, station).filter(isOpen).length < ticket.lines.filter(isOpen).length;
}

/** A station sees a ticket that it has a hand in, except while only others have work left on it. */
export function concerns(ticket: Ticket, station: string): boolean {
  if (!station) return true;
  const own = linesAt(ticket, station);
  return own.length > 0 && (ticket.status === "READY" || own.some(isOpen) || !waitsOnOthers(ticket, station));
}
