import { useQuery } from "@apollo/client/react";
import { Alert } from "antd";
import { Link } from "react-router";
import { texts } from "../../../shared/i18n";
import { useBranch, useScope } from "../../shell/scope";
import { WorkbenchChoresDocument } from "./workbench.graphql";

const t = texts({
  closed: ["This branch is closed, and takes no orders.", "门店已打烊，暂不接单。"],
  cash: ["Cash is owed to a diner.", "有现金退款尚未退还。"],
  stuck: ["A refund is stuck at the provider.", "有退款在支付平台受阻。"],
  jobs: ["A background job kept failing, and is parked.", "有后台任务多次失败，已挂起。"],
  go: ["See to it", "去处理"],
});

/** What at this branch waits for a person. */
export function Chores() {
  const { id: branchId, open } = useBranch();
  const { can } = useScope();
  const { data } = useQuery(WorkbenchChoresDocument, {
    variables: { branchId, cash: can("TAKE_ORDERS"), refunds: can("CANCEL_ORDERS"), jobs: can("MANAGE_BRANCHES") },
    fetchPolicy: "no-cache",
    pollInterval: 30_000,
  });
  const chores: [waits: unknown, text: string, page: string | false][] = [
    [!open, t.closed, can("MANAGE_BRANCHES") && "/settings"],
    [data?.cashRefundsOwed?.nodes.length, t.cash, "/refunds"],
    [data?.stuckRefunds?.nodes.length, t.stuck, "/refunds"],
    [data?.parkedJobs?.nodes.length, t.jobs, "/jobs"],
  ];
  return chores
    .filter(([waits]) => waits)
    .map(([, text, page]) => (
      <Alert key={text} type="warning" showIcon title={text} action={page && <Link to={page}>{t.go}</Link>} />
    ));
}
