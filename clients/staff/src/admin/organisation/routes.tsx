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
  ],
};
