import type {
  Allergen,
  Fulfilment,
  ItemKind,
  Level,
  MealPeriod,
  OrderStatus,
  PaymentMethod,
  Permission,
  Weekday,
} from "../schema.graphql";
import { labels } from "./i18n";

export const orderStatusLabels = labels<OrderStatus>({
  PENDING_PAYMENT: ["Unpaid", "待支付"],
  TO_BE_CONFIRMED: ["To confirm", "待接单"],
  CONFIRMED: ["Preparing", "制作中"],
  READY: ["Ready", "已出餐"],
  DELIVERY_IN_PROGRESS: ["On its way", "配送中"],
  COMPLETED: ["Completed", "已完成"],
  UNCOLLECTED: ["Uncollected", "未取餐"],
  CANCELLED: ["Cancelled", "已取消"],
});

export const mealPeriodLabels = labels<MealPeriod>({
  BREAKFAST: ["Breakfast", "早餐"],
  LUNCH: ["Lunch", "午餐"],
  DINNER: ["Dinner", "晚餐"],
  SUPPER: ["Supper", "夜宵"],
  ALL_DAY: ["All day", "全天"],
});

export const fulfilmentLabels = labels<Fulfilment>({
  PICKUP: ["Pickup", "自取"],
  DINE_IN: ["Dine in", "堂食"],
  DELIVERY: ["Delivery", "外送"],
});

export const paymentMethodLabels = labels<PaymentMethod>({
  CASH: ["Cash", "现金"],
  WALLET: ["Wallet", "钱包"],
  WECHAT_PAY: ["WeChat Pay", "微信支付"],
  STRIPE: ["Stripe", "Stripe"],
  SANDBOX: ["Test payment", "模拟支付"],
});

export const itemKindLabels = labels<ItemKind>({
  DISH: ["Dish", "菜品"],
  SETMEAL: ["Set meal", "套餐"],
});

export const levelLabels = labels<Level>({
  PLATFORM: ["Platform", "平台"],
  RESTAURANT: ["Restaurant", "餐厅"],
  BRANCH: ["Branch", "门店"],
});

export const weekdayLabels = labels<Weekday>({
  MONDAY: ["Monday", "周一"],
  TUESDAY: ["Tuesday", "周二"],
  WEDNESDAY: ["Wednesday", "周三"],
  THURSDAY: ["Thursday", "周四"],
  FRIDAY: ["Friday", "周五"],
  SATURDAY: ["Saturday", "周六"],
  SUNDAY: ["Sunday", "周日"],
});

export const allergenLabels = labels<Allergen>({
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
});

export const permissionLabels = labels<Permission>({
  VIEW_ORDERS: ["View orders", "查看订单"],
  HANDLE_ORDERS: ["Handle orders", "处理订单"],
  CANCEL_ORDERS: ["Cancel and refund orders", "取消订单与退款"],
  TAKE_ORDERS: ["Take orders and cash", "点单与收银"],
  SERVE_TABLES: ["Serve tables", "桌台服务"],
  MANAGE_TABLES: ["Manage tables", "管理桌台"],
  MANAGE_CATALOG: ["Manage the catalog", "管理菜品"],
  MANAGE_MENUS: ["Manage menus", "管理菜单"],
  MANAGE_STOCK: ["Manage stock", "管理库存"],
  MANAGE_BRANCHES: ["Manage branches", "管理门店"],
  MANAGE_EMPLOYEES: ["Manage employees", "管理员工"],
  MANAGE_MEMBERS: ["Manage members", "管理会员"],
  MANAGE_WALLETS: ["Manage wallets", "管理钱包"],
  MANAGE_PAYMENTS: ["Manage payment accounts", "管理支付账户"],
  VIEW_REPORTS: ["View reports", "查看报表"],
  VIEW_AUDIT_LOG: ["View the audit log", "查看审计日志"],
  MANAGE_RESTAURANTS: ["Manage restaurants", "管理餐厅"],
});
