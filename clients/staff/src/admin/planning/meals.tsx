import { LeftOutlined, RightOutlined } from "@ant-design/icons";
import { useQuery } from "@apollo/client/react";
import { Button, Segmented, Space } from "antd";
import { useState } from "react";
import type { MealInput, MealPeriod } from "../../schema.graphql";
import { optionsOf, texts } from "../../shared/i18n";
import { mealPeriodLabels } from "../../shared/labels";
import { addDays, formatDay } from "../../shared/time";
import { DateInput } from "../kit/dateInputs";
import { useBranch } from "../shell/scope";
import { BranchMealsDocument } from "./meals.graphql";

const t = texts({
  date: ["Date", "日期"],
  meal: ["Meal", "餐段"],
  before: ["The day before", "前一天"],
  after: ["The day after", "后一天"],
});

export function mealName({ date, period }: MealInput): string {
  return `${formatDay(date)} · ${mealPeriodLabels[period]}`;
}

/** The meals that the branch has hours for, and the one being served or else the next. */
export function useMeals() {
  const query = useQuery(BranchMealsDocument, { variables: { branchId: useBranch().id }, fetchPolicy: "no-cache" });
  const hours = query.data?.branch?.mealHours ?? [];
  const periods = optionsOf(mealPeriodLabels)
    .map(({ value }) => value)
    .filter((period) => hours.some((each) => each.period === period));
  const current = query.data?.menu?.meal;
  return { query, hours, periods, current: current && { date: current.date, period: current.period } };
}

/** The meal that a page is about. It stays as it was first shown, even when serving moves on to the next. */
export function useChosenMeal() {
  const { today } = useBranch();
  const { query, periods, current } = useMeals();
  const [meal, setMeal] = useState<MealInput>();
  if (!meal && query.data) setMeal(current ?? { date: today, period: periods[0] ?? "ALL_DAY" });
  return { query, meal, picker: meal && <MealPicker meal={meal} periods={periods} onChange={setMeal} /> };
}

interface Props {
  meal: MealInput;
  periods: MealPeriod[];
  onChange(meal: MealInput): void;
}

export function MealPicker({ meal, periods, onChange }: Props) {
  const go = (date: string | null) => date && onChange({ date, period: meal.period });
  return (
    <>
      <Space.Compact>
        <Button aria-label={t.before} icon={<LeftOutlined />} onClick={() => go(addDays(meal.date, -1))} />
        <DateInput aria-label={t.date} allowClear={false} value={meal.date} onChange={go} />
        <Button aria-label={t.after} icon={<RightOutlined />} onClick={() => go(addDays(meal.date, 1))} />
      </Space.Compact>
      {periods.length > 1 && (
        <Segmented<MealPeriod>
          aria-label={t.meal}
          value={meal.period}
          options={periods.map((value) => ({ value, label: mealPeriodLabels[value] }))}
          onChange={(period) => onChange({ date: meal.date, period })}
        />
      )}
    </>
  );
}
