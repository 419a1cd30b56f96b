import { useEffect, useEffectEvent } from "react";
import { asyncScheduler, defer, filter, retry, Subject, startWith, switchMap, throttleTime } from "rxjs";
import { ask, client } from "../../shared/client";
import { onReconnect } from "../../shared/socket";
import { useBranch } from "../shell/scope";
import { TradeCursorDocument, TradeEventsDocument } from "./events.graphql";

/** For a query that is asked again after an event: one in flight may have been answered before it. */
export const unshared = { context: { queryDeduplication: false } };

/** Asks a query again whenever the branch's orders change, or the one given does, at most once a second. */
export function useOrderEvents(query: { refetch(): Promise<unknown> }, orderId?: string): void {
  const branchId = useBranch().id;
  // The query shows its own error.
  const changed = useEffectEvent(() => void query.refetch().catch(() => undefined));
  useEffect(() => {
    const events = defer(() => ask(TradeCursorDocument, { branchId })).pipe(
      retry({ delay: 5000 }),
      switchMap(({ branch }) =>
        client
          .subscribe({
            query: TradeEventsDocument,
            variables: { branchId, after: branch?.eventCursor },
            fetchPolicy: "no-cache",
          })
          .pipe(
            filter(({ data }) => !orderId || data?.orderEvents.order.id === orderId),
            // The query may be older than the cursor.
            startWith(undefined),
          ),
      ),
    );
    const reconnects = new Subject<void>();
    const stop = onReconnect(() => reconnects.next());
    const watching = reconnects
      .pipe(
        startWith(undefined),
        switchMap(() => events),
        throttleTime(1000, asyncScheduler, { leading: true, trailing: true }),
      )
      .subscribe(() => changed());
    return () => {
      stop();
      watching.unsubscribe();
    };
  }, [branchId, orderId]);
}
