import { IdcardOutlined, QrcodeOutlined } from "@ant-design/icons";
import { Alert, Flex, Form, type InputRef } from "antd";
import { useId, useRef, useState } from "react";
import type { CollectInput } from "../../../schema.graphql";
import { texts } from "../../../shared/i18n";
import { mutate } from "../../../shared/mutate";
import { Panel } from "../../kit/Panel";
import { Nothing } from "../../kit/states";
import { useBranch } from "../../shell/scope";
import { OrderTable, useOrderList } from "../orders/OrderTable";
import type { OrderRowFragment } from "../orders/orders.graphql";
import { CounterCollectDocument } from "./counter.graphql";
import { ScanInput, useStrayKeys } from "./keyboard";
import { Receipt } from "./Receipt";
import { useQueue } from "./useQueue";

const t = texts({
  title: ["Whose order is it?", "核销取餐"],
  code: ["Pickup code, or the order's QR code", "取餐号或订单二维码"],
  badge: ["Badge, for all of a member's orders", "会员卡（核销该会员的全部订单）"],
  give: ["Give them", "请交付"],
  waiting: ["Scan or type a code, and what to give appears here.", "扫码或输入取餐号后，这里会显示应交付的菜品。"],
  noneReady: ["No order is waiting to be collected.", "没有等待取餐的订单。"],
});

export function HandoverTab() {
  const branchId = useBranch().id;
  const list = useOrderList({ statuses: ["READY"] });
  const queue = useQueue();
  const [given, setGiven] = useState<readonly OrderRowFragment[]>([]);
  // Two boxes, because badge 0012 and pickup code 012 look alike. A stray scan goes to the one last used.
  const [byBadge, setByBadge] = useState(false);
  const codeBox = useRef<InputRef>(null);
  const badgeBox = useRef<InputRef>(null);
  const id = useId();
  useStrayKeys(byBadge ? badgeBox : codeBox);

  function collect(text: string, typed: CollectInput): void {
    queue.push(async () => {
      setGiven([]);
      const input = /^\d{16,}\./.test(text) ? { scanned: text } : typed;
      const { orders, userErrors } = await mutate(CounterCollectDocument, { branchId, input });
      setGiven(orders ?? []);
      return userErrors[0]?.message;
    });
  }

  return (
    <Flex vertical gap={16}>
      <div className="counter-halves">
        <Panel title={t.title}>
          <Form layout="vertical">
            <Form.Item label={t.code} htmlFor={`${id}code`}>
              <ScanInput
                id={`${id}code`}
                ref={codeBox}
                autoFocus
                prefix={<QrcodeOutlined aria-hidden />}
                onFocus={() => setByBadge(false)}
                onScan={(text) => collect(text, { pickupCode: text })}
              />
            </Form.Item>
            <Form.Item label={t.badge} htmlFor={`${id}badge`} style={{ marginBottom: 0 }}>
              <ScanInput
                id={`${id}badge`}
                ref={badgeBox}
                prefix={<IdcardOutlined aria-hidden />}
                onFocus={() => setByBadge(true)}
                onScan={(text) => collect(text, { memberNumber: text })}
              />
            </Form.Item>
          </Form>
        </Panel>
        <Panel title={t.give}>
          <Flex vertical gap={8}>
            {queue.problem && <Alert type="error" showIcon title={queue.problem} style={{ fontSize: 18 }} />}
            {given.map((order) => (
              <Receipt key={order.id} order={order} />
            ))}
            {!queue.problem && given.length === 0 && <Nothing text={t.waiting} />}
          </Flex>
        </Panel>
      </div>
      <OrderTable list={list} empty={t.noneReady} />
    </Flex>
  );
}
