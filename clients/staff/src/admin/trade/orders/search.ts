import type { OrderFilter } from "../../../schema.graphql";
import { texts } from "../../../shared/i18n";

export const searchTexts = texts({
  hint: ["Pickup code, phone or order number", "取餐号、手机号或订单号"],
  none: ["No order matches.", "没有符合条件的订单。"],
});

/** One box serves for all three, which differ in length. An order's QR code starts with its number. */
export function searchFilter(typed: string): OrderFilter {
  const text = typed.normalize("NFKC").trim();
  if (!text) return {};
  const number = /^\d{16,}/.exec(text)?.[0];
  if (number) return { number };
  return text.length <= 5 ? { pickupCode: text } : { phone: text };
}
