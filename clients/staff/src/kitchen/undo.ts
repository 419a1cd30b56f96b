import { createStore } from "../shared/store";
import { attempt, busy, Refused } from "./work";

interface Deed {
  label: string;
  takeBack(): Promise<unknown>;
}

const KEPT = 20;

/** What this screen did, latest last. */
export const deeds = createStore<Deed[]>([]);

export function remember(label: string, takeBack: Deed["takeBack"]): void {
  deeds.set([...deeds.get(), { label, takeBack }].slice(-KEPT));
}

export async function undo(): Promise<void> {
  // The latest step is not on the list until it has been answered.
  if (busy.get().size > 0) return;
  const deed = deeds.get().at(-1);
  const forget = () => deeds.set(deeds.get().filter((each) => each !== deed));
  return attempt(["undo"], async () => {
    try {
      await deed?.takeBack();
      forget();
    } catch (error) {
      // One that never reached the server can be tried again.
      if (error instanceof Refused) forget();
      throw error;
    }
  });
}
