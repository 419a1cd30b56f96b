import type { PropsWithChildren, ReactNode } from "react";
import type { Asked } from "@/api/hooks";
import { useSecondsUntil } from "@/lib/clock";
import { twoDigits } from "@/lib/dates";
import { t } from "@/lib/language";
import { Button, Text, View } from "./elements";
import { Icon, type IconName } from "./Icon";
import { Empty, type Tone } from "./layout";

export function Notice({ tone, icon, children }: PropsWithChildren<{ tone: Tone; icon?: IconName }>): ReactNode {
  return (
    <View className={`notice tone-${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon name={icon ?? "warning"} />
      <View className="grow">{children}</View>
    </View>
  );
}

export function Problem({ of }: { of: { message: string } | null | undefined | false }): ReactNode {
  return of ? <Notice tone="bad">{of.message}</Notice> : null;
}

/** Stands in for a query's answer until there is one. */
export function Waiting({ on }: { on: Pick<Asked<unknown>, "failure" | "refresh"> }): ReactNode {
  if (!on.failure) {
    return (
      <View className="stack" role="status" label={t("Loading", "加载中")}>
        <View className="skeleton" />
        <View className="skeleton" />
        <View className="skeleton" />
      </View>
    );
  }
  return (
    <Empty icon="warning" title={t("That did not load", "加载失败")} detail={on.failure.message}>
      <Button className="button" onPress={on.refresh}>
        {t("Try again", "重试")}
      </Button>
    </Empty>
  );
}

export function Countdown({ until }: { until: string }): ReactNode {
  const seconds = useSecondsUntil(until);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return (
    <Text className="figures">{`${hours > 0 ? `${hours}:` : ""}${twoDigits(minutes)}:${twoDigits(seconds % 60)}`}</Text>
  );
}
