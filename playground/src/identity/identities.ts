import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { branchManager, type Demo } from "../api/demo";
import type { Variables } from "../api/request";
import { at, type Result, succeeded, textAt } from "../api/result";
import type { Audience } from "../examples/catalog";
import { guestSignIn, staffSignIn } from "./signIn";

export type Identity = "nobody" | "diner" | `staff:${string}`;

interface Identities {
  active: Identity;
  /** Who runs the staff examples: the member of staff chosen last. */
  staff?: Identity;
  tokens: Partial<Record<Identity, string>>;
  demo?: Demo;
}

const signedOut: Identities = { active: "nobody", staff: undefined, tokens: {} };

// Tokens outlive a reload, but not the browser tab.
export const useIdentities = create<Identities>()(
  persist(() => signedOut, { name: "canteen:identities", storage: createJSONStorage(() => sessionStorage) }),
);
const { getState, setState } = useIdentities;

export function offerLogins(demo: Demo | undefined): void {
  // Another demo at the same address knows none of the stored tokens.
  if (demo?.branchId !== getState().demo?.branchId) setState(signedOut);
  const manager = branchManager(demo);
  setState({ demo, staff: getState().staff ?? (manager && `staff:${manager.username}`) });
}

export function activeIdentity(): Identity {
  return getState().active;
}

export function choose(identity: Identity): void {
  setState(identity.startsWith("staff:") ? { active: identity, staff: identity } : { active: identity });
}

export function actFor(audience: Audience): void {
  if (audience === "diner") choose("diner");
  if (audience === "staff") choose(getState().staff ?? "nobody");
}

export function labelOf(identity: Identity): string {
  if (identity === "nobody") return "Nobody";
  if (identity === "diner") return "Diner";
  return demoLogin(identity)?.label ?? identity.slice("staff:".length);
}

const signingIn = new Map<Identity, Promise<string>>();

/** Signs in first where that takes no typing: as a guest, or with a demo login. */
export async function tokenOf(identity: Identity | undefined): Promise<string | undefined> {
  if (!identity) return undefined;
  const known = getState().tokens[identity] ?? signingIn.get(identity);
  if (known) return known;

  const login = demoLogin(identity);
  const attempt = identity === "diner" ? guestSignIn() : login && staffSignIn(login.username, login.password);
  if (!attempt) return undefined;
  // Shared, or a click and a run in quick succession would make two diners.
  signingIn.set(identity, attempt);
  try {
    keepToken(identity, await attempt);
    return attempt;
  } finally {
    signingIn.delete(identity);
  }
}

export function adopt(identity: Identity, token: string): void {
  keepToken(identity, token);
  choose(identity);
}

export function forgetToken(identity: Identity): void {
  keepToken(identity, undefined);
}

/** Applies what an operation run in a tab did to the sign-ins. */
export function followSignIns(sender: Identity | undefined, variables: Variables, result: Result): void {
  const tokenFrom = (mutation: string) => textAt(result.data, mutation, "token");
  const [staff, renewed] = ["staffSignIn", "tokenRenew"].map(tokenFrom);
  const diner = ["guestSignIn", "memberSignIn", "memberActivate", "wechatSignIn"].map(tokenFrom).find(Boolean);
  if (staff) adopt(`staff:${textAt(variables, "username") ?? "Staff"}`, staff);
  if (diner) adopt("diner", diner);
  if (!sender) return;
  if (renewed) keepToken(sender, renewed);
  const refused = result.errors?.some(({ extensions }) => extensions?.code === "UNAUTHENTICATED");
  if (refused || (at(result.data, "signOut") && succeeded(result))) forgetToken(sender);
}

function keepToken(identity: Identity, token: string | undefined): void {
  setState(({ tokens }) => ({ tokens: { ...tokens, [identity]: token } }));
}

function demoLogin(identity: Identity) {
  return getState().demo?.logins.find(({ username }) => identity === `staff:${username}`);
}
