import { useCallback, useRef, useState } from "react";
import { type Feed, useFeed } from "../wall/follow";
import { BoardCodesDocument, type BoardCodesSubscription } from "./board.graphql";
import { call } from "./speech";

export interface Codes {
  preparing: string[];
  /** The last to become ready first. */
  ready: string[];
  /** When this screen saw each become ready, by its own clock; 0 for those that already were. */
  since: ReadonlyMap<string, number>;
}

export function useCodes(branchId: string): { codes?: Codes; feed: Feed } {
  const [codes, setCodes] = useState<Codes>();
  const seen = useRef<Codes["since"]>(undefined);
  const take = useCallback(({ pickupBoard: { preparing, ready } }: BoardCodesSubscription) => {
    const before = seen.current;
    const arrival = before ? Date.now() : 0;
    const since = new Map(ready.map((code) => [code, before?.get(code) ?? arrival]));
    if (before) call(...ready.filter((code) => !before.has(code)));
    seen.current = since;
    setCodes({ preparing, since, ready: ready.toReversed().sort((a, b) => (since.get(b) ?? 0) - (since.get(a) ?? 0)) });
  }, []);
  return { codes, feed: useFeed(BoardCodesDocument, branchId, take) };
}
