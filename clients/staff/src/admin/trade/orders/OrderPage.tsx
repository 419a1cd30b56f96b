import { ArrowLeftOutlined, PrinterOutlined } from "@ant-design/icons";
import { useQuery } from "@apollo/client/react";
import { Alert, Button, Flex } from "antd";
import { useLocation, useNavigate, useParams } from "react-router";
import { listOf, texts } from "../../../shared/i18n";
import { ActionButton, send } from "../../kit/actions";
import { Page } from "../../kit/Page";
import { Loaded, Nothing } from "../../kit/states";
import { place, useBranch, useScope } from "../../shell/scope";
import { unshared, useOrderEvents } from "../useOrderEvents";
import { TradeOrderReprintDocument } from "./actions.graphql";
import { actionsOf, nextAction, useOrderActions } from "./OrderActions";
import { OrderBill, OrderMoney } from "./OrderBill";
import { OrderFacts, OrderTimeline } from "./OrderFacts";
import { OrderDetailDocument, type OrderInFullFragment } from "./orders.graphql";
import { t } from "./orderTexts";
import { codeOf, OrderStatusTag } from "./parts";
import "../trade.css";

const own = texts({
  back: ["Back", "返回"],
  missing: ["There is no such order.", "订单不存在。"],
  elsewhere: [(name: string) => `This order is at ${name}.`, (name: string) => `此订单属于${name}。`],
  goThere: ["Switch to that branch", "切换到该门店"],
  reprint: ["Reprint", "补打小票"],
  reprinted: ["Sent to the printers", "已发送到打印机"],
  allergens: [
    (names: string) => `The allergens of ${names} have changed since this was ordered.`,
    (names: string) => `下单后，${names}的过敏原信息已变更。`,
  ],
});

function Detail({ order }: { order: OrderInFullFragment }) {
  const { can } = useScope();
  const navigate = useNavigate();
  const cameFromAPage = useLocation().key !== "default";
  const actions = useOrderActions();
  const next = nextAction(order);
  return (
    <Page
      title={
        <Flex align="center" gap={10}>
          <Button
            type="text"
            aria-label={own.back}
            icon={<ArrowLeftOutlined />}
            onClick={() => (cameFromAPage ? navigate(-1) : navigate("/orders"))}
          />
          {t.titled(codeOf(order))}
          <OrderStatusTag status={order.status} />
        </Flex>
      }
      actions={
        <>
          {actionsOf(order).map((action) =>
            actions.button(order, action, { type: action === next ? "primary" : "default" }),
          )}
          {can("HANDLE_ORDERS") && order.pickupCode && order.lines.length > 0 && (
            <ActionButton
              icon={<PrinterOutlined aria-hidden />}
              done={own.reprinted}
              action={() => send(TradeOrderReprintDocument, { id: order.id })}
            >
              {own.reprint}
            </ActionButton>
          )}
        </>
      }
    >
      {order.allergensChanged.length > 0 && (
        <Alert type="warning" showIcon title={own.allergens(listOf(order.allergensChanged))} />
      )}
      <div className="order-columns">
        <Flex vertical gap={16}>
          <OrderBill order={order} />
          <OrderMoney order={order} />
        </Flex>
        <Flex vertical gap={16}>
          <OrderFacts order={order} />
          <OrderTimeline order={order} />
        </Flex>
      </div>
      {actions.dialog}
    </Page>
  );
}

export default function OrderPage() {
  const { id = "" } = useParams();
  const branch = useBranch();
  const query = useQuery(OrderDetailDocument, { variables: { id }, fetchPolicy: "no-cache", ...unshared });
  useOrderEvents(query, id);
  return (
    <Loaded query={query}>
      {({ order }) => {
        if (!order) return <Nothing text={own.missing} />;
        if (order.branch.id === branch.id) return <Detail order={order} />;
        // Its money and times would be shown in this branch's currency and zone.
        return (
          <Nothing text={own.elsewhere(order.branch.name)}>
            <Button onClick={() => place.set(order.branch.id)}>{own.goThere}</Button>
          </Nothing>
        );
      }}
    </Loaded>
  );
}
