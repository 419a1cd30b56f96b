import { useQuery } from "@apollo/client/react";
import type { MealInput } from "../../schema.graphql";
import { listOf, texts } from "../../shared/i18n";
import { orderStatusLabels } from "../../shared/labels";
import { words } from "../../shared/words";
import { Loaded } from "../kit/states";
import { DataTable } from "../kit/tables";
import { useBranch } from "../shell/scope";
import { MealPlanOrdersDocument } from "./plans.graphql";

const t = texts({
  order: ["Order", "订单"],
  diner: ["Diner", "顾客"],
  ordered: ["Ordered", "已点"],
  none: ["No order is affected.", "没有受影响的订单。"],
});

/** The open orders that have any of these items. */
export function AffectedOrders({ meal, itemIds }: { meal: MealInput; itemIds: string[] }) {
  const query = useQuery(MealPlanOrdersDocument, {
    variables: { branchId: useBranch().id, meal, itemIds },
    fetchPolicy: "no-cache",
  });
  return (
    <Loaded query={query}>
      {({ mealPlanOrders }) => (
        <DataTable
          size="small"
          rows={mealPlanOrders ?? []}
          empty={t.none}
          pagination={{ pageSize: 6, showSizeChanger: false, hideOnSinglePage: true }}
          columns={[
            { title: t.order, minWidth: 64, render: (_, { pickupCode, number }) => pickupCode ?? number },
            {
              title: t.diner,
              minWidth: 120,
              render: (_, { dinerName, phone }) => [dinerName, phone].filter(Boolean).join(" ") || "–",
            },
            {
              title: t.ordered,
              render: (_, { lines }) =>
                listOf(
                  lines
                    .filter(({ itemId }) => itemIds.includes(itemId))
                    .map(({ name, quantity }) => `${name} ×${quantity}`),
                ),
            },
            { title: words.status, minWidth: 96, render: (_, { status }) => orderStatusLabels[status] },
          ]}
        />
      )}
    </Loaded>
  );
}
