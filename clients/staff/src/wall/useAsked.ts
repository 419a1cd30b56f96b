import { useEffect, useState } from "react";
import { errorMessage } from "../shared/errors";
import { onReconnect } from "../shared/socket";

const REFRESH = 60_000;
const RETRY = 5000;

/** Loads, and keeps loading, with nobody there to press "Try again". A failure keeps the last answer. */
export function useAsked<Data>(load: () => Promise<Data>): { data?: Data; problem?: string } {
  const [state, setState] = useState<{ data?: Data; problem?: string }>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let turn = 0;
    async function refresh(): Promise<void> {
      const mine = ++turn;
      clearTimeout(timer);
      const found = await load().then(
        (data) => ({ data, problem: undefined }),
        (error: unknown) => ({ problem: errorMessage(error) }),
      );
      if (mine !== turn) return;
      setState((before) => ({ ...before, ...found }));
      timer = setTimeout(refresh, found.problem ? RETRY : REFRESH);
    }
    void refresh();
    const unwatch = onReconnect(refresh);
    return () => {
      turn++;
      clearTimeout(timer);
      unwatch();
    };
  }, [load]);
  return state;
}
