import { ReadOutlined } from "@ant-design/icons";
import { lazy } from "react";
import { texts } from "../../shared/i18n";
import type { Area } from "../shell/area";

const t = texts({
  area: ["Catalog", "菜品"],
  categories: ["Categories", "分类"],
});

export const catalog: Area = {
  title: t.area,
  icon: <ReadOutlined aria-hidden />,
  routes: [
    {
      path: "/categories",
      title: t.categories,
      needs: "branch",
      permissions: ["MANAGE_CATALOG"],
      page: lazy(() => import("./CategoriesPage")),
    },
  ],
};
