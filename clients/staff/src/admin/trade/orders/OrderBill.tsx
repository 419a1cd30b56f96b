import { Checkbox, type TableColumnsType } from "antd";
import { listOf, texts } from "../../../shared/i18n";
import { paymentMethodLabels } from "../../../shared/labels";
import { words } from "../../../shared/words";
import { Amounts, amountNames } from "../../kit/Amounts";
import { send, useAction } from "../../kit/actions";
import { Panel } from "../../kit/Panel";
import { StatusTag } from "../../kit/StatusTag";
import { DataTable } from "../../kit/tables";
import { useFormat } from "../../kit/useFormat";
import { OrderDetailTickDocument, type OrderInFullFragment } from "./orders.graphql";
import { paymentStatusLabels, t } from "./orderTexts";
import { MustAvoid } from "./parts";
import { RefundTable } from "./RefundTable";

const own = texts({
  made: ["Made", "已做好"],
  price: ["Price", "单价"],
  portions: ["Portions", "份数"],
  payments: ["Payments", "支付记录"],
  refunds: ["Refunds", "退款记录"],
  noPayment: ["Nothing has been paid.", "尚未支付。"],
  subsidy: [(amount: string) => `${amount} of it subsidy`, (amount: string) => `其中补贴 ${amount}`],
});

type Line = OrderInFullFragment["lines"][number];

function Tick({ line }: { line: Line }) {
  const { run, busy } = useAction();
  return (
    <Checkbox
      aria-label={`${own.made}: ${line.name}`}
      checked={line.done}
      disabled={busy}
      onChange={() => run(() => send(OrderDetailTickDocument, { lineId: line.id, done: !line.done }))}
    />
  );
}

export function OrderBill({ order }: { order: OrderInFullFragment }) {
  const { money } = useFormat();
  const columns: TableColumnsType<Line> = [
    {
      title: own.made,
      width: 72,
      hidden: !order.actions.includes("TICK_LINE"),
      render: (_, line) => <Tick line={line} />,
    },
    {
      title: words.name,
      render: (_, { name, optionNames, parts, refundedQuantity }) => (
        <>
          <strong>{name}</strong>{" "}
          {refundedQuantity > 0 && <StatusTag tone="error">{t.refunded(String(refundedQuantity))}</StatusTag>}
          <div className="muted">{listOf(parts.map((part) => `${part.quantity} × ${part.name}`))}</div>
          <div className="muted">
            {listOf(optionNames.filter((option) => !parts.some(({ name }) => name === option)))}
          </div>
        </>
      ),
    },
    { title: own.price, align: "right", render: (_, { unitPrice }) => money(unitPrice) },
    { title: own.portions, align: "right", dataIndex: "quantity" },
    { title: t.amount, align: "right", render: (_, { total }) => money(total) },
  ];
  return (
    <Panel title={t.items} extra={<MustAvoid order={order} />} flush>
      <DataTable rows={order.lines} columns={columns} empty={t.typedAmount} />
      <div style={{ maxWidth: 280, marginLeft: "auto", padding: 12 }}>
        <Amounts
          of={order}
          after={[
            [amountNames.paid, order.amountPaid],
            [amountNames.refunded, -order.amountRefunded],
            [amountNames.due, order.amountDue],
          ]}
        />
      </div>
    </Panel>
  );
}

export function OrderMoney({ order }: { order: OrderInFullFragment }) {
  const { money, dateTime } = useFormat();
  return (
    <>
      <Panel title={own.payments} flush>
        <DataTable
          rows={order.payments}
          empty={own.noPayment}
          columns={[
            { title: t.when, render: (_, { createdAt }) => dateTime(createdAt) },
            { title: t.method, render: (_, { method }) => paymentMethodLabels[method] },
            {
              title: words.status,
              render: (_, { status }) => (
                <StatusTag tone={status === "SUCCEEDED" ? "success" : "default"}>
                  {paymentStatusLabels[status]}
                </StatusTag>
              ),
            },
            {
              title: t.amount,
              align: "right",
              render: (_, { amount, subsidy }) => (
                <>
                  {money(amount)}
                  {subsidy > 0 && <div className="muted">{own.subsidy(money(subsidy))}</div>}
                </>
              ),
            },
          ]}
        />
      </Panel>
      {order.refunds.length > 0 && (
        <Panel title={own.refunds} flush>
          <RefundTable refunds={order.refunds} />
        </Panel>
      )}
    </>
  );
}
