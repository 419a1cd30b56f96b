/** A response to any operation that a user may write, so nothing in it is certain. */
export interface Result {
  data?: unknown;
  errors?: readonly { message: string; extensions?: Record<string, unknown> }[];
}

export function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((parent, key) => (parent as Record<string, unknown> | null | undefined)?.[key], value);
}

export function listAt(value: unknown, ...path: string[]): unknown[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found : [];
}

export function textAt(value: unknown, ...path: string[]): string | undefined {
  const found = at(value, ...path);
  return typeof found === "string" ? found : undefined;
}

export function rootFields({ data }: Result): unknown[] {
  return Object.values(data ?? {});
}

export function succeeded(result: Result): boolean {
  return !result.errors?.length && rootFields(result).every((field) => listAt(field, "userErrors").length === 0);
}

/** graphql-ws fails with an error, a list of GraphQL errors or a close event. */
export function describeFailure(failure: unknown): string {
  if (Array.isArray(failure)) return failure.map(describeFailure).join(" ");
  if (failure instanceof CloseEvent) return `The socket closed with ${failure.code}. ${failure.reason}`;
  return textAt(failure, "message") ?? "The server could not be reached.";
}
