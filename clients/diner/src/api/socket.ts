// graphql-transport-ws, over whichever socket the platform has. Every subscription of a diner's starts with how
// things stand, so subscribing again after a gap misses nothing.
import { ViewerQuery } from "@/generated/operations";
import { language } from "@/lib/language";
import { createStore } from "@/lib/store";
import { platform } from "@/platform";
import type { Connection } from "@/platform/types";
import { ask } from "./client";
import { type Failure, fromError } from "./failure";
import { credentials } from "./http";
import type { GraphqlError, Operation, Result } from "./operation";
import { currentToken, identity } from "./session";

type Message =
  | { type: "connection_ack" | "ping" | "pong" }
  | { type: "next"; id: string; payload: Result<unknown> }
  | { type: "error"; id: string; payload: GraphqlError[] }
  | { type: "complete"; id: string };

interface Watch {
  payload: { query: string; variables: unknown };
  next(data: unknown): void;
  failed(failure: Failure): void;
}

const TOKEN_REFUSED = 4403;
const QUIET_MS = 15_000;
const PATIENCE_MS = 8000;
const LONGEST_RETRY_MS = 10_000;

/** True while what is on screen may be behind. */
export const interrupted = createStore(false);

const watches = new Map<string, Watch>();
let lastId = 0;
let failures = 0;
let timer: ReturnType<typeof setTimeout> | undefined;
/** Events of any other link are late, and ignored. */
let link: { connection?: Connection; ready: boolean } | null = null;

function after(milliseconds: number, act: () => void): void {
  clearTimeout(timer);
  timer = setTimeout(act, milliseconds);
}

function say(message: object): void {
  if (link?.ready) link.connection?.send(JSON.stringify(message));
}

function drop(): void {
  const connection = link?.connection;
  link = null;
  clearTimeout(timer);
  connection?.close();
}

function lost(code?: number): void {
  drop();
  // Asking over HTTP tells an ended sign-in from a renewed one, and replaces it.
  if (code === TOKEN_REFUSED) ask(ViewerQuery, {}).catch(() => {});
  if (failures > 0) interrupted.set(true);
  after(Math.min(LONGEST_RETRY_MS, 500 * 2 ** failures++) * (0.5 + Math.random() / 2), reconnect);
}

function deliver(id: string, { data, errors }: Result<unknown>): void {
  const watch = watches.get(id);
  const failure = errors?.[0] && fromError(errors[0]);
  if (!failure) watch?.next(data);
  else if (failure.inDoubt) lost();
  else if (watches.delete(id)) watch?.failed(failure);
}

function receive(message: Message): void {
  // A phone that changes network gets no close: only an unanswered ping shows it.
  after(QUIET_MS, () => {
    say({ type: "ping" });
    after(PATIENCE_MS, lost);
  });
  if (message.type === "ping") say({ type: "pong" });
  if (message.type === "connection_ack" && link) {
    link.ready = true;
    failures = 0;
    interrupted.set(false);
    for (const [id, { payload }] of watches) say({ type: "subscribe", id, payload });
  }
  if (message.type === "complete") watches.delete(message.id);
  if (message.type === "next") deliver(message.id, message.payload);
  if (message.type === "error") deliver(message.id, { errors: message.payload });
}

export function reconnect(): void {
  drop();
  if (watches.size === 0) {
    interrupted.set(false);
    return;
  }
  const own: NonNullable<typeof link> = { ready: false };
  link = own;
  after(PATIENCE_MS, lost);
  currentToken().then(
    (token) => {
      if (link !== own) return;
      const init = JSON.stringify({ type: "connection_init", payload: credentials(token) });
      own.connection = platform.connect("/graphql", "graphql-transport-ws", {
        opened: () => link === own && own.connection?.send(init),
        received: (text) => link === own && receive(JSON.parse(text)),
        closed: (code) => link === own && lost(code),
      });
    },
    () => link === own && lost(),
  );
}

identity.subscribe(reconnect);
language.subscribe(reconnect);

/** Returns what ends it. */
export function subscribe<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: Variables,
  next: (data: Data) => void,
  failed: (failure: Failure) => void,
): () => void {
  const id = String(++lastId);
  const payload = { query: operation.text, variables };
  watches.set(id, { payload, next, failed });
  if (link) say({ type: "subscribe", id, payload });
  else reconnect();
  return () => {
    if (watches.delete(id)) say({ type: "complete", id });
  };
}
