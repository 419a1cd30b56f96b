import { useQuery } from "@apollo/client/react";
import type { TableColumnsType } from "antd";
import { Link } from "react-router";
import type { OrderAction, OrderFilter } from "../../../schema.graphql";
import { fulfilmentLabels, mealPeriodLabels } from "../../../shared/labels";
import { dateAt } from "../../../shared/time";
import { words } from "../../../shared/words";
import { amountNames } from "../../kit/Amounts";
import { PagedTable, usePaging } from "../../kit/tables";
import { useFormat } from "../../kit/useFormat";
import { useBranch } from "../../shell/scope";
import { unshared, useOrderEvents } from "../useOrderEvents";
import { nextAction, useOrderActions } from "./OrderActions";
import { OrderListDocument, type OrderRowFragment } from "./orders.graphql";
import { t } from "./orderTexts";
import { codeOf, MustAvoid, OrderStatusTag, summaryOf } from "./parts";
import "../trade.css";

export function useOrderList(filter: OrderFilter) {
  const paging = usePaging(filter);
  const variables = { branchId: useBranch().id, filter, ...paging.variables };
  const query = useQuery(OrderListDocument, { variables, fetchPolicy: "no-cache", ...unshared });
  useOrderEvents(query);
  return { query, paging };
}

interface Props {
  list: ReturnType<typeof useOrderList>;
  empty: string;
  /** Offered in place of each order's next step, where it is allowed. */
  prefer?: OrderAction;
}

export function OrderTable({ list, empty, prefer }: Props) {
  const { today } = useBranch();
  const format = useFormat();
  const actions = useOrderActions();
  const columns: TableColumnsType<OrderRowFragment> = [
    {
      title: t.code,
      render: (_, order) => (
        <Link className="order-code" to={`/orders/${order.id}`}>
          {codeOf(order)}
        </Link>
      ),
    },
    {
      title: t.placed,
      width: 168,
      render: (_, { placedAt, dinerName }) => (
        <>
          {dateAt(placedAt, format.timeZone) === today ? format.time(placedAt) : format.dateTime(placedAt)}
          <div className="muted">{dinerName}</div>
        </>
      ),
    },
    {
      title: t.items,
      render: (_, order) => (
        <div className="order-summary">
          {summaryOf(order)}
          <MustAvoid order={order} />
          {order.note && <div className="muted">“{order.note}”</div>}
        </div>
      ),
    },
    {
      title: t.way,
      width: 128,
      render: (_, { fulfilment, table, pickupWindow, meal }) => (
        <>
          {fulfilmentLabels[fulfilment]} {table?.name ?? (pickupWindow && format.time(pickupWindow.from))}
          <div className="muted">
            {meal.date !== today && `${format.day(meal.date)} · `}
            {mealPeriodLabels[meal.period]}
          </div>
        </>
      ),
    },
    {
      title: amountNames.total,
      align: "right",
      render: (_, { total, amountDue, amountRefunded }) => (
        <>
          {format.money(total)}
          {amountDue > 0 && <div className="muted">{t.owes(format.money(amountDue))}</div>}
          {amountRefunded > 0 && <div className="muted">{t.refunded(format.money(amountRefunded))}</div>}
        </>
      ),
    },
    { title: words.status, render: (_, { status }) => <OrderStatusTag status={status} /> },
    {
      title: words.actions,
      align: "right",
      render: (_, order) =>
        actions.button(order, prefer && order.actions.includes(prefer) ? prefer : nextAction(order), { size: "small" }),
    },
  ];
  return (
    <>
      <PagedTable {...list} connection={({ orders }) => orders} columns={columns} empty={empty} />
      {actions.dialog}
    </>
  );
}
