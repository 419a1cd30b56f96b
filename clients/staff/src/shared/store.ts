import { useSyncExternalStore } from "react";

export interface Store<Value> {
  get(): Value;
  set(value: Value): void;
  subscribe(listener: () => void): () => void;
}

export function createStore<Value>(initial: Value): Store<Value> {
  let current = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => current,
    set(value) {
      if (Object.is(value, current)) return;
      current = value;
      for (const listener of [...listeners]) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

/** A store that outlives the page. `read` gets whatever was found there, and must make a value of it. */
export function storedStore<Value>(
  key: string,
  read: (stored: unknown) => Value,
  { followTabs = false } = {},
): Store<Value> {
  const load = (): Value => {
    try {
      return read(JSON.parse(localStorage.getItem(key) ?? "null"));
    } catch {
      return read(null);
    }
  };
  const store = createStore(load());
  if (followTabs) addEventListener("storage", (event) => (event.key ?? key) === key && store.set(load()));
  return {
    ...store,
    set(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value ?? null));
      } catch {
        // Storage is blocked or full: the value lasts as long as the page.
      }
      store.set(value);
    },
  };
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}
