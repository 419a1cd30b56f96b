import { type ReactNode, useState } from "react";
import { useQuery } from "@/api/hooks";
import { useBranch } from "@/branches/context";
import { SlotsQuery } from "@/generated/operations";
import type { MealPeriod } from "@/generated/types";
import { addDays } from "@/lib/dates";
import { t } from "@/lib/language";
import { toggled } from "@/lib/lists";
import { PERIODS } from "@/lib/words";
import { ChoiceField } from "@/ui/controls";

const LONGEST_BREAK_DAYS = 14;

interface Props {
  period: MealPeriod;
  chosen: string[];
  onChange(slotIds: string[]): void;
}

export function PreferredSlots({ period, chosen, onChange }: Props): ReactNode {
  const branch = useBranch();
  // Only a menu tells a diner the slots, and today's leaves out those that have passed.
  const [daysAhead, setDaysAhead] = useState(1);
  const meal = { date: addDays(branch.today, daysAhead), period };
  const menu = useQuery(SlotsQuery, { branchId: branch.id, meal }, { anonymous: true }).data?.menu;
  if (menu === null && daysAhead < LONGEST_BREAK_DAYS) setDaysAhead(daysAhead + 1);
  if (!menu?.pickupSlots.length) return null;
  return (
    <ChoiceField
      look="strip"
      label={`${t("Preferred pickup", "偏好取餐时间")} · ${t(...PERIODS[period])}`}
      choices={menu.pickupSlots.map(({ slot }) => ({ value: slot.id, name: `${slot.startsAt}–${slot.endsAt}` }))}
      chosen={chosen}
      onPress={(id) => onChange(toggled(chosen, id))}
    />
  );
}
