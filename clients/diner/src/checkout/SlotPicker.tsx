import type { ReactNode } from "react";
import { useQuery, useSubscription } from "@/api/hooks";
import { useBranch } from "@/branches/context";
import { SlotsQuery, SlotsUpdatedSubscription } from "@/generated/operations";
import type { MealInput } from "@/generated/types";
import { t } from "@/lib/language";
import { ChoiceField } from "@/ui/controls";

const FEW = 10;

interface Props {
  meal: MealInput;
  /** Null: the soonest with room. */
  value: string | null;
  /** Leaves out "soonest". */
  exact?: boolean;
  onChange(slotId: string | null): void;
}

export function SlotPicker({ meal, value, exact, onChange }: Props): ReactNode {
  const variables = { branchId: useBranch().id, meal };
  const query = useQuery(SlotsQuery, variables, { anonymous: true });
  useSubscription(SlotsUpdatedSubscription, variables, (menu) => query.put({ menu }));
  const slots = (query.data?.menu?.pickupSlots ?? []).map(({ slot, placesLeft }) => ({
    value: slot.id,
    name: `${slot.startsAt}–${slot.endsAt}`,
    detail:
      placesLeft === 0
        ? t("Full", "已满")
        : placesLeft <= FEW
          ? t(`${placesLeft} left`, `余 ${placesLeft}`)
          : undefined,
    disabled: placesLeft === 0,
  }));
  if (slots.length === 0 && value === null) return null;
  return (
    <ChoiceField<string | null>
      look={exact ? "wrap" : "strip"}
      label={t("Pickup time", "取餐时间")}
      choices={exact ? slots : [{ value: null, name: t("Soonest", "尽快") }, ...slots]}
      chosen={[value]}
      onPress={onChange}
    />
  );
}
