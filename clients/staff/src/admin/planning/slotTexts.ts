import { texts } from "../../shared/i18n";

export const t = texts({
  title: ["Pickup slots", "取餐时段"],
  intro: [
    "Windows that spread the queue. They recur every day, and each takes so many orders.",
    "用时段错峰取餐。时段每天重复，每个时段限定接单数量。",
  ],
  empty: ["No slots: diners pick up whenever their order is ready.", "未设时段，顾客在出餐后随时取餐。"],
  add: ["Add a slot", "添加时段"],
  edit: ["Edit slot", "编辑时段"],
  generate: ["Cut into slots", "批量生成"],
  generateHint: ["Slots that are there already stay as they are.", "已有的时段保持不变。"],
  editHint: ["Orders keep the windows that they were given.", "已下的订单仍保留原来的时段。"],
  window: ["Window", "时段"],
  startsAt: ["From", "开始时间"],
  endsAt: ["Until", "结束时间"],
  every: ["Minutes each", "每段分钟数"],
  capacity: ["Orders each", "每段接单数"],
  left: [(day: string) => `Left on ${day}`, (day: string) => `${day}剩余`],
  full: ["Full", "已满"],
  bookable: ["Can be booked", "可预约"],
});
