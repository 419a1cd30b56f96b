import { type ReactNode, useState } from "react";
import { periodsOf, useBranch, useFormats } from "@/branches/context";
import { chosenMeal } from "@/branches/place";
import type { MealInput } from "@/generated/types";
import { addDays } from "@/lib/dates";
import { t } from "@/lib/language";
import { range } from "@/lib/lists";
import { PERIODS } from "@/lib/words";
import { Choices } from "@/ui/controls";
import { Row } from "@/ui/layout";
import { Sheet } from "@/ui/Sheet";

export function MealSheet({ meal, onClose }: { meal: MealInput | null; onClose(): void }): ReactNode {
  const [branch, { day }] = [useBranch(), useFormats()];
  const [date, setDate] = useState(meal?.date ?? branch.today);
  const dates = range(branch.daysAhead + 1).map((days) => addDays(branch.today, days));
  return (
    <Sheet title={t("Which meal?", "选择餐次")} onClose={onClose}>
      <Choices
        look="strip"
        label={t("Day", "日期")}
        choices={dates.map((value) => ({ value, name: day(value) }))}
        chosen={[date]}
        onPress={setDate}
      />
      {periodsOf(branch).map((period) => (
        <Row
          key={period}
          icon="clock"
          title={t(...PERIODS[period])}
          detail={branch.mealHours
            .filter((hours) => hours.period === period && hours.opensAt !== hours.closesAt)
            .map(({ opensAt, closesAt }) => `${opensAt}–${closesAt}`)
            .join(" / ")}
          pressed={meal?.date === date && meal.period === period}
          onPress={() => {
            chosenMeal.set({ date, period });
            onClose();
          }}
        />
      ))}
    </Sheet>
  );
}
