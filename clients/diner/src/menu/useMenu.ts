import { type Asked, useQuery, useSubscription } from "@/api/hooks";
import { useBranch } from "@/branches/context";
import { chosenMeal } from "@/branches/place";
import { MenuQuery, MenuUpdatedSubscription } from "@/generated/operations";
import type { MenuQuery as Data } from "@/generated/types";
import { useStore } from "@/lib/store";

/** The chosen meal's menu, live. */
export function useMenu(): Asked<Data> {
  const variables = { branchId: useBranch().id, meal: useStore(chosenMeal) };
  // With no token it is the same for everyone, and comes from the server's cache.
  const query = useQuery(MenuQuery, variables, { anonymous: true });
  useSubscription(MenuUpdatedSubscription, query.data?.menu ? variables : null, query.put);
  return query;
}
