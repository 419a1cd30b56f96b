import { Input, type InputProps, type InputRef } from "antd";
import { type RefObject, useEffect, useEffectEvent, useState } from "react";

/** Keys that are pressed anywhere on the page, unless a dialog is open. */
function useKeyDown(listener: (event: KeyboardEvent) => void): void {
  const pressed = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("[aria-modal]")) return;
    listener(event);
  });
  useEffect(() => {
    const forward = (event: KeyboardEvent) => pressed(event);
    addEventListener("keydown", forward);
    return () => removeEventListener("keydown", forward);
  }, []);
}

export function useShortcuts(shortcuts: Record<string, (() => void) | undefined>): void {
  useKeyDown((event) => {
    const act = shortcuts[event.key];
    if (!act) return;
    event.preventDefault();
    if (!event.repeat) act();
  });
}

/** A scanner types wherever the focus is. Left on a button, its closing Enter would press that. */
export function useStrayKeys(field: RefObject<InputRef | null>): void {
  useKeyDown(({ key, target }) => {
    const typing =
      target instanceof HTMLInputElement && !target.readOnly && !["radio", "checkbox"].includes(target.type);
    if (key.length === 1 && key !== " " && !typing) field.current?.focus();
  });
}

export function Key({ name }: { name: string }) {
  return (
    <kbd className="key" aria-hidden>
      {name}
    </kbd>
  );
}

interface Props extends Omit<InputProps, "value" | "onChange"> {
  ref?: RefObject<InputRef | null>;
  onScan(text: string): void;
  onType?(text: string): void;
}

/** Gives its text at Enter and is empty at once, ready for the next scan. */
export function ScanInput({ onScan, onType, ...input }: Props) {
  const [text, setText] = useState("");
  const type = (to: string) => {
    setText(to);
    onType?.(to);
  };
  return (
    <Input
      size="large"
      autoComplete="off"
      autoCapitalize="none"
      spellCheck={false}
      {...input}
      value={text}
      onChange={({ target }) => type(target.value)}
      onKeyDown={(event) => {
        // This Enter belongs to the input method.
        if (event.nativeEvent.isComposing) return;
        input.onKeyDown?.(event);
        if (event.key !== "Enter" && event.key !== "Escape") return;
        event.preventDefault();
        if (event.key === "Enter" && text.trim()) onScan(text.trim());
        type("");
      }}
    />
  );
}
