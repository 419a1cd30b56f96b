// The last answer to each query, so that a page shows at once what it showed before, and then what is true now.
import { language } from "@/lib/language";
import { createStore, type Store } from "@/lib/store";
import { ask } from "./client";
import { asFailure, type Failure } from "./failure";
import { send } from "./http";
import type { Operation } from "./operation";
import { identity } from "./session";
import { interrupted } from "./socket";

const KEPT = 100;

export interface Answer<Data> {
  data?: Data;
  failure?: Failure;
}

export class Query<Data> {
  readonly answer: Store<Answer<Data>> = createStore({});
  readers = 0;
  /** A reply to any earlier turn is out of date. */
  private turn = 0;

  constructor(private readonly request: () => Promise<Data>) {}

  put(data: Data): void {
    this.turn++;
    this.answer.set({ data });
  }

  async refresh(): Promise<void> {
    const turn = ++this.turn;
    const answer = await this.request().then(
      (data) => ({ data }),
      (error) => ({ data: this.answer.get().data, failure: asFailure(error) }),
    );
    if (turn === this.turn) this.answer.set(answer);
  }
}

const queries = new Map<string, Query<unknown>>();

export function queryFor<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: Variables,
  anonymous = false,
): Query<Data> {
  const key = JSON.stringify([operation.name, variables, anonymous || identity.get()]);
  // The key names the operation, and so fixes the type.
  const known = queries.get(key) as Query<Data> | undefined;
  if (known) return known;
  for (const [old, { readers }] of queries) {
    if (queries.size >= KEPT && readers === 0) queries.delete(old);
  }
  const query = new Query(() => (anonymous ? send : ask)(operation, variables));
  queries.set(key, query);
  return query;
}

/** Asks again for all that is on screen. */
export async function refreshQueries(): Promise<void> {
  await Promise.all([...queries.values()].map((query) => query.readers > 0 && query.refresh()));
}

language.subscribe(refreshQueries);

let wasInterrupted = false;
interrupted.subscribe(() => {
  if (wasInterrupted && !interrupted.get()) void refreshQueries();
  wasInterrupted = interrupted.get();
});
