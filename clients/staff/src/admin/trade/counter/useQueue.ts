import { useRef, useState } from "react";
import { errorMessage } from "../../../shared/errors";

/** Handles scans in the order in which they came, however fast. A task gives what went wrong, if anything did. */
export function useQueue() {
  const last = useRef<Promise<void>>(Promise.resolve());
  const [waiting, setWaiting] = useState(0);
  const [problem, setProblem] = useState<string>();

  function push(task: () => Promise<string | undefined>): void {
    setWaiting((count) => count + 1);
    setProblem(undefined);
    last.current = last.current.then(async () => {
      const found = await task().catch(errorMessage);
      if (found) setProblem(found);
      setWaiting((count) => count - 1);
    });
  }

  return { push, busy: waiting > 0, problem, dismiss: () => setProblem(undefined) };
}
