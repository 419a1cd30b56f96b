import { type MouseEvent, useEffect, useEffectEvent } from "react";

/** The second half of a double tap would land on whichever ticket has moved under the finger. */
export function once(action: () => unknown): (event: MouseEvent) => void {
  return ({ detail }) => void (detail === 2 || action());
}

/** Keys by their `KeyboardEvent.key`, in lower case. A key that is held down counts once. */
export function useKeys(actions: Record<string, (() => unknown) | undefined>): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    const elsewhere = event.target instanceof Element && event.target.closest("input, select, dialog");
    const action = actions[event.key.toLowerCase()];
    if (!action || elsewhere || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
