import { ApolloLink } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { createClient } from "graphql-ws";
import { retry, timer } from "rxjs";
import { credentials } from "./http";
import { onSignInChange } from "./session";
import { createStore } from "./store";

/** "connecting" only until the first attempt ends. */
export const connection = createStore<"connecting" | "online" | "offline">("connecting");

const PATIENCE = 10_000;
let pongDue: ReturnType<typeof setTimeout> | undefined;

/** Spread out, so that a restarted server is not met by every screen at once. */
function pause(attempt: number): number {
  return Math.min(250 * 2 ** attempt, 4000) * (1 + Math.random() / 2);
}

export const socket = createClient({
  url: `${location.origin.replace(/^http/, "ws")}/graphql`,
  connectionParams: credentials,
  // Open even with nothing subscribed, because its state is what tells a page that it is offline.
  lazy: false,
  onNonLazyError: () => connection.set("offline"),
  retryAttempts: Number.POSITIVE_INFINITY,
  shouldRetry: () => true,
  retryWait: (attempt) => new Promise((resolve) => setTimeout(resolve, pause(attempt))),
  keepAlive: PATIENCE,
  connectionAckWaitTimeout: PATIENCE,
  on: {
    connected: () => connection.set("online"),
    closed() {
      clearTimeout(pongDue);
      connection.set("offline");
    },
    // A pulled cable closes nothing, and shows only as a missing pong.
    ping(received) {
      if (!received) pongDue = setTimeout(() => socket.terminate(), PATIENCE);
    },
    pong(received) {
      if (received) clearTimeout(pongDue);
    },
  },
});

onSignInChange(() => socket.terminate());

/** graphql-ws gives up at some close codes; a subscription starts again even then. */
export const socketLink = new ApolloLink((operation, forward) =>
  forward(operation).pipe(retry({ delay: (_error, attempt) => timer(pause(attempt)), resetOnSuccess: true })),
).concat(new GraphQLWsLink(socket));

/** Calls back whenever the socket returns after a gap. The function returned stops that. */
export function onReconnect(listener: () => void): () => void {
  let before = connection.get();
  return connection.subscribe(() => {
    const returned = before === "offline" && connection.get() === "online";
    before = connection.get();
    if (returned) listener();
  });
}
