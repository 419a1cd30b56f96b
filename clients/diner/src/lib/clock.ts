import { useEffect, useState } from "react";

// The Date header is in whole seconds and takes time to arrive, so a small gap says nothing.
const NOTICEABLE_MS = 5000;
let skew = 0;

/** Deadlines are the server's, and a phone's clock can be wrong. */
export function noteServerTime(date: string | null | undefined): void {
  const gap = Date.parse(date ?? "") - Date.now();
  if (!Number.isNaN(gap)) skew = Math.abs(gap) > NOTICEABLE_MS ? gap : 0;
}

export const now = (): number => Date.now() + skew;

export function useSecondsUntil(instant: string): number {
  const [time, setTime] = useState(now);
  useEffect(() => {
    const timer = setInterval(() => setTime(now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return Math.max(0, Math.ceil((Date.parse(instant) - time) / 1000));
}
