import { App, Button, type ButtonProps } from "antd";
import { type ReactNode, useState } from "react";
import type { OrderAction } from "../../../schema.graphql";
import { texts } from "../../../shared/i18n";
import type { Payload } from "../../../shared/mutate";
import { ActionButton, send } from "../../kit/actions";
import { cashTexts } from "../../kit/CashDialog";
import { useFormat } from "../../kit/useFormat";
import * as operations from "./actions.graphql";
import { MoveSlotDialog, OrderCashDialog, type OrderDialogProps, ReasonDialog } from "./OrderDialogs";
import type { OrderRowFragment } from "./orders.graphql";
import { t as common } from "./orderTexts";
import { codeOf } from "./parts";
import { RefundDialog } from "./RefundDialog";

const t = texts({
  confirm: ["Confirm", "接单"],
  ready: ["Mark ready", "出餐"],
  dispatch: ["Send out", "开始配送"],
  complete: ["Hand over", "交付"],
  uncollected: ["Not collected", "标记未取"],
  recall: ["Take back last step", "撤回上一步"],
  move: ["Change slot", "更换时段"],
  refund: ["Refund", "退款"],
  reject: ["Reject", "拒单"],
  cancel: ["Cancel order", "取消订单"],
  cancelled: [
    "The order ends, and all that was paid is refunded. The diner sees your reason.",
    "订单将结束，已付款项全额退回。顾客可以看到您填写的原因。",
  ],
  writeOff: ["Write off", "核销欠款"],
  writtenOff: ["What the order still owes is given up for good.", "此订单的欠款将不再收取，且无法撤销。"],
  paid: [(change: string) => `Paid. Change: ${change}`, (change: string) => `已收款，找零 ${change}`],
});

type Offer = { label: string; danger?: boolean } & (
  | { step(id: string): Promise<Payload> }
  | { dialog(props: OrderDialogProps): ReactNode }
);

function Cash(props: OrderDialogProps) {
  const { message } = App.useApp();
  const { money } = useFormat();
  return <OrderCashDialog {...props} onPaid={(_, change) => message.success(t.paid(money(change)), 8)} />;
}

function withReason(label: string, consequence: string, submit: (id: string, reason: string) => Promise<Payload>) {
  const dialog = ({ order, onClose }: OrderDialogProps) => (
    <ReasonDialog
      title={`${label} · ${common.titled(codeOf(order))}`}
      submitText={label}
      consequence={consequence}
      submit={(reason) => submit(order.id, reason)}
      onClose={onClose}
    />
  );
  return { label, danger: true, dialog };
}

/** Null for what diners do, and for what is done to a single line. */
const offers: Record<OrderAction, Offer | null> = {
  RECORD_CASH: { label: cashTexts.take, dialog: (props) => <Cash {...props} /> },
  CONFIRM: { label: t.confirm, step: (id) => send(operations.TradeOrderConfirmDocument, { id }) },
  MARK_READY: { label: t.ready, step: (id) => send(operations.TradeOrderMarkReadyDocument, { id }) },
  DISPATCH: { label: t.dispatch, step: (id) => send(operations.TradeOrderDispatchDocument, { id }) },
  COMPLETE: { label: t.complete, step: (id) => send(operations.TradeOrderCompleteDocument, { id }) },
  MARK_UNCOLLECTED: { label: t.uncollected, step: (id) => send(operations.TradeOrderMarkUncollectedDocument, { id }) },
  RECALL: { label: t.recall, step: (id) => send(operations.TradeOrderRecallDocument, { id }) },
  MOVE_SLOT: { label: t.move, dialog: (props) => <MoveSlotDialog {...props} title={t.move} /> },
  REFUND: { label: t.refund, dialog: (props) => <RefundDialog {...props} /> },
  REJECT: withReason(t.reject, t.cancelled, (id, reason) => send(operations.TradeOrderRejectDocument, { id, reason })),
  CANCEL: withReason(t.cancel, t.cancelled, (id, reason) => send(operations.TradeOrderCancelDocument, { id, reason })),
  WRITE_OFF: withReason(t.writeOff, t.writtenOff, (id, reason) =>
    send(operations.TradeOrderWriteOffDocument, { id, reason }),
  ),
  TICK_LINE: null,
  PAY: null,
  REMIND: null,
};

const ONWARD: OrderAction[] = ["CONFIRM", "MARK_READY", "DISPATCH", "COMPLETE", "RECORD_CASH"];

/** The one of an order's actions that takes it forward. */
export function nextAction({ actions }: OrderRowFragment): OrderAction | undefined {
  return ONWARD.find((action) => actions.includes(action));
}

export function actionsOf({ actions }: OrderRowFragment): OrderAction[] {
  const order = Object.keys(offers);
  return [...actions].sort((a, b) => order.indexOf(a) - order.indexOf(b));
}

/** Render `dialog` outside the list, so that it outlives a row that a live update takes away. */
export function useOrderActions() {
  const [open, setOpen] = useState<ReactNode>();

  function button(order: OrderRowFragment, action: OrderAction | undefined, look?: Pick<ButtonProps, "type" | "size">) {
    const offer = action && offers[action];
    if (!offer) return null;
    return "step" in offer ? (
      <ActionButton key={action} {...look} action={() => offer.step(order.id)}>
        {offer.label}
      </ActionButton>
    ) : (
      <Button
        key={action}
        {...look}
        danger={offer.danger}
        onClick={() => setOpen(offer.dialog({ order, onClose: () => setOpen(undefined) }))}
      >
        {offer.label}
      </Button>
    );
  }

  return { button, dialog: open };
}
