import type { ReactNode } from "react";
import { useFormats } from "@/branches/context";
import { Totals } from "@/cart/Totals";
import type { OrderEventKind, OrderFragment } from "@/generated/types";
import { t, type Words } from "@/lib/language";
import { FULFILMENTS, METHODS } from "@/lib/words";
import { NutritionFacts } from "@/nutrition/NutritionFacts";
import { Text, View } from "@/ui/elements";
import { Card, Fact } from "@/ui/layout";
import { Lines } from "./Lines";

/** Null for the kitchen's own bookkeeping. */
const STEPS: Record<OrderEventKind, Words | null> = {
  PLACED: ["Ordered", "已下单"],
  PAID: ["Paid", "已支付"],
  RELEASED: ["Reached the kitchen", "已发送至厨房"],
  REMINDED: ["You reminded the kitchen", "已催单"],
  CONFIRMED: ["The kitchen accepted it", "厨房已接单"],
  READY: ["Finished cooking", "制作完成"],
  DISPATCHED: ["Sent out", "开始配送"],
  COMPLETED: ["Handed over", "已交付"],
  UNCOLLECTED: ["Not picked up", "超时未取"],
  CANCELLED: ["Order cancelled", "订单取消"],
  REFUND_GRANTED: ["Refund granted", "已同意退款"],
  REFUNDED: ["Money returned", "退款已退回"],
  MOVED: ["Time or table changed", "已更改时间或桌台"],
  RECALLED: ["The kitchen took back a step", "厨房撤回了上一步"],
  WRITTEN_OFF: ["Nothing more is owed", "已免单"],
  ALLERGENS_CHANGED: ["A dish's allergens changed", "菜品过敏原有变更"],
  TICKED: null,
};

export function OrderDetails({ order }: { order: OrderFragment }): ReactNode {
  const { money, moment, meal } = useFormats();
  const steps = order.timeline.flatMap(({ kind, at, reason }, index) => {
    const words = STEPS[kind];
    return words ? [{ index, at, text: reason ? `${t(...words)} · ${reason}` : t(...words) }] : [];
  });
  return (
    <>
      <Card title={order.branch.name}>
        <Lines lines={order.lines} />
        <Totals of={order} />
        {order.payments
          .filter(({ status }) => status === "SUCCEEDED")
          .map(({ id, method, amount, subsidy }) => (
            <Fact key={id} name={`${t("Paid", "已付")} · ${t(...METHODS[method])}`}>
              {money(amount) + (subsidy > 0 ? t(` (${money(subsidy)} subsidy)`, `（补贴 ${money(subsidy)}）`) : "")}
            </Fact>
          ))}
        {order.refunds.map(({ id, method, status, amount }) => {
          const waiting = method === "CASH" ? t("Refund to collect", "退款待领取") : t("Refund on its way", "退款中");
          return (
            <Fact
              key={id}
              name={`${status === "PENDING" ? waiting : t("Refunded", "已退款")} · ${t(...METHODS[method])}`}
            >
              {money(amount)}
            </Fact>
          );
        })}
        <NutritionFacts total={order.nutrition} />
      </Card>
      <Card title={t("Details", "订单信息")}>
        <Fact name={t(...FULFILMENTS[order.fulfilment])}>{meal(order.meal)}</Fact>
        {order.address && (
          <Fact name={t("Address", "地址")}>{[order.address, order.phone].filter(Boolean).join(" · ")}</Fact>
        )}
        {order.note && <Fact name={t("Note", "备注")}>{order.note}</Fact>}
        {order.tableware !== null && (
          <Fact name={t("Tableware", "餐具")}>{order.tableware || t("None", "无需餐具")}</Fact>
        )}
        <Fact name={t("Order number", "订单号")}>{order.number}</Fact>
        {order.branch.phone && <Fact name={t("Canteen's phone", "门店电话")}>{order.branch.phone}</Fact>}
        <View className="timeline">
          {steps.map(({ index, at, text }) => (
            <View key={index} className="timeline-step">
              <Text className="grow">{text}</Text>
              <Text className="muted">{moment(at)}</Text>
            </View>
          ))}
        </View>
      </Card>
    </>
  );
}
