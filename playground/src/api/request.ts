import type { FormattedExecutionResult } from "graphql";

export const ENDPOINT = "/graphql";

export type Variables = Record<string, unknown>;

/** The same shape serves as HTTP headers and as the payload of `connection_init`. */
export function bearer(token: string | undefined): Record<string, string> {
  return token ? { authorization: `Bearer ${token}` } : {};
}

/** For the playground's own requests, which appear in no tab. */
export async function request<Data>(query: string, variables?: Variables): Promise<Data> {
  const response = await fetch(ENDPOINT, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = (await response.json()) as FormattedExecutionResult<Data>;
  if (errors?.[0] || !data) throw new Error(errors?.[0]?.message ?? `The server answered ${response.status}.`);
  return data;
}
