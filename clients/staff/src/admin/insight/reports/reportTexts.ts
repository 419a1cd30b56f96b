import { language, texts } from "../../../shared/i18n";

export const t = texts({
  turnover: ["Turnover", "营业额"],
  received: ["Received", "实收"],
  refunded: ["Refunded", "退款"],
  orders: ["Orders", "有效订单"],
  average: ["Average order", "客单价"],
  completion: ["Handed over", "完成率"],
  toReady: ["Time to ready", "平均出餐时长"],
  newDiners: ["New diners", "新顾客"],
  day: ["Day", "日期"],
  byHour: ["Turnover by hour", "分时营业额"],
  byMethod: ["Ways to pay", "支付方式"],
  bestSellers: ["Best sellers", "热销菜品"],
  noSales: ["No sales", "暂无销售"],
  payments: [(count: number) => (count === 1 ? "1 payment" : `${count} payments`), (count: number) => `${count} 笔`],
});

const percent = new Intl.NumberFormat(language, { style: "percent" });

/** What stands for a figure that has no value, such as the mean of no orders. */
export function orDash(value: number | null, format: (value: number) => string): string {
  return value === null ? "–" : format(value);
}

export function formatRate(rate: number | null): string {
  return orDash(rate, percent.format);
}
