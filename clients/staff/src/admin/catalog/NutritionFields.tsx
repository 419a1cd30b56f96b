import { Form, InputNumber } from "antd";
import type { NutritionInput } from "../../schema.graphql";
import { labels, optionsOf } from "../../shared/i18n";

const nutrients = optionsOf(
  labels<keyof NutritionInput>({
    energyKcal: ["Energy (kcal)", "能量（千卡）"],
    proteinGrams: ["Protein (g)", "蛋白质（克）"],
    fatGrams: ["Fat (g)", "脂肪（克）"],
    carbohydrateGrams: ["Carbs (g)", "碳水（克）"],
    sodiumMilligrams: ["Sodium (mg)", "钠（毫克）"],
  }),
);

/** Null if nothing is known. */
export function nutritionInput(values?: NutritionInput | null): NutritionInput | null {
  const known = nutrients.flatMap(({ value }) => (typeof values?.[value] === "number" ? [[value, values[value]]] : []));
  return known.length > 0 ? Object.fromEntries(known) : null;
}

export function NutritionFields({ within = [] }: { within?: number[] }) {
  return (
    <div className="form-row">
      {nutrients.map(({ value, label }) => (
        <Form.Item key={value} name={[...within, "nutrition", value]} label={label}>
          <InputNumber min={0} controls={false} />
        </Form.Item>
      ))}
    </div>
  );
}
