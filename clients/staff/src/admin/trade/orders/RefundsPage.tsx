import { useQuery } from "@apollo/client/react";
import { Link } from "react-router";
import { texts } from "../../../shared/i18n";
import { Page } from "../../kit/Page";
import { Panel } from "../../kit/Panel";
import { PagedTable, usePaging } from "../../kit/tables";
import { useBranch, useScope } from "../../shell/scope";
import { unshared, useOrderEvents } from "../useOrderEvents";
import { t } from "./orderTexts";
import { useRefundColumns } from "./RefundTable";
import { CashRefundsOwedDocument, StuckRefundsDocument } from "./refunds.graphql";

const own = texts({
  title: ["Refunds", "待办退款"],
  intro: [
    "The refunds that need a person. All others go back by themselves.",
    "这里是需要人工处理的退款，其余退款会自动原路退回。",
  ],
  cash: ["Cash to hand back", "待退现金"],
  noCash: ["No cash is owed.", "没有待退的现金。"],
  stuck: ["Stuck at the provider", "支付平台退款受阻"],
  noStuck: ["None has been refused, or has taken over three days.", "没有被拒绝或超过三天未完成的退款。"],
  open: ["Open the order", "查看订单"],
});

function Refunds({ stuck }: { stuck: boolean }) {
  const paging = usePaging();
  const variables = { branchId: useBranch().id, ...paging.variables };
  // No event says that a refund has become stuck.
  const pollInterval = stuck ? 30_000 : undefined;
  const query = useQuery(stuck ? StuckRefundsDocument : CashRefundsOwedDocument, {
    variables,
    pollInterval,
    ...unshared,
  });
  useOrderEvents(query);
  return (
    <Panel title={stuck ? own.stuck : own.cash} flush>
      <PagedTable
        query={query}
        paging={paging}
        connection={({ refunds }) => refunds}
        empty={stuck ? own.noStuck : own.noCash}
        columns={[
          { title: t.order, render: (_, { orderId }) => <Link to={`/orders/${orderId}`}>{own.open}</Link> },
          ...useRefundColumns(stuck),
        ]}
      />
    </Panel>
  );
}

export default function RefundsPage() {
  const { can } = useScope();
  return (
    <Page title={own.title} intro={own.intro}>
      {can("TAKE_ORDERS") && <Refunds stuck={false} />}
      {can("CANCEL_ORDERS") && <Refunds stuck />}
    </Page>
  );
}
