import { ask, mutate, newKey } from "@/api/client";
import { asFailure, refused } from "@/api/failure";
import { present } from "@/api/http";
import { identity } from "@/api/session";
import { subscribe } from "@/api/socket";
import { OrderEnqueueMutation, TicketQuery, TicketUpdatedSubscription } from "@/generated/operations";
import type { OrderInput, PaymentMethod, TicketFragment } from "@/generated/types";
import { savedStore } from "@/lib/store";

export interface Attempt {
  input: OrderInput;
  /** How to pay once it is placed; null if nothing more is to be done in the app. */
  method: PaymentMethod | null;
}

const POLL_MS = 3000;

/**
 * An order whose fate is not known. It is saved before it is sent, and until the server has answered it is the only
 * one that can be sent, so neither a lost reply nor a reload can make a second order.
 */
export const unanswered = savedStore<Attempt | null>("attempt", null);
// A key belongs to the diner who used it.
identity.subscribe(() => unanswered.set(null));

/** Listens for a queued ticket's outcome, and asks as well, since some networks pass no sockets. */
function outcome(id: string): Promise<TicketFragment> {
  let stop = () => {};
  return new Promise<TicketFragment>((resolve, reject) => {
    const seen = ({ ticket }: { ticket: TicketFragment | null }) => {
      if (present(ticket).status !== "QUEUED") resolve(present(ticket));
    };
    const unsubscribe = subscribe(TicketUpdatedSubscription, { id }, seen, () => {});
    const timer = setInterval(() => ask(TicketQuery, { id }).then(seen).catch(reject), POLL_MS);
    stop = () => {
      unsubscribe();
      clearInterval(timer);
    };
  }).finally(() => stop());
}

export function newAttempt(input: Omit<OrderInput, "idempotencyKey">, method: PaymentMethod | null): Attempt {
  return { input: { ...input, idempotencyKey: newKey() }, method };
}

/** Gives the order's id. */
export async function place(attempt: Attempt): Promise<string> {
  const repeat = unanswered.get() === attempt;
  unanswered.set(attempt);
  let queued = false;
  try {
    let ticket = present((await mutate(OrderEnqueueMutation, { input: attempt.input })).ticket);
    queued = ticket.status === "QUEUED";
    if (queued) ticket = await outcome(ticket.id);
    if (ticket.refusal) throw refused(ticket.refusal);
    return present(ticket.order).id;
  } catch (error) {
    const failure = asFailure(error);
    if (!failure.leavesOpen(repeat || queued)) unanswered.set(null);
    throw failure;
  }
}
