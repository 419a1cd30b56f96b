import type { OrderStatus } from "../../../schema.graphql";
import { listOf, texts } from "../../../shared/i18n";
import { allergenLabels, orderStatusLabels } from "../../../shared/labels";
import { StatusTag, type Tone } from "../../kit/StatusTag";
import type { SlotChoiceFragment } from "./actions.graphql";
import type { OrderRowFragment } from "./orders.graphql";
import { t } from "./orderTexts";

const tones: Record<OrderStatus, Tone> = {
  PENDING_PAYMENT: "warning",
  TO_BE_CONFIRMED: "warning",
  CONFIRMED: "processing",
  READY: "success",
  DELIVERY_IN_PROGRESS: "processing",
  COMPLETED: "default",
  UNCOLLECTED: "error",
  CANCELLED: "error",
};

export function OrderStatusTag({ status }: { status: OrderStatus }) {
  return <StatusTag tone={tones[status]}>{orderStatusLabels[status]}</StatusTag>;
}

export function MustAvoid({ order }: { order: OrderRowFragment }) {
  const names = order.dinerAllergens?.map((allergen) => allergenLabels[allergen]) ?? [];
  return (
    names.length > 0 && (
      <div>
        <StatusTag tone="error">{t.avoids(listOf(names))}</StatusTag>
      </div>
    )
  );
}

/** An order has no pickup code until it reaches the kitchen. */
export function codeOf({ pickupCode, number }: Pick<OrderRowFragment, "pickupCode" | "number">): string {
  return pickupCode ?? `…${number.slice(-6)}`;
}

/** What is to be handed over, which leaves out portions that were refunded. */
export function summaryOf({ lines }: OrderRowFragment): string {
  if (lines.length === 0) return t.typedAmount;
  const kept = lines.filter(({ quantity, refundedQuantity }) => quantity > refundedQuantity);
  return listOf(
    kept.map(({ name, optionNames, quantity, refundedQuantity }) => {
      const options = optionNames.length > 0 ? ` (${listOf(optionNames)})` : "";
      return `${quantity - refundedQuantity}\u00a0×\u00a0${name}${options}`;
    }),
  );
}

const { left } = texts({ left: [(count: number) => `${count} left`, (count: number) => `剩 ${count} 个名额`] });

export function slotOptions(slots: readonly SlotChoiceFragment[]) {
  return slots.map(({ slot, placesLeft }) => ({
    value: slot.id,
    label: `${slot.startsAt}–${slot.endsAt} · ${left(placesLeft)}`,
    disabled: placesLeft === 0,
  }));
}
