import { CombinedGraphQLErrors } from "@apollo/client";
import { texts } from "./i18n";

const t = texts({
  unreachable: [
    "The server cannot be reached. Check the network, then try again.",
    "无法连接服务器，请检查网络后重试。",
  ],
});

/** The `extensions.code` of a top-level error; undefined if the server never answered. */
export function errorCode(error: unknown): string | undefined {
  const code = CombinedGraphQLErrors.is(error) ? error.errors[0]?.extensions?.code : undefined;
  return typeof code === "string" ? code : undefined;
}

/** What to tell a person about a request that failed. */
export function errorMessage(error: unknown): string {
  return (CombinedGraphQLErrors.is(error) && error.errors[0]?.message) || t.unreachable;
}
