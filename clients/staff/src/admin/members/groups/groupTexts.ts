import type { SubsidyExpiry, SubsidyPeriod } from "../../../schema.graphql";
import { labels, texts } from "../../../shared/i18n";

export const t = texts({
  title: ["Groups and subsidy", "分组与补贴"],
  intro: [
    "A group's members eat on the same terms, such as staff, students or visitors.",
    "同一分组的会员享有相同的折扣和补贴，如职工、学生、访客。",
  ],
  add: ["New group", "新建分组"],
  edit: ["Edit group", "编辑分组"],
  empty: [
    "No groups yet. Add one to give a discount or a regular subsidy.",
    "还没有分组。新建分组即可设置折扣或定期补贴。",
  ],
  discount: ["Discount", "减免比例"],
  discountHint: ["Off dishes and set meals, not fees.", "如 10% 即九折，不含打包费和配送费。"],
  cap: ["Most subsidy for one meal", "每餐补贴上限"],
  noCap: ["No limit", "不限"],
  subsidy: ["Regular subsidy", "定期补贴"],
  granted: ["Grant a regular subsidy", "定期发放补贴"],
  grantedHint: [
    "It is granted as soon as you save. A change applies to periods that have not been granted yet.",
    "保存后立即发放。修改规则只影响尚未发放的周期。",
  ],
  amount: ["Amount for each member", "每人金额"],
  every: ["How often", "发放周期"],
  expires: ["Can be spent until", "有效期"],
  ahead: ["Days that it arrives early", "提前发放天数"],
  aheadHint: ["So that it can pay for meals ordered ahead.", "便于用补贴预订之后的餐次。"],
  early: [(n: number) => `arrives ${n === 1 ? "1 day" : `${n} days`} early`, (n: number) => `提前 ${n} 天发放`],
  members: ["Members", "查看会员"],
  delete: [(name: string) => `Delete the group ${name}?`, (name: string) => `确定删除分组“${name}”？`],
});

export const periods = labels<SubsidyPeriod>({
  MONTH: ["Each month", "每月"],
  WORKING_DAY: ["Each working day", "每个工作日"],
});

export const expiries = labels<SubsidyExpiry>({
  END_OF_DAY: ["The end of the day", "当天有效"],
  END_OF_MONTH: ["The end of the month", "当月有效"],
  END_OF_YEAR: ["The end of the year", "当年有效"],
  NEVER: ["Any time", "长期有效"],
});
