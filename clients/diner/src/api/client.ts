import { t } from "@/lib/language";
import { asFailure, Failure } from "./failure";
import { accepted, type Payload, send } from "./http";
import type { Operation } from "./operation";
import { currentToken, tokenRejected } from "./session";

const hasNoViewer = (data: unknown): boolean =>
  typeof data === "object" && data !== null && "viewer" in data && data.viewer === null;

const signInEnded = (error: unknown): boolean => error instanceof Failure && error.code === "UNAUTHENTICATED";

/** Runs a query as the diner. If their sign-in has ended, it runs once more under a new one. */
export async function ask<Data, Variables>(operation: Operation<Data, Variables>, variables: Variables): Promise<Data> {
  const token = await currentToken();
  try {
    const data = await send(operation, variables, token);
    if (!hasNoViewer(data)) return data;
  } catch (error) {
    if (!signInEnded(error)) throw error;
  }
  await tokenRejected(token);
  return send(operation, variables, await currentToken());
}

/** Throws a refusal. It is not repeated under a new sign-in, which may be someone else's. */
export async function mutate<Given extends Payload, Variables>(
  operation: Operation<{ result: Given }, Variables>,
  variables: Variables,
): Promise<Given> {
  const token = await currentToken();
  try {
    return accepted(await send(operation, variables, token));
  } catch (error) {
    if (!signInEnded(error)) throw error;
    await tokenRejected(token);
    throw new Failure("UNAUTHENTICATED", t("Your sign-in had ended. Please try again.", "登录已失效，请重试。"));
  }
}

// A key need only differ from the same diner's other keys.
export const newKey = (): string => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;

const keysInDoubt = new Map<string, string>();

/** Gives `request` an idempotency key: the same one for the same input, until the server has answered it. */
export async function once<Input extends object, Value>(
  input: Input,
  request: (input: Input & { idempotencyKey: string }) => Promise<Value>,
): Promise<Value> {
  const name = JSON.stringify(input);
  const repeat = keysInDoubt.has(name);
  const idempotencyKey = keysInDoubt.get(name) ?? newKey();
  keysInDoubt.set(name, idempotencyKey);
  try {
    const value = await request({ ...input, idempotencyKey });
    keysInDoubt.delete(name);
    return value;
  } catch (error) {
    if (!asFailure(error).leavesOpen(repeat)) keysInDoubt.delete(name);
    throw error;
  }
}
