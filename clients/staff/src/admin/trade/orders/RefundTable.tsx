import type { TableColumnsType } from "antd";
import { texts } from "../../../shared/i18n";
import { paymentMethodLabels } from "../../../shared/labels";
import { words } from "../../../shared/words";
import { ActionButton, send } from "../../kit/actions";
import { StatusTag } from "../../kit/StatusTag";
import { DataTable } from "../../kit/tables";
import { useFormat } from "../../kit/useFormat";
import { useScope } from "../../shell/scope";
import { causeLabels, t } from "./orderTexts";
import { CashRefundRecordDocument, RefundMoveToCounterDocument, type RefundRowFragment } from "./refunds.graphql";

const own = texts({
  owed: ["Owed", "待退"],
  returned: ["Returned", "已退回"],
  handBack: ["Hand back", "退还现金"],
  handedBack: [(amount: string) => `Have you handed back ${amount}?`, (amount: string) => `确认已退还现金 ${amount}？`],
  inCash: ["Refund in cash", "改为现金退款"],
  sure: [
    "It will be owed at the counter. Do not also refund it at the provider.",
    "此笔将改由柜台退还现金，请勿再到支付平台退款。",
  ],
});

function Settle({ refund: { id, method, status, amount }, stuck }: { refund: RefundRowFragment; stuck: boolean }) {
  const { can } = useScope();
  const { money } = useFormat();
  if (status === "PENDING" && method === "CASH" && can("TAKE_ORDERS"))
    return (
      <ActionButton
        size="small"
        confirm={own.handedBack(money(amount))}
        action={() => send(CashRefundRecordDocument, { id })}
      >
        {own.handBack}
      </ActionButton>
    );
  if (stuck)
    return (
      <ActionButton size="small" confirm={own.sure} action={() => send(RefundMoveToCounterDocument, { id })}>
        {own.inCash}
      </ActionButton>
    );
  return null;
}

export function useRefundColumns(stuck = false): TableColumnsType<RefundRowFragment> {
  const { money, dateTime } = useFormat();
  return [
    { title: t.when, render: (_, { createdAt }) => dateTime(createdAt) },
    { title: t.method, render: (_, { method }) => paymentMethodLabels[method] },
    {
      title: t.reason,
      render: (_, { cause, problem }) => (
        <>
          {causeLabels[cause]}
          <div className="muted">{problem}</div>
        </>
      ),
    },
    {
      title: words.status,
      render: (_, { status }) =>
        status === "PENDING" ? <StatusTag tone="warning">{own.owed}</StatusTag> : <StatusTag>{own.returned}</StatusTag>,
    },
    { title: t.amount, align: "right", render: (_, { amount }) => money(amount) },
    { title: words.actions, align: "right", render: (_, refund) => <Settle refund={refund} stuck={stuck} /> },
  ];
}

export function RefundTable({ refunds }: { refunds: readonly RefundRowFragment[] }) {
  return <DataTable rows={refunds} columns={useRefundColumns()} />;
}
