import * as Wechat from "@tarojs/components";
import type { ReactNode } from "react";
import type { ButtonProps, DialogProps, HeadingProps, InputProps, PictureProps, TextProps, ViewProps } from "./props";
import { buttonClasses, classes } from "./props";

export function View({ role, label, ...rest }: ViewProps): ReactNode {
  return <Wechat.View ariaRole={role} ariaLabel={label} {...rest} />;
}

export function Text(props: TextProps): ReactNode {
  return <Wechat.Text {...props} />;
}

export function Heading({ className, children }: HeadingProps): ReactNode {
  return (
    <Wechat.View ariaRole="heading" className={classes("heading", className)}>
      {children}
    </Wechat.View>
  );
}

export function Button(props: ButtonProps): ReactNode {
  const { onPress, label, disabled, shares, children } = props;
  const shared = { className: buttonClasses(props), ariaLabel: label, children };
  if (shares) return <Wechat.Button openType="share" {...shared} />;
  return <Wechat.View ariaRole="button" onClick={() => disabled || onPress()} {...shared} />;
}

export function Input(props: InputProps): ReactNode {
  const { label, value, onChange, onSubmit, kind, placeholder, maxLength } = props;
  const className = classes("input", props.className, props.invalid && "is-invalid");
  if (kind === "date") {
    return (
      <Wechat.Picker mode="date" value={value} onChange={({ detail }) => onChange(detail.value)}>
        <Wechat.View className={className}>{value || placeholder}</Wechat.View>
      </Wechat.Picker>
    );
  }
  return (
    <Wechat.Input
      className={className}
      ariaLabel={label}
      value={value}
      placeholder={placeholder}
      maxlength={maxLength ?? -1}
      password={kind === "password"}
      type={kind === "decimal" ? "digit" : kind === "phone" ? "number" : "text"}
      confirmType={kind === "search" ? "search" : "done"}
      cursorSpacing={24}
      onInput={({ detail }) => onChange(detail.value)}
      onConfirm={() => onSubmit?.()}
    />
  );
}

export function Picture({ className, src, label }: PictureProps): ReactNode {
  const url = src.startsWith("/") ? SERVER_ORIGIN + src : src;
  return <Wechat.Image className={className} src={url} ariaLabel={label} mode="aspectFill" lazyLoad />;
}

export function Dialog({ label, onClose, children }: DialogProps): ReactNode {
  return (
    <Wechat.View className="dialog" ariaRole="dialog" ariaLabel={label}>
      <Wechat.View className="dialog-outside" catchMove onClick={onClose} />
      {children}
    </Wechat.View>
  );
}
