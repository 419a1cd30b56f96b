import { ApolloLink, HttpLink } from "@apollo/client";
import { tap } from "rxjs";
import { language } from "./i18n";
import { forgetSession, session } from "./session";

const TIMEOUT = 30_000;

/** HTTP headers, and equally the payload that opens a socket. */
export function credentials(): Record<string, string> {
  const token = session.get()?.token;
  return { "accept-language": language, ...(token && { authorization: `Bearer ${token}` }) };
}

/** Without a limit, a request on a dead network would keep its button busy for minutes. */
const fetchInTime: typeof fetch = (url, init) =>
  fetch(url, {
    ...init,
    signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT), ...(init?.signal ? [init.signal] : [])]),
  });

/** The multipart request specification, for the one file that the API takes in a request. */
function fetchWithFile(variable: string, file: File): typeof fetch {
  return (url, init) => {
    const operations = JSON.parse(String(init?.body));
    operations.variables[variable] = null;
    const body = new FormData();
    body.set("operations", JSON.stringify(operations));
    body.set("map", JSON.stringify({ 0: [`variables.${variable}`] }));
    body.set("0", file);
    const headers = new Headers(init?.headers);
    headers.delete("content-type");
    return fetch(url, { ...init, headers, body });
  };
}

export const httpLink = new ApolloLink((operation, forward) => {
  const sentAs = session.get();
  const upload = Object.entries(operation.variables).find(([, value]) => value instanceof File);
  return new HttpLink({
    uri: "/graphql",
    headers: credentials(),
    fetch: upload ? fetchWithFile(...upload) : fetchInTime,
  })
    .request(operation, forward)
    .pipe(
      tap(({ errors }) => {
        if (errors?.some(({ extensions }) => extensions?.code === "UNAUTHENTICATED")) forgetSession(sentAs);
      }),
    );
});
