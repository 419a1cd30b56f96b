import type { SubscriptionRequest } from "@graphiql/toolkit";
import type { FormattedExecutionResult } from "graphql";
import { CloseCode, createClient, type Sink } from "graphql-ws";
import { create } from "zustand";
import { bearer, ENDPOINT, type Variables } from "../api/request";
import { at, describeFailure, rootFields, textAt } from "../api/result";
import { activeIdentity, forgetToken, labelOf, tokenOf } from "../identity/identities";

const EVENTS_KEPT = 50;

export interface Watch {
  title: string;
  status: string;
  /** Newest first. */
  events: { number: number; receivedAt: Date; result: FormattedExecutionResult }[];
  stop(): void;
}

/** The running subscriptions, by who sent what. */
export const useWatches = create<Record<string, Watch>>(() => ({}));

/** Each has a socket of its own, so that it stays with the identity that started it. */
export function startWatch(request: SubscriptionRequest, sink: Sink<FormattedExecutionResult>): Watch {
  const identity = activeIdentity();
  const key = JSON.stringify([identity, request]);
  useWatches.getState()[key]?.stop();

  let stopped = false;
  const update = (change: Partial<Watch>) => {
    Object.assign(watch, change);
    if (!stopped) useWatches.setState({ [key]: { ...watch } });
  };
  const client = createClient({
    url: `${location.origin.replace(/^http/, "ws")}${ENDPOINT}`,
    connectionParams: async () => bearer(await tokenOf(identity)),
    shouldRetry: () => true,
    on: {
      connected: () => update({ status: "listening" }),
      closed: (event) => {
        if (at(event, "code") === CloseCode.Forbidden) forgetToken(identity);
        if (at(event, "code") !== 1000) update({ status: "reconnecting" });
      },
    },
  });
  const payload = { ...request };
  const unsubscribe = client.subscribe<Variables, Variables>(payload, {
    next: (result) => {
      // The client sends this same object again after a reconnect, which so resumes where it left off.
      const after = textAt(rootFields(result)[0], "cursor");
      if (after) payload.variables = { ...payload.variables, after };
      const event = { number: (watch.events[0]?.number ?? 0) + 1, receivedAt: new Date(), result };
      update({ events: [event, ...watch.events].slice(0, EVENTS_KEPT) });
      sink.next(result);
    },
    error: (failure) => {
      update({ status: describeFailure(failure) });
      sink.error(Array.isArray(failure) ? failure : new Error(watch.status));
    },
    complete: () => {
      update({ status: "ended" });
      sink.complete();
    },
  });
  const watch: Watch = {
    title: `${request.operationName ?? "Subscription"} as ${labelOf(identity)}`,
    status: "connecting",
    events: [],
    stop: () => {
      if (stopped) return;
      stopped = true;
      unsubscribe();
      useWatches.setState(({ [key]: _stopped, ...others }) => others, true);
    },
  };
  update({});
  return watch;
}
