import { type Client, type ClientOptions, createClient } from "graphql-ws";
import { onTestFinished } from "vitest";
import WebSocket from "ws";
import { bearer } from "../../../playground/src/api/request";
import type { Server } from "./server";

export type Token = string | (() => Promise<string>);

/** A stock graphql-ws client that lasts for the current test. */
export function openSocket(server: Server, token?: Token, options?: Partial<ClientOptions>): Client {
  const client = createClient({
    url: server.url.replace("http", "ws"),
    webSocketImpl: WebSocket,
    connectionParams: async () => bearer(typeof token === "function" ? await token() : token),
    ...options,
  });
  // Not awaited: it waits for a connection, which a held-back retry never makes.
  onTestFinished(() => void Promise.resolve(client.dispose()).catch(() => {}));
  return client;
}
