import { Kind, type OperationDefinitionNode } from "graphql";
import type { Variables } from "../api/request";

/** The known values that the operations declare, and a blank for each other text that they require. */
export function valuesFor(operations: readonly OperationDefinitionNode[], known: Variables): Variables {
  const values: Variables = {};
  for (const { variable, type, defaultValue } of operations.flatMap((each) => each.variableDefinitions ?? [])) {
    const name = variable.name.value;
    const required = !defaultValue && type.kind === Kind.NON_NULL_TYPE ? type.type : undefined;
    const needsText = required?.kind === Kind.NAMED_TYPE && ["ID", "String"].includes(required.name.value);
    const value = known[name] ?? (needsText ? "" : undefined);
    if (value !== undefined) values[name] = value;
  }
  return values;
}

/** The offered values that may be written: a variable that differs from what was last written is the user's. */
export function writable(offered: Variables, current: Variables, written: Variables): Variables {
  const isOurs = (name: string) => !(name in current) || same(current[name], written[name]);
  return Object.fromEntries(Object.entries(offered).filter(([name]) => isOurs(name)));
}

export function same(left: unknown, right: unknown): boolean {
  return JSON.stringify(left) === JSON.stringify(right);
}
