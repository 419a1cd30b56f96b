import { ask, client } from "../../shared/client";
import { allPages } from "../../shared/pages";
import { forgetSession, session } from "../../shared/session";
import { createStore } from "../../shared/store";
import {
  type ScopeBranchFragment,
  type ScopeRestaurantFragment,
  type ScopeViewerFragment,
  ViewerBranchesDocument,
  ViewerDocument,
  ViewerRestaurantsDocument,
} from "./scope.graphql";

/** Who is signed in, and where they may work. */
export interface Reach {
  viewer: ScopeViewerFragment;
  restaurants: ScopeRestaurantFragment[];
  branches: ScopeBranchFragment[];
}

export const reach = createStore<{ sessionId?: string; data?: Reach; error?: unknown }>({});

async function fetchReach(): Promise<Reach | undefined> {
  const { staffViewer: viewer } = await ask(ViewerDocument, {});
  if (!viewer) return undefined;
  if (viewer.mustChangePassword) return { viewer, restaurants: [], branches: [] };

  const known: ScopeRestaurantFragment[] = [];
  if (viewer.level === "PLATFORM" && viewer.permissions.includes("MANAGE_RESTAURANTS")) {
    known.push(...(await allPages(async (after) => (await ask(ViewerRestaurantsDocument, { after })).restaurants)));
  }
  const branches = await allPages(async (after) => {
    const { staffViewer } = await ask(ViewerBranchesDocument, { after });
    if (staffViewer?.restaurant) known.push(staffViewer.restaurant);
    return staffViewer?.branches;
  });
  known.push(...branches.map(({ restaurant }) => restaurant));
  return { viewer, branches, restaurants: [...new Map(known.map((each) => [each.id, each])).values()] };
}

let started = 0;
let shown = 0;

export async function loadReach(): Promise<void> {
  const asking = session.get();
  if (!asking) return;
  const turn = ++started;
  const loaded: { data?: Reach; error?: unknown } = await fetchReach().then(
    (data) => ({ data }),
    (error: unknown) => ({ error }),
  );
  if (turn < shown || session.get()?.id !== asking.id) return;
  shown = turn;
  if (!loaded.data && !loaded.error) return forgetSession(asking);
  const before = reach.get();
  // A failed reload keeps the open page, and an unchanged one does not render it again.
  const keep =
    before.sessionId === asking.id &&
    before.data &&
    (loaded.error || JSON.stringify(before.data) === JSON.stringify(loaded.data));
  if (!keep) reach.set({ sessionId: asking.id, ...loaded });
}

/** Reloads all that is on the screen. A query that fails shows its own error. */
export async function refresh(): Promise<void> {
  await Promise.allSettled([loadReach(), client.refetchQueries({ include: "active" })]);
}
