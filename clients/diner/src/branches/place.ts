// Where the diner is ordering, for which meal, and with whom.
import { identity, session } from "@/api/session";
import type { MealInput } from "@/generated/types";
import { MINUTE_MS } from "@/lib/dates";
import { createStore, savedStore } from "@/lib/store";
import { platform } from "@/platform";

export interface Seat {
  token: string;
  name: string;
  /** Null where tables are not tracked. */
  visitId: string | null;
  scannedAt: number;
}

/** A group that the cart is being filled for. It has no code while it is being started. */
export interface GroupDraft {
  inviteCode: string | null;
  delivered: boolean;
}

// So that tomorrow's lunch is not sent to yesterday's table.
const SEAT_LASTS_MS = 240 * MINUTE_MS;

export const branchId = savedStore<string | null>("branch", null);
export const seat = savedStore<Seat | null>("seat", null);
/** Null: the one being served, or else the next. */
export const chosenMeal = createStore<MealInput | null>(null);
export const groupDraft = createStore<GroupDraft | null>(null);

export function enterBranch(id: string): void {
  if (id === branchId.get()) return;
  seat.set(null);
  chosenMeal.set(null);
  groupDraft.set(null);
  branchId.set(id);
}

export function leaveGroupDraft(): void {
  groupDraft.set(null);
  chosenMeal.set(null);
}

function leaveOldSeat(): void {
  const scannedAt = seat.get()?.scannedAt;
  if (scannedAt && Date.now() - scannedAt > SEAT_LASTS_MS) seat.set(null);
}

leaveOldSeat();
platform.onResume(leaveOldSeat);
identity.subscribe(() => {
  if (session.get()) return;
  // A visit is the diner's. An untracked table is only where the phone is, and may have been scanned a moment ago.
  if (seat.get()?.visitId) seat.set(null);
  leaveGroupDraft();
});
