import type { ReactNode } from "react";
import { View } from "./elements";

/** Drawn in styles/icons.css. */
export type IconName =
  | "bowl"
  | "receipt"
  | "chart"
  | "person"
  | "people"
  | "calendar"
  | "wallet"
  | "bell"
  | "search"
  | "plus"
  | "minus"
  | "close"
  | "check"
  | "back"
  | "next"
  | "down"
  | "bag"
  | "pin"
  | "clock"
  | "warning"
  | "scan"
  | "table"
  | "globe"
  | "lock"
  | "shield"
  | "card"
  | "chat"
  | "shop";

export function Icon({ name }: { name: IconName }): ReactNode {
  return <View className={`icon icon-${name}`} />;
}
