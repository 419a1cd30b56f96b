import { type ReactNode, useState } from "react";
import { MembersOnly } from "@/account/MembersOnly";
import { mutate } from "@/api/client";
import { useAction, useQuery, useSubscription } from "@/api/hooks";
import { refreshQueries } from "@/api/queries";
import { useBranch, useFormats } from "@/branches/context";
import { enterBranch } from "@/branches/place";
import {
  PlanCancelMutation,
  PlanPauseMutation,
  PlanResumeMutation,
  PlansQuery,
  PlanUpdatedSubscription,
} from "@/generated/operations";
import type { PlanFragment } from "@/generated/types";
import { dateName, WEEKDAYS } from "@/lib/dates";
import { listed, t } from "@/lib/language";
import { PERIODS } from "@/lib/words";
import { go } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Field } from "@/ui/controls";
import { Button, View } from "@/ui/elements";
import { Problem, Waiting } from "@/ui/feedback";
import { Card, Empty, Row, Tag } from "@/ui/layout";
import { ActionSheet } from "@/ui/Sheet";
import { Week } from "./Week";

const pitch = () => ({
  icon: "calendar" as const,
  title: t("Never think about lunch again", "每天的饭，自动订好"),
  detail: t(
    "Your meals are ordered for you and paid from your wallet. Skip any day.",
    "按时自动下单，从钱包扣款，哪天不吃随时跳过。",
  ),
});

function Plan({ plan }: { plan: PlanFragment }): ReactNode {
  const [{ money, day }, action] = [useFormats(), useAction()];
  const [sheet, setSheet] = useState<"pause" | "cancel" | null>(null);
  const [resumeOn, setResumeOn] = useState("");
  const { id, resumesOn, endDate } = plan;
  useSubscription(PlanUpdatedSubscription, { id }, (data) => data.plan.version > plan.version && refreshQueries());
  const paused = plan.status === "PAUSED";
  const terms = [
    plan.weekdays ? listed(plan.weekdays.map((weekday) => t(...WEEKDAYS[weekday]))) : t("Working days", "工作日"),
    t(`up to ${money(plan.maxPrice)} a meal`, `每餐不超过 ${money(plan.maxPrice)}`),
    endDate && t(`until ${dateName(endDate)}`, `至 ${dateName(endDate)}`),
  ];
  const pause = resumesOn
    ? t(`Paused until ${day(resumesOn)}`, `暂停中，${day(resumesOn)}恢复`)
    : t("Paused", "已暂停");
  return (
    <Card
      title={listed(plan.periods.map((period) => t(...PERIODS[period])))}
      aside={paused ? <Tag tone="warn">{pause}</Tag> : <Tag tone="good">{t("Active", "生效中")}</Tag>}
    >
      <View className="muted">{terms.filter(Boolean).join(" · ")}</View>
      <Week plan={plan} />
      <Problem of={action.failure} />
      <View className="actions">
        {paused ? (
          <Button className="pill pill-filled" onPress={() => action.run(() => mutate(PlanResumeMutation, { id }))}>
            {t("Resume", "恢复")}
          </Button>
        ) : (
          <Button className="pill" onPress={() => setSheet("pause")}>
            {t("Pause", "暂停")}
          </Button>
        )}
        <Button className="pill" onPress={() => go("subscription", { id })}>
          {t("Edit", "修改")}
        </Button>
        <Button className="pill" onPress={() => setSheet("cancel")}>
          {t("End", "终止")}
        </Button>
      </View>
      {sheet === "pause" && (
        <ActionSheet
          title={t("Pause this plan", "暂停包餐")}
          verb={t("Pause", "暂停")}
          work={() => mutate(PlanPauseMutation, { id, resumeOn: resumeOn || null })}
          onClose={() => setSheet(null)}
        >
          <Field
            kind="date"
            label={t("Resume by itself on (optional)", "自动恢复日期（选填）")}
            placeholder={t("When I resume it", "手动恢复")}
            value={resumeOn}
            onChange={setResumeOn}
          />
        </ActionSheet>
      )}
      {sheet === "cancel" && (
        <ActionSheet
          danger
          title={t("End this plan?", "终止包餐？")}
          verb={t("End the plan", "确认终止")}
          work={() => mutate(PlanCancelMutation, { id })}
          onClose={() => setSheet(null)}
        >
          <View className="muted">{t("Orders that it has already placed stand.", "已生成的订单不受影响。")}</View>
        </ActionSheet>
      )}
    </Card>
  );
}

function Plans(): ReactNode {
  const branch = useBranch();
  const query = useQuery(PlansQuery, { today: branch.today });
  const plans = query.data?.viewer?.mealSubscriptions.filter(({ status }) => status !== "CANCELLED");
  if (!plans) return <Waiting on={query} />;
  const here = plans.filter(({ branchId }) => branchId === branch.id);
  const add = () => go("subscription");
  return (
    <>
      {here.map((plan) => (
        <Plan key={plan.id} plan={plan} />
      ))}
      {here.length > 0 ? (
        <Button className="button" onPress={add}>
          {t("Add another plan", "再添加一个包餐")}
        </Button>
      ) : (
        <Empty {...pitch()}>
          <Button className="button primary" onPress={add}>
            {t("Set up a weekly plan", "开通包餐")}
          </Button>
        </Empty>
      )}
      {plans
        .filter((plan) => !here.includes(plan))
        .map(({ id, branchId, periods }) => (
          <Card key={id}>
            <Row
              icon="shop"
              title={listed(periods.map((period) => t(...PERIODS[period])))}
              detail={t("At another branch: tap to switch", "在其他门店，点按切换")}
              onPress={() => enterBranch(branchId)}
            />
          </Card>
        ))}
    </>
  );
}

export default branchPage(() => (
  <Screen title={t("Weekly plans", "包餐")} tab="subscriptions">
    <MembersOnly {...pitch()}>{() => <Plans />}</MembersOnly>
  </Screen>
));
