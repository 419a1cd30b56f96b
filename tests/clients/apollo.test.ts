import { ApolloClient, gql, HttpLink, InMemoryCache } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { expect, test } from "vitest";
import { bearer } from "../../playground/src/api/request";
import { dinerToken, openBranch } from "./support/branch";
import { buy } from "./support/diner";
import type { Send } from "./support/http";
import type { Subscribe } from "./support/screen";
import { serverForFile } from "./support/server";
import { orderingStories } from "./support/stories";

const server = serverForFile("serve");

function clientAs(token: string): ApolloClient {
  return new ApolloClient({
    cache: new InMemoryCache(),
    link: new HttpLink({ uri: server.url, headers: bearer(token) }),
  });
}

function sendBy(client: ApolloClient): Send {
  return (query, variables) => client.mutate({ mutation: gql(query), variables });
}

const subscribe: Subscribe = (socket, query, variables, sink) =>
  new ApolloClient({ cache: new InMemoryCache(), link: new GraphQLWsLink(socket) })
    .subscribe({ query: gql(query), variables })
    .subscribe({ ...sink, next: ({ data, error }) => (error ? sink.error(error) : sink.next({ data })) });

orderingStories(server, (token) => sendBy(clientAs(token)), subscribe);

test("paying updates the order in Apollo's normalised cache", async () => {
  const client = clientAs(await dinerToken(server));

  const id = await buy(sendBy(client), await openBranch(server));

  const cached = client.readFragment({ id: `Order:${id}`, fragment: gql("fragment Progress on Order { status }") });
  expect(cached).toMatchObject({ status: "TO_BE_CONFIRMED" });
});
