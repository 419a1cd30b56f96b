import type { ReactNode } from "react";
import type { OrderStatus } from "@/generated/types";
import { t, type Words } from "@/lib/language";
import { Tag, type Tone } from "@/ui/layout";

/** `step` is how far along the progress bar it is. */
export const STATUSES: Record<OrderStatus, { name: Words; tone: Tone; step: number }> = {
  PENDING_PAYMENT: { name: ["Waiting for payment", "待支付"], tone: "warn", step: 0 },
  TO_BE_CONFIRMED: { name: ["Sent to the kitchen", "待接单"], tone: "accent", step: 1 },
  CONFIRMED: { name: ["Being prepared", "制作中"], tone: "accent", step: 2 },
  READY: { name: ["Ready", "已出餐"], tone: "good", step: 3 },
  DELIVERY_IN_PROGRESS: { name: ["On its way", "配送中"], tone: "good", step: 3 },
  COMPLETED: { name: ["Completed", "已完成"], tone: "plain", step: 4 },
  UNCOLLECTED: { name: ["Not collected", "未取餐"], tone: "plain", step: 0 },
  CANCELLED: { name: ["Cancelled", "已取消"], tone: "plain", step: 0 },
};

export const isOver = (status: OrderStatus): boolean => STATUSES[status].tone === "plain";

export function StatusTag({ status }: { status: OrderStatus }): ReactNode {
  return <Tag tone={STATUSES[status].tone}>{t(...STATUSES[status].name)}</Tag>;
}
