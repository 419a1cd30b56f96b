import type { RefusalFragment } from "@/generated/types";
import { noteServerTime } from "@/lib/clock";
import { language } from "@/lib/language";
import { platform } from "@/platform";
import { fromError, refused, unreachable } from "./failure";
import type { Operation, Result } from "./operation";

export function credentials(token?: string): Record<string, string> {
  return { "accept-language": language.get(), ...(token && { authorization: `Bearer ${token}` }) };
}

async function post<Data>(request: object, token?: string): Promise<Result<Data>> {
  try {
    const headers = { "content-type": "application/json", accept: "application/json", ...credentials(token) };
    const reply = await platform.post("/graphql", headers, JSON.stringify(request));
    noteServerTime(reply.date);
    // A proxy's or a Wi-Fi portal's page fails here, and counts as no reply.
    return JSON.parse(reply.body);
  } catch {
    throw unreachable();
  }
}

/** Sends an operation by its hash, and in full only if the server has not seen it. */
export async function send<Data, Variables>(
  { name, text, hash }: Operation<Data, Variables>,
  variables: Variables,
  token?: string,
): Promise<Data> {
  const request = { operationName: name, variables, extensions: { persistedQuery: { version: 1, sha256Hash: hash } } };
  let result = await post<Data>(request, token);
  if (result.errors?.[0]?.extensions?.code === "PERSISTED_QUERY_NOT_FOUND") {
    result = await post<Data>({ ...request, query: text }, token);
  }
  if (result.errors?.[0]) throw fromError(result.errors[0]);
  if (!result.data) throw unreachable();
  return result.data;
}

/** Every mutation names its one field `result`. */
export interface Payload {
  userErrors: RefusalFragment[];
}

export function accepted<Given extends Payload>({ result }: { result: Given }): Given {
  if (result.userErrors[0]) throw refused(result.userErrors[0]);
  return result;
}

/** A field that is null only beside a refusal. */
export function present<Value>(value: Value | null | undefined): Value {
  if (value === null || value === undefined) throw new Error("The reply has neither a result nor a refusal.");
  return value;
}
