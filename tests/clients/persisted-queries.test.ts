import { createHash } from "node:crypto";
import { ApolloClient, gql, HttpLink, InMemoryCache } from "@apollo/client";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { expect, test } from "vitest";
import { openBranch } from "./support/branch";
import { serverForFile } from "./support/server";

const server = serverForFile("serve");

test.each(["POST", "GET"])("a query is sent in full once, then by its hash alone, by %s", async (method) => {
  const branch = await openBranch(server);
  const sent: string[] = [];
  const http = new HttpLink({
    uri: server.url,
    fetch: (url, init) => {
      const hasText = init?.body
        ? "query" in JSON.parse(String(init.body))
        : new URL(String(url)).searchParams.has("query");
      sent.push(`${init?.method} ${hasText ? "text" : "hash"}`);
      return fetch(url, init);
    },
  });
  const persisted = new PersistedQueryLink({
    sha256: (text) => createHash("sha256").update(text).digest("hex"),
    useGETForHashedQueries: method === "GET",
  });
  const client = new ApolloClient({ cache: new InMemoryCache(), link: persisted.concat(http) });
  // Named after the method, so that each case starts with a hash that the server has not seen.
  const query = gql(`query By${method}($id: ID!) { menu(branchId: $id) { sections { entries { item { name } } } } }`);
  const readMenu = () => client.query({ query, variables: { id: branch.id }, fetchPolicy: "no-cache" });

  const first = await readMenu();
  const second = await readMenu();

  expect(sent).toEqual([`${method} hash`, "POST text", `${method} hash`]);
  expect(first.data).toMatchObject({ menu: { sections: [{ entries: [{ item: { name: "Laksa" } }] }] } });
  expect(second.data).toEqual(first.data);
});
