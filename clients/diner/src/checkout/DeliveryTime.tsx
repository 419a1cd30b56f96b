import type { ReactNode } from "react";
import { useBranch, useFormats } from "@/branches/context";
import type { MenuFragment } from "@/generated/types";
import { now } from "@/lib/clock";
import { MINUTE_MS } from "@/lib/dates";
import { t } from "@/lib/language";
import { range } from "@/lib/lists";
import { ChoiceField } from "@/ui/controls";

const STEP_MS = 15 * MINUTE_MS;
// The first time that is offered must still be far enough ahead when the diner has finished.
const TO_FINISH_MS = 5 * MINUTE_MS;

interface Props {
  menu: MenuFragment;
  value: string | null;
  onChange(instant: string | null): void;
}

export function DeliveryTime({ menu, value, onChange }: Props): ReactNode {
  const [{ delivery }, { time }] = [useBranch(), useFormats()];
  const soonest = Math.max(Date.parse(menu.opensAt), now() + (delivery?.leadMinutes ?? 0) * MINUTE_MS + TO_FINISH_MS);
  const first = Math.ceil(soonest / STEP_MS) * STEP_MS;
  const instants = range(Math.ceil((Date.parse(menu.closesAt) - first) / STEP_MS)).map(
    (step) => first + step * STEP_MS,
  );
  return (
    <ChoiceField
      look="strip"
      label={t("Delivery time", "送达时间")}
      choices={[
        { value: null, name: t("Soonest", "尽快") },
        ...instants.map((at) => ({ value: new Date(at).toISOString(), name: time(at) })),
      ]}
      chosen={[value]}
      onPress={onChange}
    />
  );
}
