import { type Asked, useQuery } from "@/api/hooks";
import { useBranch } from "@/branches/context";
import { AccountQuery } from "@/generated/operations";
import type { Allergen, AccountQuery as Data, PaymentMethod } from "@/generated/types";
import { platform } from "@/platform";

export type Member = NonNullable<Data["viewer"]>["memberships"][number];

export interface Account extends Asked<Data> {
  /** Their place on this restaurant's roster. */
  member: Member | undefined;
  /** Their own and the roster's. */
  allergens: Allergen[];
  /** The ways to pay that work here, on this platform. */
  methods: PaymentMethod[];
}

export function useAccount(): Account {
  const branch = useBranch();
  const query = useQuery(AccountQuery, { branchId: branch.id });
  const viewer = query.data?.viewer;
  const member = viewer?.memberships.find(({ restaurantId }) => restaurantId === branch.restaurant.id);
  return {
    ...query,
    member,
    allergens: [...new Set([...(viewer?.diet.allergens ?? []), ...(member?.allergens ?? [])])],
    // Stripe's page cannot be opened from a mini-program.
    methods: (query.data?.branch?.paymentMethods ?? []).filter((method) => method !== "STRIPE" || platform.leaveFor),
  };
}
