import { useEffect, useRef } from "react";

/** Puts the focus on a form's first control. `autoFocus` comes too early for a dialog, which then takes it itself. */
export function FocusFirst() {
  const marker = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    marker.current
      ?.closest("form")
      ?.querySelector<HTMLElement>("input:enabled:not([type=radio]), input:checked")
      ?.focus();
  }, []);
  return <span ref={marker} />;
}
