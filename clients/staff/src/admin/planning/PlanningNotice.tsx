import { Alert } from "antd";
import type { MealPlanning } from "../../schema.graphql";
import { texts } from "../../shared/i18n";
import { ActionButton, send } from "../kit/actions";
import { useBranch, useScope } from "../shell/scope";
import { MealPlanningStartDocument } from "./plans.graphql";

const t = texts({
  off: [
    "This branch does not go by meal plans, so diners do not see these. You can prepare them all the same.",
    "本门店未启用排餐，顾客看不到这些计划，但可以先行准备。",
  ],
  start: ["Go by meal plans", "启用排餐"],
  confirm: ["A meal that has no plan will then offer nothing. Go on?", "启用后，没有排餐的餐段将无菜可点。确定启用？"],
  automatic: [
    "Each night, days that have no plan get one. A day on which you plan a meal is left to you.",
    "系统每晚为尚未排餐的日期自动排餐；已手动排过的日期不受影响。",
  ],
});

export function PlanningNotice({ planning }: { planning?: MealPlanning }) {
  const { id } = useBranch();
  const { can } = useScope();
  if (planning === "AUTOMATIC") return <Alert type="info" showIcon title={t.automatic} />;
  if (planning !== "OFF") return null;
  const start = can("MANAGE_BRANCHES") && (
    <ActionButton size="small" confirm={t.confirm} action={() => send(MealPlanningStartDocument, { id })}>
      {t.start}
    </ActionButton>
  );
  return <Alert type="warning" showIcon title={t.off} action={start} />;
}
