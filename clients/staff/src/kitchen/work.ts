import { client } from "../shared/client";
import { errorMessage } from "../shared/errors";
import type { Payload } from "../shared/mutate";
import { createStore } from "../shared/store";
import { notify } from "./notices";

export class Refused extends Error {}

export async function accepted<Reply extends Payload>(request: Promise<Reply>): Promise<Reply> {
  const reply = await request;
  // Nothing here reads the cache, where replies would pile up for weeks.
  client.cache.evict({ id: "ROOT_MUTATION" });
  client.cache.gc();
  if (reply.userErrors[0]) throw new Refused(reply.userErrors[0].message);
  return reply;
}

/** The ids of whatever has a request on its way. */
export const busy = createStore<ReadonlySet<string>>(new Set());

/** Does the work unless some is under way on one of these ids, and puts a failure on the screen. */
export async function attempt(ids: string[], work: () => Promise<unknown>): Promise<void> {
  if (ids.some((id) => busy.get().has(id))) return;
  busy.set(new Set([...busy.get(), ...ids]));
  try {
    await work();
  } catch (error) {
    notify("problem", error instanceof Refused ? error.message : errorMessage(error));
  } finally {
    const left = new Set(busy.get());
    for (const id of ids) left.delete(id);
    busy.set(left);
  }
}

/** A few at a time. A refusal of one leaves the rest to go on, and is thrown at the end. */
export async function forEach<Item>(items: Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  const waiting = items.values();
  let failure: unknown;
  async function worker(): Promise<void> {
    for (const item of waiting) {
      try {
        await work(item);
      } catch (error) {
        failure = error;
        if (!(error instanceof Refused)) return;
      }
    }
  }
  await Promise.all([worker(), worker(), worker(), worker()]);
  if (failure) throw failure;
}
