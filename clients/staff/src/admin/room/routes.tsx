import { TableOutlined } from "@ant-design/icons";
import { lazy } from "react";
import { texts } from "../../shared/i18n";
import type { Area } from "../shell/area";

const t = texts({
  area: ["Dining room", "堂食"],
  tables: ["Tables", "桌台"],
  codes: ["QR codes", "桌台与桌码"],
});

export const room: Area = {
  title: t.area,
  icon: <TableOutlined aria-hidden />,
  routes: [
    {
      path: "/tables",
      title: t.tables,
      needs: "branch",
      permissions: ["SERVE_TABLES", "MANAGE_TABLES"],
      page: lazy(() => import("./RoomPage")),
    },
    {
      path: "/table-codes",
      title: t.codes,
      needs: "branch",
      permissions: ["MANAGE_TABLES"],
      page: lazy(() => import("./TableCodesPage")),
    },
  ],
};
