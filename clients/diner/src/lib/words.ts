import type { Allergen, Fulfilment, MealPeriod, PaymentMethod } from "@/generated/types";
import { listed, t, type Words } from "./language";

export const PERIODS: Record<MealPeriod, Words> = {
  BREAKFAST: ["Breakfast", "早餐"],
  LUNCH: ["Lunch", "午餐"],
  DINNER: ["Dinner", "晚餐"],
  SUPPER: ["Supper", "夜宵"],
  ALL_DAY: ["All day", "全天"],
};

export const FULFILMENTS: Record<Fulfilment, Words> = {
  PICKUP: ["Pickup", "自取"],
  DINE_IN: ["Dine in", "堂食"],
  DELIVERY: ["Delivery", "外送"],
};

export const METHODS: Record<PaymentMethod, Words> = {
  WALLET: ["Wallet", "钱包"],
  WECHAT_PAY: ["WeChat Pay", "微信支付"],
  STRIPE: ["Card", "银行卡"],
  SANDBOX: ["Play money", "模拟支付"],
  CASH: ["At the counter", "柜台付款"],
};

export const ALLERGENS: Record<Allergen, Words> = {
  GLUTEN: ["Gluten", "麸质"],
  CRUSTACEANS: ["Crustaceans", "甲壳类"],
  EGGS: ["Eggs", "蛋类"],
  FISH: ["Fish", "鱼类"],
  PEANUTS: ["Peanuts", "花生"],
  SOY: ["Soy", "大豆"],
  MILK: ["Milk", "乳制品"],
  TREE_NUTS: ["Tree nuts", "坚果"],
  CELERY: ["Celery", "芹菜"],
  MUSTARD: ["Mustard", "芥末"],
  SESAME: ["Sesame", "芝麻"],
  SULPHITES: ["Sulphites", "亚硫酸盐"],
  LUPIN: ["Lupin", "羽扇豆"],
  MOLLUSCS: ["Molluscs", "软体动物"],
};

export const allergenNames = (allergens: readonly Allergen[]): string =>
  listed(allergens.map((allergen) => t(...ALLERGENS[allergen])));

export const tableName = (name: string): string => t(`Table ${name}`, `${name} 桌`);
