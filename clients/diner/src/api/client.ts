import { asFailure, Failure } from "./failure";
import { accepted, type Payload, send } from "./http";
import type { Operation } from "./operation";
import { currentToken, tokenRejected } from "./session";

const hasNoViewer = (data: unknown): boolean =>
  typeof data === "object" && data !== null && "viewer" in data && data.viewer === null;

/** Runs an operation as the diner. If their sign-in has ended, it runs once more under a new one. */
export async function ask<Data, Variables>(operation: Operation<Data, Variables>, variables: Variables): Promise<Data> {
  const token = await currentToken();
  try {
    const data = await send(operation, variables, token);
    if (!hasNoViewer(data)) return data;
  } catch (error) {
    if (!(error instanceof Failure && error.code === "UNAUTHENTICATED")) throw error;
  }
  await tokenRejected(token);
  return send(operation, variables, await currentToken());
}

/** Throws a refusal. */
export async function mutate<Given extends Payload, Variables>(
  operation: Operation<{ result: Given }, Variables>,
  variables: Variables,
): Promise<Given> {
  return accepted(await ask(operation, variables));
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
  const idempotencyKey = keysInDoubt.get(name) ?? newKey();
  keysInDoubt.set(name, idempotencyKey);
  try {
    const value = await request({ ...input, idempotencyKey });
    keysInDoubt.delete(name);
    return value;
  } catch (error) {
    if (!asFailure(error).inDoubt) keysInDoubt.delete(name);
    throw error;
  }
}
