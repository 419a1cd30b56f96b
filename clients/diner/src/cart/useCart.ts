import { useEffect, useRef, useState } from "react";
import { mutate } from "@/api/client";
import { asFailure } from "@/api/failure";
import { type Asked, useQuery } from "@/api/hooks";
import { present } from "@/api/http";
import { useBranch } from "@/branches/context";
import { groupDraft, seat } from "@/branches/place";
import {
  CartAddMutation,
  CartChangeMutation,
  CartClearMutation,
  CartQuery,
  CartRemoveMutation,
} from "@/generated/operations";
import type {
  CartChangedFragment,
  CartLineFragment,
  CartQueryVariables,
  Fulfilment,
  MenuFragment,
  OrderLineInput,
  QuoteFragment,
} from "@/generated/types";
import { useStore } from "@/lib/store";
import { createTurns } from "@/lib/turns";
import { toast } from "@/ui/toast";

export interface Cart extends Pick<Asked<unknown>, "failure" | "refresh"> {
  loaded: boolean;
  lines: CartLineFragment[];
  quote: QuoteFragment | null | undefined;
  /** False while the quote is about to change. */
  settled: boolean;
  add(line: OrderLineInput): Promise<void>;
  change(lineId: string, line: OrderLineInput): Promise<void>;
  clear(): Promise<void>;
  // These are single taps with no form around them, so they report their own failure.
  quickAdd(itemId: string): void;
  step(lineId: string, by: number): void;
}

// Quick taps each count, in order.
const inTurn = createTurns();

export function asInput({ itemId, quantity, optionIds, parts }: CartLineFragment): OrderLineInput {
  return parts.length > 0 ? { itemId, quantity, parts } : { itemId, quantity, optionIds };
}

/** The way to eat that the diner most likely wants. */
export function useUsualFulfilment(): Fulfilment {
  const [{ fulfilments }, table, group] = [useBranch(), useStore(seat), useStore(groupDraft)];
  if (group) return group.delivered ? "DELIVERY" : "PICKUP";
  const wanted = table ? "DINE_IN" : "PICKUP";
  return fulfilments.includes(wanted) ? wanted : (fulfilments[0] ?? wanted);
}

export function useCart(menu: MenuFragment | null | undefined, fulfilment: Fulfilment): Cart {
  const branchId = useBranch().id;
  const variables = menu ? { branchId, meal: menu.meal, fulfilment } : null;
  const query = useQuery(CartQuery, variables, { keepPrevious: true });
  const cart = query.data?.viewer?.cart;
  const [waiting, setWaiting] = useState(0);
  const latest = useRef(cart);
  latest.current = cart;

  // A new menu may mean a new price, or a line that has sold out.
  // biome-ignore lint/correctness/useExhaustiveDependencies: the menu is the trigger
  useEffect(() => {
    if (latest.current?.lines.length) query.refresh();
  }, [menu]);

  const edit = (send: (where: CartQueryVariables) => Promise<CartChangedFragment> | undefined) => {
    setWaiting((count) => count + 1);
    return inTurn(async () => {
      const changed = await send(present(variables));
      if (!changed) return;
      latest.current = changed.cart;
      query.put({ viewer: { cart: changed.cart } });
    }).finally(() => setWaiting((count) => count - 1));
  };
  const report = (error: unknown) => {
    toast(asFailure(error).message);
    query.refresh();
  };
  const add = (line: OrderLineInput) => edit((where) => mutate(CartAddMutation, { ...where, line }));

  return {
    failure: query.failure,
    refresh: query.refresh,
    loaded: !!cart,
    lines: cart?.lines ?? [],
    quote: cart?.quote,
    settled: waiting === 0 && !query.stale,
    add,
    change: (lineId, { quantity, optionIds, parts }) =>
      edit((where) => mutate(CartChangeMutation, { ...where, lineId, quantity, optionIds, parts })),
    clear: () => edit((where) => mutate(CartClearMutation, where)),
    quickAdd: (itemId) => void add({ itemId }).catch(report),
    step: (lineId, by) =>
      void edit((where) => {
        const line = latest.current?.lines.find(({ id }) => id === lineId);
        if (!line) return;
        const quantity = line.quantity + by;
        return quantity > 0
          ? mutate(CartChangeMutation, { ...where, lineId, quantity })
          : mutate(CartRemoveMutation, { ...where, lineId });
      }).catch(report),
  };
}
