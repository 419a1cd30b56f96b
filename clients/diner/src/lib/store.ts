import Taro from "@tarojs/taro";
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
      current = value;
      for (const listener of [...listeners]) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

const keyOf = (name: string): string => `canteen.${name}`;

/** What is in storage now, which another tab may have written. */
export function readSaved<Value>(name: string): Value | undefined {
  try {
    return Taro.getStorageSync<Value | "">(keyOf(name)) || undefined;
  } catch {
    return undefined;
  }
}

/** A store that outlasts the app where the phone allows storage, and works from memory where it does not. */
export function savedStore<Value>(name: string, initial: Value): Store<Value> {
  const store = createStore(readSaved<Value>(name) ?? initial);
  store.subscribe(() => {
    try {
      Taro.setStorageSync(keyOf(name), store.get() ?? "");
    } catch {}
  });
  return store;
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}
