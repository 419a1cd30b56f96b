import { GuestSignInMutation, TokenRenewMutation, WechatSignInMutation } from "@/generated/operations";
import type { SignedInFragment } from "@/generated/types";
import { now } from "@/lib/clock";
import { t } from "@/lib/language";
import { createStore, readSaved, savedStore } from "@/lib/store";
import { createTurns } from "@/lib/turns";
import { platform } from "@/platform";
import { toast } from "@/ui/toast";
import { asFailure, Failure } from "./failure";
import { accepted, present, send } from "./http";

type Way = "guest" | "member" | "wechat";

interface Session {
  token: string;
  way: Way;
  /** Halfway through the token's life. */
  renewAt: number;
}

type SignIn = (token?: string) => Promise<{ result: SignedInFragment }>;

export const session = savedStore<Session | null>("session", null);
/** Rises when the diner becomes someone else, so that nothing of the last one's stays on screen. */
export const identity = createStore(0);
/** Whose WeChat app signs a newcomer in. */
export const restaurant = createStore(RESTAURANT_ID);

// One change of token at a time: a sign-in ends the guest's token, which must not be mistaken for being signed out.
const inTurn = createTurns();

async function adopt(way: Way, request: SignIn): Promise<string> {
  const signedIn = accepted(await request(session.get()?.token));
  const token = present(signedIn.token);
  session.set({ token, way, renewAt: (now() + Date.parse(present(signedIn.expiresAt))) / 2 });
  return token;
}

export const withWechat: SignIn = async (token) => {
  const [restaurantId, app, code] = [restaurant.get(), platform.wechatApp, await platform.wechatCode()];
  if (!restaurantId || !app || !code) {
    throw new Failure("METHOD_UNAVAILABLE", t("WeChat did not sign you in. Try again.", "微信登录未完成，请重试。"));
  }
  return send(WechatSignInMutation, { restaurantId, app, code }, token);
};

async function signInNewcomer(): Promise<string> {
  if (platform.miniProgram) {
    try {
      return await adopt("wechat", withWechat);
    } catch (error) {
      // Someone with a WeChat account is not made a guest by a passing fault of the network.
      if (asFailure(error).code === "NETWORK") throw error;
    }
  }
  return adopt("guest", () => send(GuestSignInMutation, {}));
}

/** The diner's token: renewed when it is due, and a newcomer's if there is none. */
export function currentToken(): Promise<string> {
  return inTurn(async () => {
    const current = session.get();
    if (!current) return signInNewcomer();
    if (now() < current.renewAt) return current.token;
    return adopt(current.way, (token) => send(TokenRenewMutation, {}, token)).catch(() => current.token);
  });
}

export async function signIn(way: Way, request: SignIn): Promise<void> {
  await inTurn(() => adopt(way, request));
  identity.set(identity.get() + 1);
}

function become(next: Session | null): void {
  session.set(next);
  identity.set(identity.get() + 1);
}

/** Runs a mutation that ends the sign-in. */
export function endSession(request: (token?: string) => Promise<unknown>): Promise<void> {
  return inTurn(() => request(session.get()?.token).then(() => become(null)));
}

/** The server no longer takes this token. */
export function tokenRejected(token: string): Promise<void> {
  return inTurn(async () => {
    if (session.get()?.token !== token) return;
    // Each scan opens a tab, and signing in there ends the guest's token that this one holds.
    const saved = readSaved<Session>("session");
    const next = saved && saved.token !== token ? saved : null;
    if (!next && session.get()?.way === "member") toast(t("You have been signed out.", "登录已失效，请重新登录。"));
    become(next);
  });
}
