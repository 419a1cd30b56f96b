import type { MenuVersionStatus } from "../../schema.graphql";
import { labels, texts } from "../../shared/i18n";

export const t = texts({
  title: ["Menu versions", "菜单版本"],
  intro: [
    "Standing menus, such as a weekday lunch or a summer menu. Of those that fit a meal, the last published is in force. Where none fits, everything on sale is offered.",
    "长期使用的菜单，如工作日午餐、夏季菜单。同一餐有多个版本适用时，以最后发布的为准；没有适用版本时，供应全部在售菜品。",
  ],
  planned: [
    "This branch goes by meal plans, so these versions are not in use.",
    "本门店已启用排餐，菜单版本暂不生效。",
  ],
  empty: ["No menu versions here.", "暂无菜单版本。"],
  add: ["New version", "新建版本"],
  edit: ["Edit draft", "编辑草稿"],
  dates: ["Dates", "适用日期"],
  firstDay: ["First day", "开始日期"],
  lastDay: ["Last day", "结束日期"],
  whenPublished: ["When published", "发布即生效"],
  untilWithdrawn: ["Until withdrawn", "撤回前有效"],
  always: ["Any date", "不限"],
  from: [(date: string) => `From ${date}`, (date: string) => `${date}起`],
  until: [(date: string) => `Until ${date}`, (date: string) => `至${date}`],
  weekdays: ["Days", "星期"],
  everyDay: ["Every day", "每天"],
  periods: ["Meals", "餐段"],
  everyMeal: ["Every meal", "所有餐段"],
  items: ["Items", "菜品"],
  itemsHint: [
    "Portions are for each meal. A blank price or number of portions is the item's own.",
    "份数按每餐计。价格或份数留空，则沿用菜品自身的设置。",
  ],
  inForce: ["In force", "当前生效"],
  published: [(at: string) => `Published ${at}`, (at: string) => `发布于 ${at}`],
  preview: ["Preview", "预览"],
  previewOf: [(name: string) => `“${name}” as diners would see it`, (name: string) => `顾客看到的“${name}”`],
  noMeal: ["No meal is served then. Choose another.", "该时间不供餐，请另选一餐。"],
  nothingOffered: ["Nothing on it is on sale.", "其中没有在售的菜品。"],
  soldOut: ["Sold out", "售罄"],
  left: [(n: number) => `${n} left`, (n: number) => `剩 ${n} 份`],
  publish: ["Publish", "发布"],
  askPublish: [
    (name: string) => `Publish “${name}”? Orders already placed stand.`,
    (name: string) => `确定发布“${name}”？已下的订单不受影响。`,
  ],
  withdraw: ["Withdraw", "撤回"],
  askWithdraw: [(name: string) => `Withdraw “${name}”?`, (name: string) => `确定撤回“${name}”？`],
  askDelete: [(name: string) => `Delete “${name}”?`, (name: string) => `确定删除“${name}”？`],
  copy: ["Copy", "复制"],
  copyTitle: ["Copy to a new draft", "复制为新草稿"],
  copyName: [(name: string) => `${name} (copy)`, (name: string) => `${name}（副本）`],
});

export const statusLabels = labels<MenuVersionStatus>({
  DRAFT: ["Draft", "草稿"],
  PUBLISHED: ["Published", "已发布"],
  WITHDRAWN: ["Withdrawn", "已撤回"],
});
