import type { StockMode } from "../../schema.graphql";
import { labels, texts } from "../../shared/i18n";

export const t = texts({
  category: ["Category", "分类"],
  price: ["Price", "价格"],
  description: ["Description", "描述"],
  onSale: ["On sale", "在售"],
  stopped: ["Stopped", "停售"],
  stock: ["Stock", "库存"],
  portions: ["Portions", "份数"],
  allergens: ["Allergens", "过敏原"],
  undeclared: ["Not declared", "未声明"],
  options: ["Options", "规格"],
  parts: ["What is in it", "套餐内容"],
  remove: [(name: string) => `Remove ${name}`, (name: string) => `移除${name}`],
});

export const stockLabels = labels<StockMode | "UNLIMITED">({
  UNLIMITED: ["Unlimited", "不限量"],
  PER_MEAL: ["Limited each meal", "每餐限量"],
  RUNNING: ["One running count", "累计库存"],
});
