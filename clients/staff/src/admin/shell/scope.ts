import { createContext, useContext } from "react";
import type { Permission } from "../../schema.graphql";
import { storedStore } from "../../shared/store";
import type { Reach } from "./reach";
import type { ScopeBranchFragment, ScopeRestaurantFragment } from "./scope.graphql";

/** The id of the chosen branch, or of a restaurant. Each tab keeps its own, so that none changes under a cashier. */
export const place = storedStore("canteen.staff.place", (stored) => (typeof stored === "string" ? stored : undefined));

export interface Scope extends Reach {
  restaurant?: ScopeRestaurantFragment;
  branch?: ScopeBranchFragment;
  /** Whether the viewer holds any of these. */
  can(...permissions: Permission[]): boolean;
}

export function scopeOf(reach: Reach, placeId: string | undefined): Scope {
  const { viewer, restaurants, branches } = reach;
  const chosen = branches.find(({ id }) => id === placeId);
  const restaurant =
    chosen?.restaurant ?? restaurants.find(({ id }) => id === placeId) ?? branches[0]?.restaurant ?? restaurants[0];
  return {
    ...reach,
    restaurant,
    branch: chosen ?? branches.find((branch) => branch.restaurant.id === restaurant?.id),
    can: (...permissions) => permissions.some((permission) => viewer.permissions.includes(permission)),
  };
}

export const ScopeContext = createContext<Scope | undefined>(undefined);

export function useScope(): Scope {
  const scope = useContext(ScopeContext);
  if (!scope) throw new Error("Nobody is signed in.");
  return scope;
}

export function useRestaurant(): ScopeRestaurantFragment {
  const { restaurant } = useScope();
  if (!restaurant) throw new Error("This page's route must need a restaurant or a branch.");
  return restaurant;
}

export function useBranch(): ScopeBranchFragment {
  const { branch } = useScope();
  if (!branch) throw new Error("This page's route must need a branch.");
  return branch;
}
