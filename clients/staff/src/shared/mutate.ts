import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { client } from "./client";
import type { RefusalFragment } from "./signIn.graphql";

export type Refusal = RefusalFragment;

export interface Payload {
  userErrors: readonly Refusal[];
}

/** Runs a mutation of one root field, and gives that field. A top-level error is thrown. */
export async function mutate<Data extends Record<keyof Data, Payload>, Variables extends OperationVariables>(
  mutation: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<Data[keyof Data]> {
  const { data } = await client.mutate<unknown, OperationVariables>({ mutation, variables });
  return Object.values(data as Data)[0] as Data[keyof Data];
}
