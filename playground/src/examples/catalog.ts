import { getOperationAST, type OperationDefinitionNode, parse } from "graphql";

export type Audience = "anyone" | "diner" | "staff";

export interface Example {
  name: string;
  query: string;
  audience: Audience;
  operation: OperationDefinitionNode;
}

const files = import.meta.glob<string>("../../examples/*.graphql", { query: "?raw", import: "default", eager: true });

/** In the order of their file names, in which each can follow the one before. */
export const examples: Example[] = Object.entries(files)
  .sort(([left], [right]) => left.localeCompare(right))
  .map(([file, query]) => {
    const operation = getOperationAST(parse(query));
    const audience = audienceOf(query);
    if (!operation?.name || !audience) throw new Error(`${file} needs one named operation and a "Runs as:" line`);
    return { name: operation.name.value, query, audience, operation };
  });

export function audienceOf(query: string): Audience | undefined {
  return /^# Runs as: (anyone|diner|staff)\s*$/m.exec(query)?.[1] as Audience | undefined;
}
