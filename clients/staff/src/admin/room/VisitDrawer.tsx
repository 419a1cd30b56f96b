import { Alert, Button, Drawer, Flex, Form, Select } from "antd";
import { useState } from "react";
import { listOf, texts } from "../../shared/i18n";
import { orderStatusLabels } from "../../shared/labels";
import { mutate } from "../../shared/mutate";
import { required } from "../kit/ApiForm";
import { ActionButton } from "../kit/actions";
import { FormDialog } from "../kit/FormDialog";
import { StatusTag } from "../kit/StatusTag";
import { Loaded, Nothing } from "../kit/states";
import { useFormat } from "../kit/useFormat";
import { useLive } from "../kit/useLive";
import { useScope } from "../shell/scope";
import { t as room } from "./roomTexts";
import { VisitCashDialog } from "./VisitCashDialog";
import {
  RoomVisitLiveDocument,
  type RoomVisitFragment as Visit,
  VisitCloseDocument,
  VisitMoveDocument,
} from "./visit.graphql";

const t = texts({
  title: [(table: string) => `Table ${table}`, (table: string) => `桌台 ${table}`],
  code: ["The party's code, for joining after a scan", "同桌口令，扫码后输入即可加入"],
  joined: [(n: number) => `${n} joined`, (n: number) => `${n} 人已加入`],
  refunded: [(n: number) => `${n} refunded`, (n: number) => `已退 ${n} 份`],
  total: ["Total", "合计"],
  due: ["To pay", "待付"],
  cash: ["Take cash", "收现金"],
  move: ["Move", "换桌"],
  moveTo: ["To this free table", "换到空闲桌台"],
  close: ["Close the table", "结束用餐"],
  closed: ["This table has been closed.", "该桌已结束用餐。"],
  askClose: ["Has the party left?", "确定结束本桌用餐？"],
  askUnpaid: [
    (amount: string) => `${amount} is unpaid, and will stay due. Close all the same?`,
    (amount: string) => `尚有 ${amount} 未付，结束后仍需支付。确定结束？`,
  ],
});

function Bill({ visit }: { visit: Visit }) {
  const { money, time } = useFormat();
  const facts = [
    visit.guests && room.guestCount(visit.guests),
    t.joined(visit.dinerCount),
    room.since(time(visit.openedAt)),
  ];
  return (
    <Flex vertical gap={16}>
      {visit.closedAt && <Alert type="info" showIcon title={t.closed} />}
      <div className="visit-code">
        <span>{t.code}</span>
        <strong>{visit.code}</strong>
        <span>{facts.filter(Boolean).join(" · ")}</span>
      </div>
      {visit.orders.length === 0 && <Nothing text={room.noOrders} />}
      {visit.orders.map(({ id, status, placedAt, dinerName, total, amountDue, lines }) => (
        <section key={id} className="visit-order">
          <Flex gap={8} align="center" wrap>
            <strong>{[time(placedAt), dinerName].filter(Boolean).join(" · ")}</strong>
            <StatusTag>{orderStatusLabels[status]}</StatusTag>
            {amountDue > 0 && <StatusTag tone="warning">{room.due(money(amountDue))}</StatusTag>}
            <strong style={{ marginInlineStart: "auto" }}>
              {status === "CANCELLED" ? <s>{money(total)}</s> : money(total)}
            </strong>
          </Flex>
          {lines.map(({ id, name, optionNames, quantity, refundedQuantity, total }) => (
            <Flex key={id} gap={12} justify="space-between">
              <span>
                {`${quantity} × ${name} `}
                <span className="muted">
                  {listOf([...optionNames, ...(refundedQuantity > 0 ? [t.refunded(refundedQuantity)] : [])])}
                </span>
              </span>
              <span className="muted">{money(total)}</span>
            </Flex>
          ))}
        </section>
      ))}
    </Flex>
  );
}

interface Props {
  id: string;
  freeTables: { id: string; name: string }[];
  onClose(): void;
}

export function VisitDrawer({ id, freeTables, onClose }: Props) {
  const { money } = useFormat();
  const { can } = useScope();
  const live = useLive(RoomVisitLiveDocument, { id });
  const visit = live.data?.visitUpdated;
  const [dialog, setDialog] = useState<"cash" | "move">();
  const closeDialog = () => setDialog(undefined);

  const footer = visit && (
    <Flex vertical gap={12}>
      <dl className="visit-sums">
        <dt>{t.total}</dt>
        <dd>{money(visit.total)}</dd>
        <dt>{t.due}</dt>
        <dd>{money(visit.amountDue)}</dd>
      </dl>
      {!visit.closedAt && (
        <Flex gap={8} justify="end" wrap>
          <Button disabled={freeTables.length === 0} onClick={() => setDialog("move")}>
            {t.move}
          </Button>
          <ActionButton
            type={visit.amountDue > 0 ? "default" : "primary"}
            danger={visit.amountDue > 0}
            confirm={visit.amountDue > 0 ? t.askUnpaid(money(visit.amountDue)) : t.askClose}
            action={() => mutate(VisitCloseDocument, { id, leaveUnpaid: visit.amountDue > 0 })}
            onDone={onClose}
          >
            {t.close}
          </ActionButton>
          {visit.amountDue > 0 && can("TAKE_ORDERS") && (
            <Button type="primary" onClick={() => setDialog("cash")}>
              {t.cash}
            </Button>
          )}
        </Flex>
      )}
    </Flex>
  );

  return (
    <Drawer open title={t.title(visit?.table.name ?? "")} size={520} footer={footer} onClose={onClose}>
      <Loaded query={live}>{({ visitUpdated }) => <Bill visit={visitUpdated} />}</Loaded>
      {dialog === "cash" && visit && <VisitCashDialog visit={visit} onClose={closeDialog} />}
      {dialog === "move" && (
        <FormDialog<{ tableId: string }>
          title={t.move}
          width={380}
          submitText={t.move}
          submit={({ tableId }) => mutate(VisitMoveDocument, { id, tableId })}
          onClose={closeDialog}
        >
          <Form.Item name="tableId" label={t.moveTo} rules={[required]}>
            <Select
              showSearch={{ optionFilterProp: "label" }}
              options={freeTables.map(({ id, name }) => ({ value: id, label: name }))}
            />
          </Form.Item>
        </FormDialog>
      )}
    </Drawer>
  );
}
