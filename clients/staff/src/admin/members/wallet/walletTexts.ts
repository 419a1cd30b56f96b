import { texts } from "../../../shared/i18n";

export const t = texts({
  wallet: ["Wallet", "钱包"],
  topUp: ["Top up", "现金充值"],
  grant: ["Grant subsidy", "发放补贴"],
  adjust: ["Adjust", "调整余额"],
  amount: ["Amount", "金额"],
  fund: ["Fund", "账户"],
  lastDay: ["Last day to spend it", "有效期至"],
  never: ["Never expires", "长期有效"],
  from: [(day: string) => `from ${day}`, (day: string) => `${day}起`],
  until: [(day: string) => `until ${day}`, (day: string) => `有效期至 ${day}`],
  takenAt: ["Counter that took the cash", "收款门店"],
  takenAtHint: ["It counts in that branch's daily close.", "将计入该门店的日结。"],
  headOffice: ["Head office", "总部"],
  direction: ["Change", "方向"],
  add: ["Add", "增加"],
  take: ["Take away", "扣减"],
  positive: ["Enter an amount above zero.", "请输入大于 0 的金额。"],
  soonest: ["Whatever expires first", "最早到期的部分"],
  reason: ["Reason", "原因"],
  shown: ["The member sees it on their statement.", "会显示在会员的钱包明细中。"],
  importTitle: ["Credit wallets", "批量入账"],
  importHelp: [
    "The columns are Number and Amount, and optionally Name, which must then match. The same amounts are credited only once under one label.",
    "必填列：编号、金额；可选填姓名用于核对。同一批次名称下，相同的金额只会入账一次。",
  ],
  label: ["Label on statements", "批次名称"],
  labelExample: ["March subsidy", "如：三月餐补"],
  wallets: ["Wallets", "钱包数"],
  total: ["Total", "合计金额"],
  before: [
    (at: string) =>
      `These amounts were credited on ${at}, and are not credited again. To repeat them, use another label.`,
    (at: string) => `这批金额已于 ${at} 入账，不会重复入账。如需再次发放，请更换批次名称。`,
  ],
});
