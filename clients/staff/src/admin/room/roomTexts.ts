import type { TableState } from "../../schema.graphql";
import { labels, texts } from "../../shared/i18n";

export const t = texts({
  area: ["Area", "区域"],
  seats: ["Seats", "座位数"],
  seatCount: [(n: number) => (n === 1 ? "1 seat" : `${n} seats`), (n: number) => `${n} 座`],
  guests: ["Guests", "用餐人数"],
  guestCount: [(n: number) => (n === 1 ? "1 guest" : `${n} guests`), (n: number) => `${n} 人`],
  since: [(time: string) => `since ${time}`, (time: string) => `${time} 开台`],
  due: [(amount: string) => `${amount} due`, (amount: string) => `待付 ${amount}`],
  paid: ["Paid", "已付清"],
  noTables: ["There are no tables yet.", "还没有桌台。"],
  noOrders: ["No orders yet", "尚未点餐"],
  addTables: ["Add tables", "添加桌台"],
});

export const stateLabels = labels<TableState>({
  FREE: ["Free", "空闲"],
  OCCUPIED: ["Occupied", "用餐中"],
  BEING_CLEARED: ["To clear", "待清台"],
});
