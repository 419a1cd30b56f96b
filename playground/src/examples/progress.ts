import { create } from "zustand";

/** The documents that have run without an error or a refusal since the page was loaded. */
export const useProgress = create<{ ran: ReadonlySet<string> }>(() => ({ ran: new Set() }));

export function noteRun(query: string): void {
  useProgress.setState(({ ran }) => ({ ran: new Set(ran).add(query) }));
}
