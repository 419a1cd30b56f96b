import { newKey } from "./keys";
import { storedStore } from "./store";

export interface Session {
  /** Stays the same across renewals, and so tells one sign-in from the next. */
  id: string;
  token: string;
  /** By this device's clock. */
  renewAt: number;
}

function isSession(value: unknown): value is Session {
  const { id, token, renewAt }: Partial<Session> = Object(value);
  return typeof id === "string" && typeof token === "string" && typeof renewAt === "number";
}

/** The one sign-in that every tab of this browser shares. */
export const session = storedStore("canteen.staff.session", (stored) => (isSession(stored) ? stored : undefined), {
  followTabs: true,
});

const MINUTE = 60_000;

export function keepToken(token: string, expiresAt: string, id: string = newKey()): void {
  const left = Date.parse(expiresAt) - Date.now();
  // Renewed early and often, since a wall screen's clock may be hours out.
  session.set({ id, token, renewAt: Date.now() + (left > 0 ? Math.min(left / 2, 10 * MINUTE) : MINUTE) });
}

/** Forgets that sign-in, and never a later one that another tab has made meanwhile. */
export function forgetSession(ended: Session | undefined): void {
  if (ended && session.get()?.id === ended.id) session.set(undefined);
}

/** Calls back when someone signs in or out, in any tab, and not when a token is renewed. */
export function onSignInChange(listener: () => void): void {
  let id = session.get()?.id;
  session.subscribe(() => {
    if (session.get()?.id === id) return;
    id = session.get()?.id;
    listener();
  });
}
