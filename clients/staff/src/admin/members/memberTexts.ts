import type { MemberStatus, WalletFund } from "../../schema.graphql";
import { labels, texts } from "../../shared/i18n";

export const memberWords = texts({
  members: ["Roster", "会员名册"],
  add: ["New member", "新增会员"],
  number: ["Number", "编号"],
  name: ["Name", "姓名"],
  phone: ["Phone", "电话"],
  department: ["Department", "部门"],
  group: ["Group", "分组"],
  allergens: ["Allergens", "过敏原"],
  account: ["Account", "账号"],
  activated: ["Activated", "已激活"],
  notActivated: ["Not activated", "未激活"],
  code: ["Activation code", "激活码"],
});

export const memberStatuses = labels<MemberStatus>({
  ACTIVE: ["Active", "正常"],
  FROZEN: ["Frozen", "已冻结"],
  LEFT: ["Left", "已销户"],
});

export const funds = labels<WalletFund>({ CASH: ["Cash", "现金余额"], SUBSIDY: ["Subsidy", "补贴"] });
