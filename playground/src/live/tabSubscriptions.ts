import type { TabsState } from "@graphiql/react";
import type { SubscriptionClient } from "@graphiql/toolkit";
import type { FormattedExecutionResult } from "graphql";
import { noteRun } from "../examples/progress";
import { startWatch } from "./watches";

let openTabId: string | undefined;

export function noteOpenTab({ tabs, activeTabIndex }: TabsState): void {
  openTabId = tabs[activeTabIndex]?.id;
}

/** Shows a watch in the tab that started it, and lets it run on when that tab is left. */
export const tabSubscriptions: SubscriptionClient = {
  iterate(request) {
    const tabId = openTabId;
    let tab: ReadableStreamDefaultController<FormattedExecutionResult> | undefined;
    const results = new ReadableStream<FormattedExecutionResult>({
      start: (controller) => {
        tab = controller;
      },
      cancel: () => {
        tab = undefined;
        // GraphiQL lets go in the same way for Stop and for a change of tab, and only then changes the tab.
        queueMicrotask(() => openTabId === tabId && watch.stop());
      },
    }).getReader();
    const watch = startWatch(request, {
      next: (result) => tab?.enqueue(result),
      error: (failure) => tab?.error(failure),
      complete: () => tab?.close(),
    });
    noteRun(request.query);
    return iteratorOver(results);
  },
};

// Safari's streams are not iterable by themselves.
function iteratorOver<T>(reader: ReadableStreamDefaultReader<T>): AsyncIterableIterator<T> {
  return {
    next: () => reader.read() as Promise<IteratorResult<T>>,
    return: () => reader.cancel().then(() => ({ done: true, value: undefined })),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
