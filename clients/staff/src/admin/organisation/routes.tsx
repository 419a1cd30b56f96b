import { ApartmentOutlined } from "@ant-design/icons";
import { lazy } from "react";
import { texts } from "../../shared/i18n";
import type { Area } from "../shell/area";

const t = texts({
  area: ["Organisation", "组织"],
  restaurants: ["Restaurants", "餐厅"],
  applications: ["Applications", "入驻申请"],
  branches: ["Branches", "门店"],
  settings: ["Branch settings", "门店设置"],
  printers: ["Printers", "打印机"],
  payments: ["Payment accounts", "支付账户"],
  employees: ["Employees", "员工"],
  roles: ["Roles", "角色"],
  account: ["My account", "我的账号"],
});

export const organisation: Area = {
  title: t.area,
  icon: <ApartmentOutlined aria-hidden />,
  routes: [
    {
      path: "/restaurants",
      title: t.restaurants,
      needs: "platform",
      permissions: ["MANAGE_RESTAURANTS"],
      page: lazy(() => import("./RestaurantsPage")),
    },
    {
      path: "/applications",
      title: t.applications,
      needs: "platform",
      permissions: ["MANAGE_RESTAURANTS"],
      page: lazy(() => import("./ApplicationsPage")),
    },
    {
      path: "/branches",
      title: t.branches,
      needs: "restaurant",
      permissions: ["MANAGE_BRANCHES"],
      page: lazy(() => import("./BranchesPage")),
    },
    {
      path: "/settings",
      title: t.settings,
      needs: "branch",
      permissions: ["MANAGE_BRANCHES"],
      page: lazy(() => import("./settings/SettingsPage")),
    },
    {
      path: "/printers",
      title: t.printers,
      needs: "branch",
      permissions: ["MANAGE_BRANCHES"],
      page: lazy(() => import("./printers/PrintersPage")),
    },
    {
      path: "/payment-accounts",
      title: t.payments,
      needs: "restaurant",
      permissions: ["MANAGE_PAYMENTS"],
      page: lazy(() => import("./payments/PaymentAccountsPage")),
    },
    {
      path: "/employees",
      title: t.employees,
      needs: "nothing",
      permissions: ["MANAGE_EMPLOYEES"],
      page: lazy(() => import("./people/EmployeesPage")),
    },
    {
      path: "/roles",
      title: t.roles,
      needs: "nothing",
      permissions: ["MANAGE_EMPLOYEES"],
      page: lazy(() => import("./people/RolesPage")),
    },
    {
      path: "/account",
      title: t.account,
      needs: "nothing",
      permissions: [],
      listed: "account",
      page: lazy(() => import("./people/AccountPage")),
    },
  ],
};
