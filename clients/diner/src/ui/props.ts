import type { CSSProperties, ReactNode } from "react";

// The controls that elements.tsx makes of WeChat's components, and elements.h5.tsx of real HTML ones.

export interface TextProps {
  className?: string;
  children?: ReactNode;
}

export interface ViewProps extends TextProps {
  style?: CSSProperties;
  role?: "alert" | "status" | "group" | "img" | "navigation" | "main" | "timer";
  label?: string;
}

export interface HeadingProps extends TextProps {
  level?: 1 | 2;
}

export interface ButtonProps extends TextProps {
  onPress(): void;
  label?: string;
  disabled?: boolean;
  /** For a button that is one of several choices, or a switch. */
  pressed?: boolean;
  /** In the mini-program, opens WeChat's own sharing instead. */
  shares?: boolean;
}

export interface InputProps {
  className?: string;
  label: string;
  value: string;
  onChange(value: string): void;
  onSubmit?(): void;
  kind?: "text" | "search" | "password" | "phone" | "decimal" | "date" | "code";
  placeholder?: string;
  maxLength?: number;
  invalid?: boolean;
}

export interface PictureProps {
  className?: string;
  src: string;
  label?: string;
}

export interface DialogProps {
  label: string;
  onClose(): void;
  children: ReactNode;
}

export const classes = (...names: (string | false | null | undefined)[]): string => names.filter(Boolean).join(" ");

export const buttonClasses = ({ className, pressed, disabled }: ButtonProps): string =>
  classes("pressable", className, pressed && "is-on", disabled && "is-disabled");
