import { type ReactNode, useState } from "react";
import { mutate, once } from "@/api/client";
import { invalid } from "@/api/failure";
import { useAction, useQuery } from "@/api/hooks";
import { periodsOf, useBranch } from "@/branches/context";
import { PlanCreateMutation, PlansQuery, PlanUpdateMutation } from "@/generated/operations";
import type { MealPeriod, OrderLineInput, PlanFragment } from "@/generated/types";
import { addDays, WEEKDAYS } from "@/lib/dates";
import { t } from "@/lib/language";
import { keysOf, toggled } from "@/lib/lists";
import { parseMoney, plainAmount } from "@/lib/money";
import { PERIODS } from "@/lib/words";
import { back } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { ChoiceField, Choices, Field, Submit } from "@/ui/controls";
import { Button, View } from "@/ui/elements";
import { Waiting } from "@/ui/feedback";
import { Card, Dock, Empty } from "@/ui/layout";
import { Favourites } from "./Favourites";
import { PreferredSlots } from "./PreferredSlots";

function Terms({ plan }: { plan?: PlanFragment }): ReactNode {
  const [branch, action] = [useBranch(), useAction()];
  const { currency } = branch.restaurant;
  const served = periodsOf(branch);
  const [periods, setPeriods] = useState<MealPeriod[]>(
    plan?.periods ?? (served.includes("LUNCH") ? ["LUNCH"] : served.slice(0, 1)),
  );
  const [weekdays, setWeekdays] = useState(plan?.weekdays ?? null);
  // Tomorrow, since a plan that starts today may order and charge at once.
  const [startDate, setStartDate] = useState(plan?.startDate ?? addDays(branch.today, 1));
  const [endDate, setEndDate] = useState(plan?.endDate ?? "");
  const [budget, setBudget] = useState(plan ? plainAmount(plan.maxPrice, currency) : "");
  const [favourites, setFavourites] = useState<OrderLineInput[]>(plan?.favourites ?? []);
  const [pickupSlotIds, setSlots] = useState(plan?.pickupSlotIds ?? []);
  const { failure } = action;

  const save = () =>
    action.run(async () => {
      const maxPrice = parseMoney(budget, currency);
      if (periods.length === 0) throw invalid("periods", t("Choose at least one meal.", "请至少选择一个餐次。"));
      if (weekdays?.length === 0) throw invalid("weekdays", t("Choose at least one day.", "请至少选择一天。"));
      if (!startDate) throw invalid("startDate", t("Choose the first day.", "请选择开始日期。"));
      if (!maxPrice)
        throw invalid("maxPrice", t("Enter the most that a meal may cost, such as 25.", "请输入每餐预算，例如 25。"));
      const terms = { periods, weekdays, startDate, endDate: endDate || null, maxPrice, favourites, pickupSlotIds };
      if (plan) await mutate(PlanUpdateMutation, { id: plan.id, input: terms });
      else await once({ ...terms, branchId: branch.id }, (input) => mutate(PlanCreateMutation, { input }));
      back();
    });
  const togglePeriod = (period: MealPeriod) => {
    // The slots of a meal that is dropped would be left chosen out of sight.
    if (periods.includes(period)) setSlots([]);
    setPeriods(toggled(periods, period));
  };

  return (
    <>
      <Card title={t("When", "时间")}>
        <ChoiceField
          label={t("Meals", "餐次")}
          choices={served.map((value) => ({ value, name: t(...PERIODS[value]) }))}
          chosen={periods}
          onPress={togglePeriod}
        />
        <Choices
          look="segments"
          label={t("Days", "用餐日")}
          choices={[
            { value: false, name: t("Working days", "工作日") },
            { value: true, name: t("Days I choose", "自选星期") },
          ]}
          chosen={[weekdays !== null]}
          onPress={(own) => setWeekdays(own ? (weekdays ?? keysOf(WEEKDAYS).slice(0, 5)) : null)}
        />
        {weekdays && (
          <Choices
            label={t("Weekdays", "星期")}
            choices={keysOf(WEEKDAYS).map((value) => ({ value, name: t(...WEEKDAYS[value]) }))}
            chosen={weekdays}
            onPress={(weekday) => setWeekdays(toggled(weekdays, weekday))}
          />
        )}
        <View className="columns">
          <Field
            name="startDate"
            failure={failure}
            kind="date"
            label={t("First day", "开始日期")}
            value={startDate}
            onChange={setStartDate}
          />
          <Field
            name="endDate"
            failure={failure}
            kind="date"
            label={t("Last day (optional)", "结束日期（选填）")}
            placeholder={t("No end", "长期")}
            value={endDate}
            onChange={setEndDate}
          />
        </View>
        {endDate && (
          <Button className="link" onPress={() => setEndDate("")}>
            {t("No last day", "不设结束日期")}
          </Button>
        )}
        {periods.map((period) => (
          <PreferredSlots key={period} period={period} chosen={pickupSlotIds} onChange={setSlots} />
        ))}
      </Card>
      <Card title={t("What", "吃什么")}>
        <Field
          name="maxPrice"
          failure={failure}
          kind="decimal"
          label={t(`Most for one meal (${currency})`, `每餐预算（${currency}）`)}
          value={budget}
          onChange={setBudget}
        />
        <View className="small muted">
          {t(
            "Your favourites are ordered when they are on. Otherwise you get a main that you have not had lately, and never one with your allergens.",
            "常点菜品有供应时优先下单；否则为您挑一道最近没吃过的主菜，并避开您的过敏原。",
          )}
        </View>
        <Favourites lines={favourites} onChange={setFavourites} />
      </Card>
      <Dock>
        <Submit action={action} onPress={save}>
          {plan ? t("Save", "保存") : t("Start the plan", "开通包餐")}
        </Submit>
      </Dock>
    </>
  );
}

export default branchPage(function TermsPage({ params: { id } }) {
  const { today } = useBranch();
  const query = useQuery(PlansQuery, id ? { today } : null);
  const plan = query.data?.viewer?.mealSubscriptions.find((other) => other.id === id);
  return (
    <Screen title={id ? t("Edit the plan", "修改包餐") : t("New weekly plan", "开通包餐")}>
      {!id || plan ? (
        <Terms plan={plan} />
      ) : query.data ? (
        <Empty icon="calendar" title={t("There is no such plan", "没有找到该包餐")} />
      ) : (
        <Waiting on={query} />
      )}
    </Screen>
  );
});
