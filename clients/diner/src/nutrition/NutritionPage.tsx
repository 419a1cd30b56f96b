import { useState } from "react";
import { useQuery } from "@/api/hooks";
import { useBranch, useFormats } from "@/branches/context";
import { IntakeQuery } from "@/generated/operations";
import { addDays, dateName } from "@/lib/dates";
import { t } from "@/lib/language";
import { keysOf } from "@/lib/lists";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Choices, IconButton } from "@/ui/controls";
import { Button, View } from "@/ui/elements";
import { Waiting } from "@/ui/feedback";
import { Card } from "@/ui/layout";
import { DayChart, targetText, WeekChart } from "./charts";
import { NUTRIENTS, type NutrientName } from "./nutrients";
import { TargetsSheet } from "./TargetsSheet";

export default branchPage(function NutritionPage() {
  const [{ today }, formats] = [useBranch(), useFormats()];
  const [weeksAgo, setWeeksAgo] = useState(0);
  const [date, setDate] = useState(today);
  const [nutrient, setNutrient] = useState<NutrientName>("energyKcal");
  const [editing, setEditing] = useState(false);
  const to = addDays(today, -7 * weeksAgo);
  const query = useQuery(IntakeQuery, { from: addDays(to, -6), to }, { keepPrevious: true });
  const days = query.data?.viewer?.intake?.days ?? [];
  const targets = query.data?.viewer?.diet.targets ?? null;
  const targetOf = (name: NutrientName) => targets?.[name] ?? NUTRIENTS[name].reference;
  const [first, last] = [days[0], days[days.length - 1]];
  const day = days.find((other) => other.date === date) ?? last;

  return (
    <Screen title={t("Nutrition", "营养")} tab="nutrition">
      {!day || !first || !last || (query.stale && query.failure) ? (
        <Waiting on={query} />
      ) : (
        <>
          <Card
            title={formats.day(day.date)}
            aside={
              <Button className="pill" onPress={() => setEditing(true)}>
                {t("Set targets", "设置目标")}
              </Button>
            }
          >
            <DayChart day={day} targetOf={targetOf} />
          </Card>
          <Card
            title={`${dateName(first.date)} – ${dateName(last.date)}`}
            aside={
              <View className="actions">
                <IconButton
                  icon="back"
                  className="round"
                  label={t("Earlier week", "前一周")}
                  onPress={() => setWeeksAgo(weeksAgo + 1)}
                />
                <IconButton
                  icon="next"
                  className="round"
                  label={t("Later week", "后一周")}
                  disabled={weeksAgo === 0}
                  onPress={() => setWeeksAgo(weeksAgo - 1)}
                />
              </View>
            }
          >
            <Choices
              look="segments"
              label={t("Nutrient", "营养素")}
              choices={keysOf(NUTRIENTS).map((value) => ({ value, name: t(...NUTRIENTS[value].name) }))}
              chosen={[nutrient]}
              onPress={setNutrient}
            />
            <WeekChart days={days} name={nutrient} target={targetOf(nutrient)} chosen={day.date} onChoose={setDate} />
            <View className="tiny muted centred">{`${t("Dashed line: daily target,", "虚线为每日目标")} ${targetText(nutrient, targetOf(nutrient))}`}</View>
          </Card>
          <View className="small muted footnote">
            {t(
              "This counts the meals that you bought here. ≥ means that some of a meal's values are not known.",
              "仅统计您在此购买的餐品。“≥”表示部分菜品的数据未知。",
            )}
          </View>
          {editing && <TargetsSheet targets={targets} onClose={() => setEditing(false)} />}
        </>
      )}
    </Screen>
  );
});
