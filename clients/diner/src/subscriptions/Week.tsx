import type { ReactNode } from "react";
import { mutate } from "@/api/client";
import { useAction } from "@/api/hooks";
import { useBranch, useFormats } from "@/branches/context";
import { PlanSkipMutation } from "@/generated/operations";
import type { MealOutcome, PlanFragment } from "@/generated/types";
import { addDays, weekdayName } from "@/lib/dates";
import { listed, t, type Words } from "@/lib/language";
import { range } from "@/lib/lists";
import { PERIODS } from "@/lib/words";
import { go } from "@/shell/navigation";
import { Button, Text, View } from "@/ui/elements";
import { Notice, Problem } from "@/ui/feedback";
import { Row } from "@/ui/layout";

const OUTCOMES: Record<MealOutcome, Words> = {
  ORDERED: ["ordered", "已下单"],
  SKIPPED: ["skipped", "已跳过"],
  FAILED: ["could not be ordered", "下单失败"],
  MISSED: ["missed", "已错过"],
};

const DAYS = {
  planned: ["On", "订餐"],
  skipped: ["Skipped", "跳过"],
  ordered: ["Ordered", "已订"],
  free: ["–", "–"],
} satisfies Record<string, Words>;

export function Week({ plan }: { plan: PlanFragment }): ReactNode {
  const [{ today }, formats, action] = [useBranch(), useFormats(), useAction()];
  const next = plan.upcoming.find(({ skipped }) => !skipped);
  const stateOf = (date: string): keyof typeof DAYS => {
    const coming = plan.upcoming.find(({ meal }) => meal.date === date);
    if (coming) return coming.skipped ? "skipped" : "planned";
    return plan.meals.some(({ meal, outcome }) => meal.date === date && outcome === "ORDERED") ? "ordered" : "free";
  };
  return (
    <>
      <View className="week" role="group" label={t("The coming week", "未来一周")}>
        {range(7).map((days) => {
          const date = addDays(today, days);
          const state = stateOf(date);
          return (
            <Button
              key={date}
              className={`day day-${state}`}
              label={`${formats.day(date)}: ${state === "free" ? t("No meal", "无餐") : t(...DAYS[state])}`}
              disabled={state === "free" || state === "ordered"}
              onPress={() =>
                action.run(() => mutate(PlanSkipMutation, { id: plan.id, date, skip: state === "planned" }))
              }
            >
              <Text className="tiny">{weekdayName(date)}</Text>
              <Text className="day-number">{Number(date.slice(8))}</Text>
              <Text className="day-state">{t(...DAYS[state])}</Text>
            </Button>
          );
        })}
      </View>
      <Problem of={action.failure} />
      {plan.upcoming.length > 0 && (
        <View className="small muted">
          {t("Tap a day to skip it, or to take that back.", "点按日期可跳过，再点一次恢复。")}
          {next && t(` Next order: ${formats.moment(next.ordersAt)}.`, `下次下单：${formats.moment(next.ordersAt)}。`)}
        </View>
      )}
      {plan.meals.map(({ meal, outcome, order, refusal }) => {
        const title = `${t("Today", "今天")} · ${t(...PERIODS[meal.period])} ${t(...OUTCOMES[outcome])}`;
        return order ? (
          <Row
            key={meal.period}
            icon="bowl"
            title={title}
            detail={listed(order.lines.map(({ name }) => name))}
            onPress={() => go("order", { id: order.id })}
          />
        ) : (
          <Notice key={meal.period} tone={outcome === "SKIPPED" ? "plain" : "warn"} icon="clock">
            {refusal ? `${title}${t(": ", "：")}${refusal.message}` : title}
          </Notice>
        );
      })}
    </>
  );
}
