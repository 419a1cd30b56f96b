import { createTransport, type TransportRequest } from "@graphiql/toolkit";
import { noteRun } from "../examples/progress";
import { activeIdentity, followSignIns, tokenOf } from "../identity/identities";
import { tabSubscriptions } from "../live/tabSubscriptions";
import { learnFrom } from "../values/known";
import { bearer, ENDPOINT } from "./request";
import { type Result, succeeded } from "./result";

export const transport = createTransport({
  url: ENDPOINT,
  supportedMethods: ["POST"],
  enableIncrementalDelivery: false,
  subscriptionClient: tabSubscriptions,
  fetch: fetchAsActiveIdentity,
});

async function fetchAsActiveIdentity(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const { query, variables = {}, operationName }: TransportRequest = JSON.parse(String(init?.body));
  // The schema is public, and loading it should not sign anybody in.
  if (operationName === "IntrospectionQuery") return fetch(url, init);

  const headers = Object.fromEntries(new Headers(init?.headers));
  // A token typed into the Headers pane wins over the chosen identity.
  const identity = headers.authorization ? undefined : activeIdentity();
  const response = await fetch(url, { ...init, headers: { ...bearer(await tokenOf(identity)), ...headers } });
  // A proxy's error page is not JSON; GraphiQL shows it as it came.
  if (!response.headers.get("content-type")?.includes("json")) return response;

  const result: Result = await response.clone().json();
  followSignIns(identity, variables, result);
  if (succeeded(result)) {
    learnFrom(variables, result);
    noteRun(query);
  }
  return response;
}
