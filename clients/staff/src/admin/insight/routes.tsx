import { BarChartOutlined } from "@ant-design/icons";
import { lazy } from "react";
import { texts } from "../../shared/i18n";
import type { Area } from "../shell/area";

const t = texts({
  area: ["Reports", "经营"],
  sales: ["Sales", "销售报表"],
  closes: ["Daily close", "日结"],
  statements: ["Monthly statements", "月度对账单"],
  reconciliation: ["Reconciliation", "微信支付对账"],
  jobs: ["Parked jobs", "挂起的任务"],
  audit: ["Audit log", "审计日志"],
  inbox: ["Inbox", "消息"],
});

export const insight: Area = {
  title: t.area,
  icon: <BarChartOutlined aria-hidden />,
  headerItem: lazy(() => import("./inbox/Bell")),
  routes: [
    {
      path: "/sales",
      title: t.sales,
      needs: "branch",
      permissions: ["VIEW_REPORTS"],
      page: lazy(() => import("./reports/SalesPage")),
    },
    {
      path: "/daily-close",
      title: t.closes,
      needs: "branch",
      permissions: ["VIEW_REPORTS"],
      page: lazy(() => import("./reports/ClosesPage")),
    },
    {
      path: "/statements",
      title: t.statements,
      needs: "restaurant",
      permissions: ["VIEW_REPORTS"],
      page: lazy(() => import("./reports/StatementsPage")),
    },
    {
      path: "/reconciliation",
      title: t.reconciliation,
      needs: "restaurant",
      permissions: ["MANAGE_PAYMENTS"],
      page: lazy(() => import("./ReconciliationPage")),
    },
    {
      path: "/jobs",
      title: t.jobs,
      needs: "branch",
      permissions: ["MANAGE_BRANCHES"],
      page: lazy(() => import("./JobsPage")),
    },
    {
      path: "/audit-log",
      title: t.audit,
      needs: "nothing",
      permissions: ["VIEW_AUDIT_LOG"],
      page: lazy(() => import("./audit/AuditPage")),
    },
    {
      path: "/inbox",
      title: t.inbox,
      needs: "nothing",
      permissions: [],
      page: lazy(() => import("./inbox/InboxPage")),
      listed: "nowhere",
    },
  ],
};
