import type { ReactNode } from "react";
import { useFormats } from "@/branches/context";
import type { ItemQuery, OptionGroupFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { ChoiceField } from "@/ui/controls";
import { View } from "@/ui/elements";
import { type Chosen, groupsOfPart, type PartChoice, partWith, withOption } from "./choices";

function rule({ minChoices: least, maxChoices: most }: OptionGroupFragment): string {
  if (least === most) return t(`choose ${most}`, `选 ${most} 项`);
  return least === 0
    ? t(`up to ${most}`, `最多 ${most} 项`)
    : t(`choose ${least} to ${most}`, `选 ${least}–${most} 项`);
}

interface OptionsProps {
  groups: OptionGroupFragment[];
  chosen: string[];
  onChange(optionIds: string[]): void;
}

function Options({ groups, chosen, onChange }: OptionsProps): ReactNode {
  const { difference } = useFormats();
  return groups.map((group) => (
    <ChoiceField
      key={group.id}
      label={`${group.name} · ${rule(group)}`}
      choices={group.options.map(({ id, name, priceDelta }) => ({
        value: id,
        name,
        detail: priceDelta ? difference(priceDelta) : undefined,
      }))}
      chosen={chosen}
      onPress={(id) => onChange(withOption(chosen, group, id))}
    />
  ));
}

interface Props {
  item: ItemQuery;
  unavailable: string[];
  chosen: Chosen;
  onChange(chosen: Chosen): void;
}

export function ItemChoices({ item, unavailable, chosen, onChange }: Props): ReactNode {
  const { difference } = useFormats();
  const setPart = (changed: PartChoice) =>
    onChange({ ...chosen, parts: chosen.parts.map((part) => (part.partId === changed.partId ? changed : part)) });
  return (
    <>
      <Options
        groups={item.dish?.optionGroups ?? []}
        chosen={chosen.optionIds}
        onChange={(optionIds) => onChange({ ...chosen, optionIds })}
      />
      {item.setmeal?.parts.map((part) => {
        const own = chosen.parts.find(({ partId }) => partId === part.id) ?? partWith(part, part.dish.id);
        const times = part.quantity > 1 ? ` ×${part.quantity}` : "";
        return (
          <View key={part.id} className="part">
            {part.choices.length === 1 ? (
              <View className="row-title">{`${part.choices[0]?.dish.name}${times}`}</View>
            ) : (
              <ChoiceField
                label={(part.name ?? t("Choose one", "任选一项")) + times}
                choices={part.choices.map(({ dish, surcharge }) => {
                  const disabled = unavailable.includes(dish.id);
                  const detail = disabled ? t("Sold out", "售罄") : surcharge ? difference(surcharge) : undefined;
                  return { value: dish.id, name: dish.name, detail, disabled };
                })}
                chosen={[own.dishId]}
                onPress={(dishId) => setPart(partWith(part, dishId))}
              />
            )}
            <Options
              groups={groupsOfPart(part, own.dishId)}
              chosen={own.optionIds}
              onChange={(optionIds) => setPart({ ...own, optionIds })}
            />
          </View>
        );
      })}
    </>
  );
}
