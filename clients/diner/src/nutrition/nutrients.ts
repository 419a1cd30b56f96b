import type { NutritionTotalFragment } from "@/generated/types";
import type { Words } from "@/lib/language";
import { grouped } from "@/lib/money";

export type NutrientName = keyof NutritionTotalFragment;
export type Amount = NutritionTotalFragment[NutrientName];

/** `reference` is the daily value of Chinese food labels (GB 28050), for a diner who has set no target. */
export const NUTRIENTS: Record<NutrientName, { name: Words; unit: Words; reference: number }> = {
  energyKcal: { name: ["Energy", "热量"], unit: ["kcal", "千卡"], reference: 2000 },
  proteinGrams: { name: ["Protein", "蛋白质"], unit: ["g", "克"], reference: 60 },
  fatGrams: { name: ["Fat", "脂肪"], unit: ["g", "克"], reference: 60 },
  carbohydrateGrams: { name: ["Carbs", "碳水"], unit: ["g", "克"], reference: 300 },
  sodiumMilligrams: { name: ["Sodium", "钠"], unit: ["mg", "毫克"], reference: 2000 },
};

/** What is unknown is never shown as nothing. */
export function amountText({ atLeast, complete }: Amount): string {
  const number = grouped(Math.round(atLeast));
  return complete ? number : atLeast > 0 ? `≥${number}` : "?";
}
