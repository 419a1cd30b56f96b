import { type ReactNode, useState } from "react";
import { mutate } from "@/api/client";
import { invalid } from "@/api/failure";
import { DietUpdateMutation } from "@/generated/operations";
import type { NutritionInput, TargetsFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { keysOf } from "@/lib/lists";
import { Field } from "@/ui/controls";
import { View } from "@/ui/elements";
import { ActionSheet } from "@/ui/Sheet";
import { NUTRIENTS, type NutrientName } from "./nutrients";

export function TargetsSheet({ targets, onClose }: { targets: TargetsFragment | null; onClose(): void }): ReactNode {
  const [typed, setTyped] = useState<Partial<Record<NutrientName, string>>>({});
  const textOf = (name: NutrientName) => typed[name] ?? String(targets?.[name] ?? "");
  const save = async () => {
    const input: NutritionInput = {};
    for (const name of keysOf(NUTRIENTS)) {
      const [text, label] = [textOf(name).trim(), t(...NUTRIENTS[name].name)];
      if (!/^(\d+(\.\d*)?)?$/.test(text)) throw invalid(name, t(`${label} must be a number.`, `${label}必须是数字。`));
      input[name] = text ? Number(text) : null;
    }
    await mutate(DietUpdateMutation, { input: { targets: input } });
  };
  return (
    <ActionSheet title={t("Daily targets", "每日目标")} verb={t("Save", "保存")} work={save} onClose={onClose}>
      <View className="small muted">
        {t("An empty one uses the reference value of food labels.", "留空则使用营养标签的参考值。")}
      </View>
      {keysOf(NUTRIENTS).map((name) => (
        <Field
          key={name}
          kind="decimal"
          label={`${t(...NUTRIENTS[name].name)} (${t(...NUTRIENTS[name].unit)})`}
          placeholder={String(NUTRIENTS[name].reference)}
          value={textOf(name)}
          onChange={(text) => setTyped({ ...typed, [name]: text })}
        />
      ))}
    </ActionSheet>
  );
}
