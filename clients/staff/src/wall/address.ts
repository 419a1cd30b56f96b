import { type Store, storedStore } from "../shared/store";

/** A choice that the address can make, for a screen with no keyboard, and that this browser otherwise remembers. */
export function addressed(page: "kitchen" | "board", parameter: string): Store<string> {
  const store = storedStore(`canteen.${page}.${parameter}`, (stored) => (typeof stored === "string" ? stored : ""));
  const given = new URLSearchParams(location.search).get(parameter);
  if (given !== null) store.set(given);
  store.subscribe(() => {
    const url = new URL(location.href);
    url.searchParams.set(parameter, store.get());
    history.replaceState(null, "", url);
  });
  return store;
}
