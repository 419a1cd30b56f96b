import type { PropsWithChildren, ReactNode } from "react";
import { Button, Heading, Text, View } from "./elements";
import { Icon, type IconName } from "./Icon";
import { classes } from "./props";

export function Card({ title, aside, children }: PropsWithChildren<{ title?: string; aside?: ReactNode }>): ReactNode {
  return (
    <View className="card" role={title ? "group" : undefined} label={title}>
      {title && (
        <View className="spread">
          <Heading>{title}</Heading>
          {aside}
        </View>
      )}
      {children}
    </View>
  );
}

interface RowProps {
  icon?: IconName;
  title: string;
  detail?: string | null;
  value?: ReactNode;
  /** Makes it one of several choices, or a switch, rather than a way to another page. */
  pressed?: boolean;
  disabled?: boolean;
  onPress(): void;
}

export function Row({ icon, title, detail, value, ...button }: RowProps): ReactNode {
  return (
    <Button className="row" {...button}>
      {icon && (
        <View className="row-icon">
          <Icon name={icon} />
        </View>
      )}
      <View className="grow">
        <View className="row-title">{title}</View>
        {detail && <View className="small muted">{detail}</View>}
      </View>
      {value && <View className="row-value">{value}</View>}
      <View className={button.pressed === undefined ? "row-next" : "tick"}>
        <Icon name={button.pressed === undefined ? "next" : "check"} />
      </View>
    </Button>
  );
}

export function Fact({ name, strong, children }: PropsWithChildren<{ name: string; strong?: boolean }>): ReactNode {
  return (
    <View className={classes("fact", strong && "fact-strong")}>
      <Text className="fact-name">{name}</Text>
      <View className="fact-value">{children}</View>
    </View>
  );
}

export type Tone = "plain" | "good" | "warn" | "bad" | "accent";

export function Tag({ tone = "plain", children }: PropsWithChildren<{ tone?: Tone }>): ReactNode {
  return <Text className={`tag tone-${tone}`}>{children}</Text>;
}

interface EmptyProps {
  icon: IconName;
  title: string;
  detail?: string;
}

export function Empty({ icon, title, detail, children }: PropsWithChildren<EmptyProps>): ReactNode {
  return (
    <View className="empty">
      <View className="empty-icon">
        <Icon name={icon} />
      </View>
      <Heading>{title}</Heading>
      {detail && <View className="muted">{detail}</View>}
      {children}
    </View>
  );
}

/** Stays at the foot of the screen, under the thumb. */
export function Dock({ children }: PropsWithChildren): ReactNode {
  return (
    <View className="dock-space">
      <View className="dock">{children}</View>
    </View>
  );
}
