import { listOf, texts } from "../../../shared/i18n";
import type { EmployeeRowFragment } from "./employees.graphql";
import { workplaceWords } from "./workplace";

export const t = texts({
  title: ["Employees", "员工"],
  intro: [
    "Each employee has their own sign-in. One who leaves is disabled and not deleted, since records name them.",
    "每位员工使用各自的账号登录。离职员工请停用，其操作记录会继续保留。",
  ],
  add: ["New employee", "新增员工"],
  name: ["Name", "姓名"],
  roles: ["Roles", "角色"],
  anyRole: ["Any role", "全部角色"],
  anyStatus: ["Any status", "全部状态"],
  noRoles: ["There are no roles here yet. Add them under Roles.", "此处还没有角色，请先在“角色”中添加。"],
  manager: ["Manager", "负责人"],
  managerHint: ["A manager can do everything where they work.", "负责人在其所属范围内拥有全部权限。"],
  usernameHint: ["It cannot be changed later.", "创建后不可更改。"],
  mustChange: ["Must choose a new password at first sign-in", "首次登录时须修改密码"],
  temporary: ["Temporary password", "临时密码"],
  search: ["Name, username or phone", "姓名、用户名或电话"],
  empty: ["No employee matches.", "没有符合条件的员工。"],
  you: ["You", "本人"],
  disable: ["Disable", "停用"],
  enable: ["Enable", "启用"],
  disableIt: [
    (name: string) => `Disable ${name}? They are signed out at once.`,
    (name: string) => `确定停用“${name}”？其登录将立即失效。`,
  ],
  reset: ["Reset password", "重置密码"],
  resetHint: [
    "Leave it blank for a random one. They are signed out, and must choose their own when they next sign in.",
    "留空则随机生成。该员工将被退出登录，下次登录时须设置新密码。",
  ],
  handOver: ["Give them this password. It is shown only now.", "请将此密码告知该员工，密码仅显示这一次。"],
  signIns: ["Sign-ins", "登录设备"],
});

export function nameOf({ name, username }: EmployeeRowFragment): string {
  return name ?? username;
}

export function workplaceOf({ branch, restaurant }: EmployeeRowFragment): string {
  return branch?.name ?? (restaurant ? workplaceWords.across(restaurant.name) : workplaceWords.platform);
}

export function rolesOf({ isManager, roles }: EmployeeRowFragment): string {
  return listOf([...(isManager ? [t.manager] : []), ...roles.map(({ name }) => name)]);
}
