import { useQuery, useSubscription } from "@apollo/client/react";
import { Select } from "antd";
import { useState } from "react";
import type { MealPeriod } from "../../../schema.graphql";
import { texts } from "../../../shared/i18n";
import { mealPeriodLabels } from "../../../shared/labels";
import { Loaded, Nothing } from "../../kit/states";
import { useFormat } from "../../kit/useFormat";
import { useBranch } from "../../shell/scope";
import { t } from "../orders/orderTexts";
import { unshared } from "../useOrderEvents";
import { CounterMenuChangedDocument, CounterMenuDocument } from "./counter.graphql";
import { type SaleState, Till } from "./Till";

const own = texts({ noMeal: ["The branch does not serve this meal.", "门店不供应此餐段。"] });

export function SaleTab(state: SaleState) {
  const { id: branchId, today } = useBranch();
  const { day } = useFormat();
  // Unless one is chosen, the till follows the clock.
  const [period, setPeriod] = useState<MealPeriod>();
  const variables = { branchId, meal: period && { date: today, period } };
  const query = useQuery(CounterMenuDocument, { variables, fetchPolicy: "no-cache", ...unshared });
  const reload = () => void query.refetch().catch(() => undefined);
  useSubscription(CounterMenuChangedDocument, {
    variables,
    fetchPolicy: "no-cache",
    ignoreResults: true,
    onData: reload,
  });

  return (
    <Loaded query={query}>
      {({ branch, menu }) => {
        const periods = [...new Set(branch?.mealHours.map(({ period }) => period))];
        const mealSelect = (
          <Select
            aria-label={t.meal}
            allowClear
            value={period}
            placeholder={menu ? `${day(menu.meal.date)} · ${mealPeriodLabels[menu.meal.period]}` : t.meal}
            options={periods.map((value) => ({ value, label: `${day(today)} · ${mealPeriodLabels[value]}` }))}
            onChange={setPeriod}
            style={{ width: 220 }}
          />
        );
        if (!branch || !menu) return <Nothing text={own.noMeal}>{mealSelect}</Nothing>;
        return <Till {...state} branch={branch} menu={menu} mealSelect={mealSelect} onSold={reload} />;
      }}
    </Loaded>
  );
}
