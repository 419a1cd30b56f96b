import { ReadOutlined } from "@ant-design/icons";
import { lazy } from "react";
import { texts } from "../../shared/i18n";
import type { Area } from "../shell/area";

const t = texts({
  area: ["Catalog", "菜品管理"],
  dishes: ["Dishes", "菜品"],
  setmeals: ["Set meals", "套餐"],
  stock: ["Stock", "库存"],
  categories: ["Categories", "分类"],
});

export const catalog: Area = {
  title: t.area,
  icon: <ReadOutlined aria-hidden />,
  routes: [
    {
      path: "/dishes",
      title: t.dishes,
      needs: "branch",
      permissions: ["MANAGE_CATALOG"],
      page: lazy(async () => ({ default: (await import("./ItemsPage")).DishesPage })),
    },
    {
      path: "/setmeals",
      title: t.setmeals,
      needs: "branch",
      permissions: ["MANAGE_CATALOG"],
      page: lazy(async () => ({ default: (await import("./ItemsPage")).SetmealsPage })),
    },
    {
      path: "/categories",
      title: t.categories,
      needs: "branch",
      permissions: ["MANAGE_CATALOG"],
      page: lazy(() => import("./CategoriesPage")),
    },
    {
      path: "/stock",
      title: t.stock,
      needs: "branch",
      permissions: ["MANAGE_STOCK"],
      page: lazy(() => import("./StockPage")),
    },
  ],
};
