import { expect } from "vitest";
import { bearer, type Variables } from "../../../playground/src/api/request";
import { listAt, type Result, rootFields } from "../../../playground/src/api/result";
import type { Server } from "./server";

/** Runs one operation, by whichever client is under test. */
export type Send = (query: string, variables?: Variables) => Promise<Result>;

export function overHttp(server: Server, token?: string): Send {
  return async (query, variables) => {
    const response = await fetch(server.url, {
      method: "POST",
      // A pooled connection would not survive the restarts.
      headers: { "content-type": "application/json", connection: "close", ...bearer(token) },
      body: JSON.stringify({ query, variables }),
    });
    return (await response.json()) as Result;
  };
}

export function expectSuccess(result: Result): void {
  expect(result.errors).toBeUndefined();
  expect(rootFields(result)).not.toEqual([]);
  for (const field of rootFields(result)) {
    expect(field).not.toBeNull();
    expect(listAt(field, "userErrors")).toEqual([]);
  }
}

/** The operation's one root field. An error or a refusal fails the test. */
export async function run<Field>(send: Send, query: string, variables?: Variables): Promise<Field> {
  const result = await send(query, variables);
  expectSuccess(result);
  return rootFields(result)[0] as Field;
}
