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

/** A store that outlasts the app where the phone allows storage, and works from memory where it does not. */
export function savedStore<Value>(name: string, initial: Value): Store<Value> {
  const key = `canteen.${name}`;
  const store = createStore(initial);
  try {
    store.set(Taro.getStorageSync<Value | "">(key) || initial);
  } catch {}
  store.subscribe(() => {
    try {
      Taro.setStorageSync(key, store.get() ?? "");
    } catch {}
  });
  return store;
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}
