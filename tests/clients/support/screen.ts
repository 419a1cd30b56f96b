import { EventEmitter, once } from "node:events";
import type { Client, Sink } from "graphql-ws";
import { expect } from "vitest";
import type { Variables } from "../../../playground/src/api/request";
import { at, type Result, rootFields } from "../../../playground/src/api/result";
import { type Branch, eventCursor } from "./branch";
import type { Server } from "./server";
import { openSocket, type Token } from "./socket";

/** Starts a subscription over the socket, by whichever client is under test. */
export type Subscribe = (socket: Client, query: string, variables: Variables, sink: Sink<Result>) => void;

interface OrderEvent {
  cursor: string;
  kind: string;
  order: { id: string; status: string; total: number; pickupCode: string | null };
}

/** A kitchen screen on one feed. Once cut off it stays away until `comeBack`, so that a test can act in the gap. */
export class Screen {
  readonly events: OrderEvent[] = [];
  readonly closeCodes: unknown[] = [];
  connections = 0;
  private readonly failures: unknown[] = [];
  private readonly gate = new EventEmitter();

  constructor(
    private readonly server: Server,
    private readonly branch: Branch,
    private readonly subscribe: Subscribe,
  ) {}

  async watch(feed: "newOrder" | "orderReminder", token: Token = this.branch.managerToken): Promise<this> {
    const start = await eventCursor(this.server, this.branch.id, this.branch.managerToken);
    const socket = openSocket(this.server, token, {
      // The client repeats its subscription after a reconnect; this moves the cursor up to the last event seen.
      jsonMessageReplacer: (key, value) => (key === "after" ? (this.events.at(-1)?.cursor ?? value) : value),
      retryWait: async () => void (await once(this.gate, "open")),
      on: {
        connected: () => this.connections++,
        closed: (event) => this.closeCodes.push(at(event, "code")),
      },
    });
    const query = `subscription Feed($branchId: ID!, $after: String) {
      ${feed}(branchId: $branchId, after: $after) { cursor kind order { id status total pickupCode } }
    }`;
    this.subscribe(
      socket,
      query,
      { branchId: this.branch.id, after: start },
      {
        next: (result) =>
          result.errors ? this.failures.push(result.errors) : this.events.push(rootFields(result)[0] as OrderEvent),
        error: (failure) => this.failures.push(failure),
        complete: () => this.failures.push("The feed ended."),
      },
    );
    await expect.poll(() => this.connections).toBe(1);
    return this;
  }

  async comeBack(): Promise<void> {
    await expect.poll(() => this.gate.listenerCount("open"), { message: "the client is to retry" }).toBe(1);
    this.gate.emit("open");
  }

  /** Waits until exactly these orders have come, in this order. */
  async shows(...orderIds: string[]): Promise<void> {
    await expect
      .poll(() => ({ orderIds: this.events.map(({ order }) => order.id), failures: this.failures }))
      .toEqual({ orderIds, failures: [] });
  }
}
