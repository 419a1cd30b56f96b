import { Alert, Flex } from "antd";
import { Link } from "react-router";
import { amountNames } from "../../kit/Amounts";
import { cashTexts } from "../../kit/CashDialog";
import { useFormat } from "../../kit/useFormat";
import type { OrderRowFragment } from "../orders/orders.graphql";
import { t } from "../orders/orderTexts";
import { codeOf, MustAvoid, summaryOf } from "../orders/parts";

export interface ReceiptProps {
  order: OrderRowFragment;
  change?: number;
}

/** What a cashier must say or hand over once an order has gone through. */
export function Receipt({ order, change }: ReceiptProps) {
  const { money } = useFormat();
  const owes = order.amountDue > 0;
  const figure = (name: string, value: React.ReactNode) => (
    <div>
      <div>{name}</div>
      <div className="big-figure">{value}</div>
    </div>
  );
  return (
    <Alert
      type={owes ? "warning" : "success"}
      title={
        <>
          <Flex gap="4px 28px" wrap>
            {figure(t.code, <Link to={`/orders/${order.id}`}>{codeOf(order)}</Link>)}
            {owes ? figure(amountNames.due, money(order.amountDue)) : figure(amountNames.paid, money(order.total))}
            {!!change && figure(cashTexts.change, money(change))}
          </Flex>
          {[order.dinerName, summaryOf(order)].filter(Boolean).join(" · ")}
          <MustAvoid order={order} />
        </>
      }
    />
  );
}
