import type { PropsWithChildren, ReactNode } from "react";
import type { Failure } from "@/api/failure";
import type { Action } from "@/api/hooks";
import { t } from "@/lib/language";
import { Button, Input, Text, View } from "./elements";
import { Problem } from "./feedback";
import { Icon, type IconName } from "./Icon";
import type { InputProps } from "./props";

export interface Choice<Value> {
  value: Value;
  name: string;
  detail?: string;
  disabled?: boolean;
}

interface ChoicesProps<Value> {
  label: string;
  choices: readonly Choice<Value>[];
  chosen: readonly Value[];
  onPress(value: Value): void;
  look?: "wrap" | "strip" | "segments";
}

export function Choices<Value>({ label, choices, chosen, onPress, look = "wrap" }: ChoicesProps<Value>): ReactNode {
  return (
    <View className={`choices choices-${look}`} role="group" label={label}>
      {choices.map(({ value, name, detail, disabled }) => (
        <Button
          key={String(value)}
          className="choice"
          pressed={chosen.includes(value)}
          disabled={disabled}
          onPress={() => onPress(value)}
        >
          <Text>{name}</Text>
          {detail && <Text className="choice-detail">{detail}</Text>}
        </Button>
      ))}
    </View>
  );
}

export function Labelled({ label, children }: PropsWithChildren<{ label: string }>): ReactNode {
  return (
    <View className="field">
      <View className="field-label">{label}</View>
      {children}
    </View>
  );
}

export function ChoiceField<Value>(props: ChoicesProps<Value>): ReactNode {
  return (
    <Labelled label={props.label}>
      <Choices {...props} />
    </Labelled>
  );
}

/** `name` is the API's name for it, by which a refusal marks it. */
export function Field({ name, failure, ...input }: InputProps & { name?: string; failure?: Failure }): ReactNode {
  return (
    <Labelled label={input.label}>
      <Input invalid={name !== undefined && failure?.isAt(name)} {...input} />
    </Labelled>
  );
}

export function SearchBox(props: Pick<InputProps, "label" | "value" | "onChange">): ReactNode {
  return (
    <View className="search">
      <Icon name="search" />
      <Input kind="search" className="search-input" placeholder={props.label} maxLength={100} {...props} />
    </View>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  className?: string;
  disabled?: boolean;
  onPress(): void;
}

export function IconButton({ icon, className = "", ...button }: IconButtonProps): ReactNode {
  return (
    <Button className={`icon-button ${className}`} {...button}>
      <Icon name={icon} />
    </Button>
  );
}

interface StepperProps {
  /** What is being counted. */
  name: string;
  value: number;
  least?: number;
  most?: number;
  onStep(by: 1 | -1): void;
}

export function Stepper({ name, value, least = 0, most = 9999, onStep }: StepperProps): ReactNode {
  return (
    <View className="stepper">
      <IconButton
        icon="minus"
        className="round"
        label={t(`Fewer: ${name}`, `减少：${name}`)}
        disabled={value <= least}
        onPress={() => onStep(-1)}
      />
      <Text className="stepper-value">{value}</Text>
      <IconButton
        icon="plus"
        className="round round-filled"
        label={t(`More: ${name}`, `增加：${name}`)}
        disabled={value >= most}
        onPress={() => onStep(1)}
      />
    </View>
  );
}

interface SubmitProps {
  action: Pick<Action, "busy" | "failure">;
  disabled?: boolean;
  danger?: boolean;
  onPress(): void;
}

/** A form's main button, under whatever was said against the last try. */
export function Submit({ action, disabled, danger, onPress, children }: PropsWithChildren<SubmitProps>): ReactNode {
  return (
    <>
      <Problem of={action.failure} />
      <Button
        className={`button ${danger ? "danger" : "primary"}`}
        disabled={disabled || action.busy}
        onPress={onPress}
      >
        {action.busy && <View className="spinner" />}
        {children}
      </Button>
    </>
  );
}
