import { CalendarOutlined } from "@ant-design/icons";
import { lazy } from "react";
import { texts } from "../../shared/i18n";
import type { Area } from "../shell/area";

const t = texts({
  area: ["Planning", "排餐"],
  prep: ["Prep list", "备餐单"],
  plans: ["Meal plans", "每周排餐"],
  versions: ["Menu versions", "菜单版本"],
  slots: ["Pickup slots", "取餐时段"],
  calendar: ["Calendar", "工作日历"],
});

export const planning: Area = {
  title: t.area,
  icon: <CalendarOutlined aria-hidden />,
  routes: [
    {
      path: "/meal-plans",
      title: t.plans,
      needs: "branch",
      permissions: ["MANAGE_MENUS"],
      page: lazy(() => import("./PlansPage")),
    },
    {
      path: "/menu-versions",
      title: t.versions,
      needs: "branch",
      permissions: ["MANAGE_MENUS"],
      page: lazy(() => import("./VersionsPage")),
    },
    {
      path: "/prep-list",
      title: t.prep,
      needs: "branch",
      permissions: ["VIEW_ORDERS"],
      page: lazy(() => import("./PrepPage")),
    },
    {
      path: "/slots",
      title: t.slots,
      needs: "branch",
      permissions: ["MANAGE_BRANCHES"],
      page: lazy(() => import("./SlotsPage")),
    },
    {
      path: "/calendar",
      title: t.calendar,
      needs: "branch",
      permissions: ["MANAGE_BRANCHES"],
      page: lazy(() => import("./CalendarPage")),
    },
  ],
};
