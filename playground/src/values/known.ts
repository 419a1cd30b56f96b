import { create } from "zustand";
import type { Demo } from "../api/demo";
import { request, type Variables } from "../api/request";
import type { Result } from "../api/result";
import { firstValues, valuesFrom } from "./learn";

export const useKnownValues = create<Variables>(() => ({}));

export async function seedValues(demo: Demo | undefined): Promise<void> {
  useKnownValues.setState({ branchId: demo ? undefined : await firstBranchId(), ...firstValues(demo) });
}

export function learnFrom(sent: Variables, result: Result): void {
  useKnownValues.setState(valuesFrom(sent, result));
}

function firstBranchId(): Promise<string | undefined> {
  return request<{ branches: { nodes: { id: string }[] } }>("{ branches(first: 1) { nodes { id } } }").then(
    ({ branches }) => branches.nodes[0]?.id,
    // GraphiQL reports a server that is out of reach, when it asks for the schema.
    () => undefined,
  );
}
