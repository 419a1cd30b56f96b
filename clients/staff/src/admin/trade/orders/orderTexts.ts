import type { OrderActor, OrderEventKind, PaymentStatus, RefundCause } from "../../../schema.graphql";
import { labels, texts } from "../../../shared/i18n";

export const t = texts({
  orders: ["Orders", "订单"],
  order: ["Order", "订单"],
  titled: [(code: string) => `Order ${code}`, (code: string) => `订单 ${code}`],
  code: ["Code", "取餐号"],
  number: ["Order number", "订单号"],
  placed: ["Placed", "下单时间"],
  items: ["Items", "菜品"],
  meal: ["Meal", "餐段"],
  way: ["Way to eat", "就餐方式"],
  diner: ["Diner", "顾客"],
  note: ["Note", "备注"],
  phone: ["Phone", "电话"],
  address: ["Address", "地址"],
  table: ["Table", "桌台"],
  slot: ["Pickup slot", "取餐时段"],
  amount: ["Amount", "金额"],
  method: ["Method", "方式"],
  when: ["When", "时间"],
  reason: ["Reason", "原因"],
  avoids: [(names: string) => `Must avoid: ${names}`, (names: string) => `过敏忌口：${names}`],
  typedAmount: ["An amount typed at the counter", "柜台直接扣款"],
  owes: [(amount: string) => `${amount} to pay`, (amount: string) => `待付 ${amount}`],
  refunded: [(amount: string) => `${amount} refunded`, (amount: string) => `已退 ${amount}`],
});

export const eventLabels = labels<OrderEventKind>({
  PLACED: ["Placed", "已下单"],
  PAID: ["Paid", "已支付"],
  RELEASED: ["Sent to the kitchen", "已送达后厨"],
  REMINDED: ["Asked to hurry", "顾客催单"],
  CONFIRMED: ["Confirmed", "已接单"],
  READY: ["Ready", "已出餐"],
  DISPATCHED: ["Sent out", "开始配送"],
  COMPLETED: ["Handed over", "已交付"],
  UNCOLLECTED: ["Not collected", "未取餐"],
  CANCELLED: ["Cancelled", "已取消"],
  REFUNDED: ["Money returned", "退款到账"],
  MOVED: ["Moved", "已更换桌台或时段"],
  WRITTEN_OFF: ["Written off", "已核销欠款"],
  REFUND_GRANTED: ["Refund granted", "已同意退款"],
  TICKED: ["A line was ticked", "菜品已划单"],
  RECALLED: ["Step taken back", "已撤回上一步"],
  ALLERGENS_CHANGED: ["Allergens changed", "过敏原已变更"],
});

export const actorLabels = labels<OrderActor>({
  DINER: ["the diner", "顾客"],
  STAFF: ["staff", "员工"],
  SYSTEM: ["automatic", "系统"],
});

export const paymentStatusLabels = labels<PaymentStatus>({
  PENDING: ["Waiting", "等待支付"],
  SUCCEEDED: ["Received", "已收款"],
  FAILED: ["Failed", "支付失败"],
  CANCELLED: ["Given up", "已放弃"],
});

export const causeLabels = labels<RefundCause>({
  CANCELLED: ["The order was cancelled", "订单已取消"],
  NOT_DUE: ["Paid late, or twice", "超时或重复支付"],
  GRANTED: ["Granted by staff", "员工发起退款"],
});
