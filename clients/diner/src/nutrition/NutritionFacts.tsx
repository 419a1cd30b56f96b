import type { ReactNode } from "react";
import type { NutritionTotalFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { keysOf } from "@/lib/lists";
import { Text, View } from "@/ui/elements";
import { amountText, NUTRIENTS } from "./nutrients";

export function NutritionFacts({ total }: { total: NutritionTotalFragment }): ReactNode {
  if (Object.values(total).every(({ atLeast }) => atLeast === 0)) return null;
  return (
    <View className="nutrition-facts" role="group" label={t("Nutrition", "营养成分")}>
      {keysOf(NUTRIENTS).map((name) => (
        <View key={name} className="nutrition-fact">
          <View>
            <Text className="strong">{amountText(total[name])}</Text>
            <Text className="tiny muted">{` ${t(...NUTRIENTS[name].unit)}`}</Text>
          </View>
          <Text className="tiny muted">{t(...NUTRIENTS[name].name)}</Text>
        </View>
      ))}
    </View>
  );
}
