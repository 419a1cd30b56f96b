import { client } from "./client";
import { mutate, type Payload } from "./mutate";
import { forgetSession, keepToken, session } from "./session";
import { SignOutDocument, StaffSignInDocument, TokenRenewDocument } from "./signIn.graphql";
import { socket } from "./socket";

export async function signIn(credentials: { username: string; password: string }): Promise<Payload> {
  const payload = await mutate(StaffSignInDocument, credentials);
  if (payload.token && payload.expiresAt) keepToken(payload.token, payload.expiresAt);
  return payload;
}

/** Signs this browser out even if the server cannot be told. */
export async function signOut(): Promise<void> {
  const ending = session.get();
  await mutate(SignOutDocument, {}).catch(() => undefined);
  forgetSession(ending);
}

let renewing = false;

async function renew(): Promise<void> {
  const id = session.get()?.id;
  if (!id || renewing) return;
  renewing = true;
  try {
    const { data } = await client.mutate({ mutation: TokenRenewDocument, fetchPolicy: "no-cache" });
    const { token, expiresAt } = data?.tokenRenew ?? {};
    // Tabs may renew at once, as either token is good. One that has signed out must not be signed in again.
    if (token && expiresAt && session.get()?.id === id) keepToken(token, expiresAt, id);
  } catch {
    // The link has forgotten a sign-in that ended. Any other fault is tried again at the next tick.
  } finally {
    renewing = false;
  }
}

export function keepSignedIn(): void {
  // A tick, since one long timer would not count the time that the device spends asleep.
  setInterval(() => (session.get()?.renewAt ?? Number.POSITIVE_INFINITY) <= Date.now() && renew(), 2000);
  // 4403: the sign-in has ended or changed, and a renewal tells which.
  socket.on("closed", (event) => event instanceof CloseEvent && event.code === 4403 && renew());
}
