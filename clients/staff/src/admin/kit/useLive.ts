import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useSubscription } from "@apollo/client/react";
import type { QueryState } from "./states";

/** A subscription that starts with how things stand, in the shape that `Loaded` takes. */
export function useLive<Data, Variables extends OperationVariables>(
  subscription: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): QueryState<Data> {
  const { data, error, restart } = useSubscription<Data, OperationVariables>(subscription, {
    variables,
    fetchPolicy: "no-cache",
  });
  return { data, error, refetch: async () => restart() };
}
