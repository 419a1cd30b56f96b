import { createContext, useContext, useEffect, useRef, useState } from "react";
import { createStore, useStore } from "@/lib/store";
import { asFailure, type Failure } from "./failure";
import type { Operation } from "./operation";
import { type Answer, queryFor, refreshQueries } from "./queries";
import { subscribe } from "./socket";

/** False while another page covers this one, which then asks for nothing. */
export const PageShown = createContext(true);

interface Options {
  /** Needs no sign-in. */
  anonymous?: boolean;
  /** While new variables are being answered, gives the answer to the last ones. */
  keepPrevious?: boolean;
  everyMs?: number;
}

export interface Asked<Data> extends Answer<Data> {
  /** Whether `data` answers earlier variables. */
  stale: boolean;
  put(data: Data): void;
  refresh(): void;
}

const UNASKED = createStore<Answer<never>>({});

/** With null for variables it asks nothing. */
export function useQuery<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables> | null,
  { anonymous, keepPrevious, everyMs }: Options = {},
): Asked<Data> {
  const query = variables === null ? null : queryFor(operation, variables, anonymous);
  const answer = useStore<Answer<Data>>(query?.answer ?? UNASKED);
  const shown = useContext(PageShown);
  useEffect(() => {
    if (!query || !shown) return;
    if (query.readers++ === 0) void query.refresh();
    const timer = everyMs ? setInterval(() => query.refresh(), everyMs) : undefined;
    return () => {
      query.readers--;
      clearInterval(timer);
    };
  }, [query, shown, everyMs]);

  const previous = useRef<Data>();
  if (answer.data || !keepPrevious || !query) previous.current = answer.data;
  return {
    data: previous.current,
    failure: answer.failure,
    stale: previous.current !== answer.data,
    put: (data) => query?.put(data),
    refresh: () => void query?.refresh(),
  };
}

export function useSubscription<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables> | null,
  next: (data: Data) => void,
  failed: (failure: Failure) => void = refreshQueries,
): void {
  const handlers = useRef({ next, failed });
  handlers.current = { next, failed };
  const key = useContext(PageShown) && variables !== null ? JSON.stringify(variables) : null;
  useEffect(() => {
    if (key === null) return;
    return subscribe<Data, Variables>(
      operation,
      JSON.parse(key),
      (data) => handlers.current.next(data),
      (failure) => handlers.current.failed(failure),
    );
  }, [operation, key]);
}

export interface Action {
  busy: boolean;
  failure: Failure | undefined;
  /** Does nothing while an earlier run is going, so a double tap counts once. Afterwards the page is refreshed. */
  run(work: () => Promise<unknown>): void;
}

export function useAction(): Action {
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; failure?: Failure }>({ busy: false });
  const run = async (work: () => Promise<unknown>) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    const failure = await work().then(() => undefined, asFailure);
    if (!failure?.inDoubt) await refreshQueries();
    running.current = false;
    setState({ busy: false, failure });
  };
  return { busy: state.busy, failure: state.failure, run: (work) => void run(work) };
}

/** A value once it has stopped changing, as a search does when typing pauses. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 200);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
