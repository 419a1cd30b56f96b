import { ShopOutlined } from "@ant-design/icons";
import { lazy } from "react";
import { texts } from "../../shared/i18n";
import type { Area } from "../shell/area";

const t = texts({
  area: ["Service", "营业"],
  workbench: ["Workbench", "工作台"],
  counter: ["Counter", "收银台"],
  orders: ["Orders", "订单"],
  order: ["Order", "订单详情"],
  refunds: ["Refunds", "待办退款"],
});

export const trade: Area = {
  title: t.area,
  icon: <ShopOutlined aria-hidden />,
  routes: [
    {
      path: "/workbench",
      title: t.workbench,
      needs: "nothing",
      permissions: ["VIEW_REPORTS"],
      page: lazy(() => import("./workbench/WorkbenchPage")),
    },
    {
      path: "/counter",
      title: t.counter,
      needs: "branch",
      permissions: ["TAKE_ORDERS", "HANDLE_ORDERS"],
      page: lazy(() => import("./counter/CounterPage")),
    },
    {
      path: "/orders",
      title: t.orders,
      needs: "branch",
      permissions: ["VIEW_ORDERS"],
      page: lazy(() => import("./orders/OrdersPage")),
    },
    {
      path: "/orders/:id",
      title: t.order,
      needs: "branch",
      permissions: ["VIEW_ORDERS"],
      page: lazy(() => import("./orders/OrderPage")),
    },
    {
      path: "/refunds",
      title: t.refunds,
      needs: "branch",
      permissions: ["TAKE_ORDERS", "CANCEL_ORDERS"],
      page: lazy(() => import("./orders/RefundsPage")),
    },
  ],
};
