import type { ReactNode } from "react";
import { useAction, useSubscription } from "@/api/hooks";
import { refreshQueries } from "@/api/queries";
import { useFormats } from "@/branches/context";
import { OrderStatusSubscription, OrdersQuery } from "@/generated/operations";
import type { OrderSummaryFragment } from "@/generated/types";
import { listed, t } from "@/lib/language";
import { formatMoney } from "@/lib/money";
import { FULFILMENTS } from "@/lib/words";
import { go, restart } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Button, Text, View } from "@/ui/elements";
import { Problem } from "@/ui/feedback";
import { Card, Empty, Tag } from "@/ui/layout";
import { Pages } from "@/ui/Pages";
import { reorder } from "./reorder";
import { isOver, StatusTag } from "./status";

function Summary({ order }: { order: OrderSummaryFragment }): ReactNode {
  const [{ meal }, action] = [useFormats(), useAction()];
  const { id, status, branch, lines } = order;
  useSubscription(
    OrderStatusSubscription,
    isOver(status) ? null : { id },
    (data) => data.order.status === status || refreshQueries(),
    () => {},
  );
  return (
    <Card>
      <Button className="stack-tight" onPress={() => go("order", { id })}>
        <View className="spread">
          <Text className="row-title">{meal(order.meal)}</Text>
          <StatusTag status={status} />
        </View>
        <View className="small muted">{`${branch.name} · ${t(...FULFILMENTS[order.fulfilment])}`}</View>
        <View>
          {listed(lines.map(({ name, quantity }) => (quantity > 1 ? `${name} ×${quantity}` : name))) ||
            t("Paid at the counter", "柜台消费")}
        </View>
      </Button>
      <View className="spread">
        <Text className="price">{formatMoney(order.total, branch.restaurant.currency)}</Text>
        <View className="grow">
          {order.amountDue > 0 && status !== "PENDING_PAYMENT" && <Tag tone="warn">{t("Unpaid", "未付款")}</Tag>}
        </View>
        {!isOver(status) && order.pickupCode && (
          <Text className="strong">{`${t("Code", "取餐码")} ${order.pickupCode}`}</Text>
        )}
        {isOver(status) && lines.length > 0 && (
          <Button className="pill" onPress={() => action.run(() => reorder(order))}>
            {t("Order again", "再来一单")}
          </Button>
        )}
      </View>
      <Problem of={action.failure} />
    </Card>
  );
}

export default branchPage(() => (
  <Screen title={t("Orders", "订单")} tab="orders">
    <Pages
      query={OrdersQuery}
      variables={(after) => ({ after })}
      list={(data) => data.viewer?.orders}
      item={(order) => <Summary key={order.id} order={order} />}
      empty={
        <Empty icon="receipt" title={t("No orders yet", "还没有订单")}>
          <Button className="button primary" onPress={() => restart("menu")}>
            {t("See the menu", "去点餐")}
          </Button>
        </Empty>
      }
    />
  </Screen>
));
