import {
  ApolloClient,
  ApolloLink,
  InMemoryCache,
  type OperationVariables,
  type TypedDocumentNode,
} from "@apollo/client";
import { possibleTypes } from "../schema.graphql";
import { httpLink } from "./http";
import { onSignInChange } from "./session";
import { socketLink } from "./socket";

export const client = new ApolloClient({
  link: ApolloLink.split(({ operationType }) => operationType === "subscription", socketLink, httpLink),
  cache: new InMemoryCache({ possibleTypes }),
  // Others change the same records, so what is cached is shown only until the server has answered.
  defaultOptions: {
    watchQuery: {
      fetchPolicy: "cache-and-network",
      nextFetchPolicy: (policy, { reason, initialFetchPolicy }) =>
        reason === "variables-changed" ? initialFetchPolicy : policy === "cache-and-network" ? "cache-first" : policy,
    },
  },
});

onSignInChange(() => void client.cache.reset());

/** Asks the server once, past the cache. A top-level error is thrown. */
export async function ask<Data, Variables extends OperationVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<Data> {
  // Not shared with a request in flight, whose answer may be from before a change.
  const context = { queryDeduplication: false };
  const { data } = await client.query<unknown, OperationVariables>({
    query,
    variables,
    context,
    fetchPolicy: "no-cache",
  });
  return data as Data;
}
