import type { ReactNode } from "react";
import { type Formats, useFormats } from "@/branches/context";
import type { OrderFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { range } from "@/lib/lists";
import { tableName } from "@/lib/words";
import { Heading, Text, View } from "@/ui/elements";
import { Countdown } from "@/ui/feedback";
import { classes } from "@/ui/props";
import { QrCode } from "@/ui/QrCode";
import { isOver, STATUSES } from "./status";

/** What happens next, or why nothing will. */
function outlook(order: OrderFragment, { moment, time }: Formats): string {
  const { status, pickupWindow: window, table, deliverAt, collectBy } = order;
  if (status === "COMPLETED") return t("Enjoy your meal!", "祝您用餐愉快！");
  if (status === "UNCOLLECTED")
    return t("It was not picked up in time. Ask at the counter.", "已超过取餐时间，请咨询柜台。");
  if (status === "CANCELLED") {
    const step = order.timeline.find(({ kind }) => kind === "CANCELLED");
    if (step?.by === "SYSTEM") return t("It was not paid in time.", "超时未支付，订单已自动取消。");
    return step?.reason ?? (step?.by === "STAFF" ? t("The canteen cancelled it.", "食堂已取消该订单。") : "");
  }
  if (table) return t(`We will bring it to ${tableName(table.name)}`, `将送到 ${tableName(table.name)}`);
  if (deliverAt) return t(`Wanted at ${moment(deliverAt)}`, `期望送达：${moment(deliverAt)}`);
  if (order.fulfilment === "DELIVERY") return order.address ?? "";
  if (status === "READY") {
    return collectBy
      ? t(`Collect it by ${moment(collectBy)}`, `${moment(collectBy)} 前可取餐`)
      : t("Collect it at the counter", "请到柜台取餐");
  }
  const span = window && `${moment(window.from)}–${time(window.until)}`;
  return span
    ? t(`Pickup ${span}`, `${span} 取餐`)
    : t("This page will tell you when it is ready", "出餐后本页会自动更新");
}

export function OrderTicket({ order }: { order: OrderFragment }): ReactNode {
  const formats = useFormats();
  const { name, tone, step } = STATUSES[order.status];
  const code = !isOver(order.status) && order.pickupCode;
  return (
    <View className="ticket">
      <View className={`ticket-head ticket-${tone}`} role="status">
        <Heading className="ticket-status">{t(...name)}</Heading>
        <View>{outlook(order, formats)}</View>
        {step > 0 && (
          <View className="progress">
            {range(4).map((index) => (
              <View key={index} className={classes("progress-step", index < step && "is-on")} />
            ))}
          </View>
        )}
      </View>
      {order.payBy && (
        <View className="ticket-body centred" role="timer">
          <Text className="small muted">{t("Time left to pay", "剩余支付时间")}</Text>
          <View className="amount">
            <Countdown until={order.payBy} />
          </View>
          {order.branch.payAtCounter && (
            <Text className="small muted">
              {t(`To pay at the counter, show order ${order.number}`, `柜台付款请出示订单号 ${order.number}`)}
            </Text>
          )}
        </View>
      )}
      {code && (
        <View className="ticket-body ticket-code">
          <View className="centred" role="group" label={t("Pickup code", "取餐码")}>
            <Text className="small muted">{t("Pickup code", "取餐码")}</Text>
            <Text className="pickup-code">{code}</Text>
          </View>
          {order.fulfilment !== "DELIVERY" && (
            <QrCode text={order.collectCode} label={t("QR code to show at the counter", "取餐二维码")} />
          )}
        </View>
      )}
    </View>
  );
}
