import type { ReactNode } from "react";
import type { NutritionTotalFragment } from "@/generated/types";
import { weekdayName } from "@/lib/dates";
import { t } from "@/lib/language";
import { keysOf } from "@/lib/lists";
import { grouped } from "@/lib/money";
import { Button, Text, View } from "@/ui/elements";
import { classes } from "@/ui/props";
import { amountText, NUTRIENTS, type NutrientName } from "./nutrients";

export interface Day {
  date: string;
  total: NutritionTotalFragment;
}

type TargetOf = (name: NutrientName) => number;

const percent = (value: number, of: number): string => `${value > 0 ? Math.min(100, (100 * value) / of) : 0}%`;

export const targetText = (name: NutrientName, target: number): string =>
  `${grouped(Math.round(target))} ${t(...NUTRIENTS[name].unit)}`;

export function DayChart({ day: { total }, targetOf }: { day: Day; targetOf: TargetOf }): ReactNode {
  const [energy, target] = [total.energyKcal, targetOf("energyKcal")];
  const colour = energy.atLeast > target ? "var(--over)" : "var(--leaf)";
  return (
    <View className="day-chart">
      <View
        className="ring"
        role="group"
        label={t(...NUTRIENTS.energyKcal.name)}
        style={{ background: `conic-gradient(${colour} ${percent(energy.atLeast, target)}, var(--line) 0)` }}
      >
        <View className="ring-hole">
          <Text className="ring-value">{amountText(energy)}</Text>
          <Text className="tiny muted">{`/ ${targetText("energyKcal", target)}`}</Text>
        </View>
      </View>
      <View className="grow stack">
        {keysOf(NUTRIENTS)
          .filter((name) => name !== "energyKcal")
          .map((name) => (
            <View key={name}>
              <View className="spread small">
                <Text>{t(...NUTRIENTS[name].name)}</Text>
                <Text className="tiny muted">{`${amountText(total[name])} / ${targetText(name, targetOf(name))}`}</Text>
              </View>
              <View className="meter">
                <View
                  className={classes("meter-fill", total[name].atLeast > targetOf(name) && "is-over")}
                  style={{ width: percent(total[name].atLeast, targetOf(name)) }}
                />
              </View>
            </View>
          ))}
      </View>
    </View>
  );
}

interface WeekProps {
  days: Day[];
  name: NutrientName;
  target: number;
  chosen: string;
  onChoose(date: string): void;
}

export function WeekChart({ days, name, target, chosen, onChoose }: WeekProps): ReactNode {
  // With room above the tallest bar for its number.
  const top = 1.15 * Math.max(target, ...days.map(({ total }) => total[name].atLeast));
  return (
    <View className="week-chart">
      <View className="week-plot">
        <View className="week-target" style={{ bottom: percent(target, top) }} />
      </View>
      {days.map(({ date, total: { [name]: amount } }) => (
        <Button
          key={date}
          className="week-day"
          label={`${weekdayName(date)}: ${amountText(amount)} ${t(...NUTRIENTS[name].unit)}`}
          pressed={date === chosen}
          onPress={() => onChoose(date)}
        >
          <View className="week-column">
            <Text className="tiny muted week-value">
              {amount.atLeast > 0 || !amount.complete ? amountText(amount) : ""}
            </Text>
            <View
              className={classes("week-bar", amount.atLeast > target && "is-over")}
              style={{ height: percent(amount.atLeast, top) }}
            />
          </View>
          <Text className="week-name">{weekdayName(date)}</Text>
        </Button>
      ))}
    </View>
  );
}
