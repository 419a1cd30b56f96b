import { type RefCallback, useCallback, useState } from "react";
import { useStore } from "../shared/store";
import { textPercent } from "./preferences";

/** A ticket and its gap, in pixels at the usual text size. */
const TICKET = 272;

/** How many tickets fit side by side in the element that is given the ref. */
export function useColumns(): [number, RefCallback<HTMLElement>] {
  const [width, setWidth] = useState(0);
  const ref = useCallback((element: HTMLElement | null) => {
    if (!element) return;
    const observer = new ResizeObserver(() => setWidth(element.offsetWidth));
    observer.observe(element);
    setWidth(element.offsetWidth);
    return () => observer.disconnect();
  }, []);
  return [Math.max(1, Math.floor(width / ((TICKET * useStore(textPercent)) / 100))), ref];
}
