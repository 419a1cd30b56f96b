import { useQuery, useSubscription } from "@/api/hooks";
import { BranchContext } from "@/branches/context";
import { OrderQuery, OrderUpdatedSubscription } from "@/generated/operations";
import { t } from "@/lib/language";
import { branchPage, page } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Waiting } from "@/ui/feedback";
import { Empty } from "@/ui/layout";
import { AllergensChanged } from "./AllergensChanged";
import { OrderActions } from "./OrderActions";
import { OrderDetails } from "./OrderDetails";
import { OrderPayment } from "./OrderPayment";
import { OrderTicket } from "./OrderTicket";

// What a diner may do also changes with the clock, which sends no event.
const REFRESH_MS = 20_000;

// WeChat's message may open it on a phone that has no branch. One is needed only to tell whose app signs the diner in.
const asPage = RESTAURANT_ID ? page : branchPage;

export default asPage(function OrderPage({ params: { id = "" } }) {
  const query = useQuery(OrderQuery, { id }, { everyMs: REFRESH_MS });
  const order = query.data?.order;
  useSubscription(OrderUpdatedSubscription, order ? { id } : null, (data) => {
    if (data.order.version >= (order?.version ?? 0)) query.put(data);
  });
  return (
    <Screen title={t("Your order", "订单详情")}>
      {order ? (
        // The order's own branch, whichever the diner is browsing.
        <BranchContext.Provider value={order.branch}>
          <OrderTicket order={order} />
          <AllergensChanged dishes={order.allergensChanged} />
          {order.actions.includes("PAY") && <OrderPayment order={order} />}
          <OrderActions order={order} />
          <OrderDetails order={order} />
        </BranchContext.Provider>
      ) : order === null || query.failure?.code === "BAD_REQUEST" ? (
        <Empty icon="receipt" title={t("This order is not yours, or does not exist", "订单不存在，或不属于当前账号")} />
      ) : (
        <Waiting on={query} />
      )}
    </Screen>
  );
});
