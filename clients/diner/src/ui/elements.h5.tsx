import { type InputHTMLAttributes, type ReactNode, useLayoutEffect, useRef } from "react";
import type { ButtonProps, DialogProps, HeadingProps, InputProps, PictureProps, TextProps, ViewProps } from "./props";
import { buttonClasses, classes } from "./props";

export function View({ label, ...rest }: ViewProps): ReactNode {
  return <div {...{ "aria-label": label, ...rest }} />;
}

export function Text(props: TextProps): ReactNode {
  return <span {...props} />;
}

export function Heading({ level = 2, className, children }: HeadingProps): ReactNode {
  const Tag = level === 1 ? "h1" : "h2";
  return <Tag className={classes("heading", className)}>{children}</Tag>;
}

export function Button(props: ButtonProps): ReactNode {
  const { onPress, label, disabled, pressed, children } = props;
  return (
    <button
      type="button"
      className={buttonClasses(props)}
      aria-label={label}
      aria-pressed={pressed}
      // A button that is truly disabled drops the keyboard's focus each time that it is busy.
      aria-disabled={disabled}
      onClick={() => disabled || onPress()}
    >
      {children}
    </button>
  );
}

const KINDS: Record<NonNullable<InputProps["kind"]>, InputHTMLAttributes<HTMLInputElement>> = {
  text: { type: "text" },
  search: { type: "search", enterKeyHint: "search" },
  password: { type: "password" },
  phone: { type: "tel", autoComplete: "tel" },
  decimal: { type: "text", inputMode: "decimal" },
  date: { type: "date" },
  code: { type: "text", autoCapitalize: "none", autoCorrect: "off", spellCheck: false },
};

export function Input({
  className,
  label,
  kind = "text",
  invalid,
  onChange,
  onSubmit,
  ...rest
}: InputProps): ReactNode {
  return (
    <input
      className={classes("input", className, invalid && "is-invalid")}
      aria-label={label}
      aria-invalid={invalid}
      onChange={({ target }) => onChange(target.value)}
      // Enter also picks a candidate in a Chinese keyboard.
      onKeyDown={({ key, nativeEvent }) => key === "Enter" && !nativeEvent.isComposing && onSubmit?.()}
      {...KINDS[kind]}
      {...rest}
    />
  );
}

export function Picture({ className, src, label = "" }: PictureProps): ReactNode {
  return <img className={className} src={src} alt={label} loading="lazy" />;
}

/** The browser keeps the focus inside it, closes it on Escape, and gives the focus back. */
export function Dialog({ label, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    // Safari before 15.4 has no dialogs, and shows this one as a plain layer.
    element?.showModal?.();
    element?.focus();
    return () => element?.close?.();
  }, []);
  return (
    <dialog
      ref={dialog}
      className="dialog"
      aria-label={label}
      tabIndex={-1}
      onCancel={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onClose();
      }}
    >
      <div className="dialog-outside" aria-hidden onClick={onClose} />
      {children}
    </dialog>
  );
}
