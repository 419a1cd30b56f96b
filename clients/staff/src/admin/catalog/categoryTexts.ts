import type { ItemKind } from "../../schema.graphql";
import { labels, texts } from "../../shared/i18n";

export const t = texts({
  title: ["Categories", "分类"],
  intro: ["The sections of the menu, in the order in which diners see them.", "菜单的各个分类，顾客按此顺序浏览。"],
  empty: ["No categories yet. Every dish needs one, so start here.", "还没有分类。每道菜品都需要分类，请先添加。"],
  add: ["New category", "新建分类"],
  edit: ["Edit category", "编辑分类"],
  holds: ["Holds", "内容"],
  both: ["Dishes and set meals", "菜品和套餐"],
  station: ["Kitchen station", "后厨档口"],
  everyStation: ["Every station", "所有档口"],
  periods: ["Planned for", "自动排餐餐段"],
  periodsHint: ["The meals for which automatic plans may choose from it.", "自动排餐时，可在这些餐段选用此分类。"],
  everyMeal: ["Every meal", "所有餐段"],
  mains: ["Main courses", "主菜"],
  mainsHint: [
    "Turn off for drinks and sides, so that a subscription never orders one as the whole meal.",
    "饮品和配菜请关闭，以免被订餐计划当作一餐下单。",
  ],
  sides: ["Sides", "配菜"],
  shown: ["On the menu", "在菜单中显示"],
  delete: [(name: string) => `Delete “${name}”?`, (name: string) => `确定删除“${name}”？`],
  copy: ["Copy", "复制"],
  copyTitle: [(name: string) => `Copy “${name}” and all that it holds`, (name: string) => `复制“${name}”及其全部内容`],
});

export const holdsLabels = labels<ItemKind>({ DISH: ["Dishes", "菜品"], SETMEAL: ["Set meals", "套餐"] });
