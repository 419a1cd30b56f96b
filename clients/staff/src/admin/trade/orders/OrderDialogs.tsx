import { useQuery } from "@apollo/client/react";
import { Form, Input, Select } from "antd";
import { useState } from "react";
import { texts } from "../../../shared/i18n";
import { newKey } from "../../../shared/keys";
import type { Payload } from "../../../shared/mutate";
import { required } from "../../kit/ApiForm";
import { send } from "../../kit/actions";
import { CashDialog } from "../../kit/CashDialog";
import { FormDialog } from "../../kit/FormDialog";
import { Loaded } from "../../kit/states";
import { useBranch } from "../../shell/scope";
import { TradeOrderCashDocument, TradeOrderMoveSlotDocument, TradeOrderSlotsDocument } from "./actions.graphql";
import type { OrderRowFragment } from "./orders.graphql";
import { t } from "./orderTexts";
import { slotOptions } from "./parts";

const own = texts({ noSlots: ["No other slot can still be booked.", "没有其他可预订的时段。"] });

export interface OrderDialogProps {
  order: OrderRowFragment;
  onClose(): void;
}

interface ReasonProps {
  title: string;
  submitText: string;
  consequence: string;
  submit(reason: string): Promise<Payload>;
  onClose(): void;
}

export function ReasonDialog({ consequence, submit, ...dialog }: ReasonProps) {
  return (
    <FormDialog<{ reason: string }> {...dialog} danger submit={({ reason }) => submit(reason)}>
      <p>{consequence}</p>
      <Form.Item name="reason" label={t.reason} rules={[required]}>
        <Input />
      </Form.Item>
    </FormDialog>
  );
}

export function MoveSlotDialog({ order, title, onClose }: OrderDialogProps & { title: string }) {
  const meal = { date: order.meal.date, period: order.meal.period };
  const query = useQuery(TradeOrderSlotsDocument, { variables: { branchId: useBranch().id, meal } });
  return (
    <FormDialog<{ pickupSlotId: string }>
      title={title}
      submit={({ pickupSlotId }) => send(TradeOrderMoveSlotDocument, { id: order.id, pickupSlotId })}
      onClose={onClose}
    >
      <Loaded query={query}>
        {({ menu }) => (
          <Form.Item name="pickupSlotId" label={t.slot} rules={[required]}>
            <Select
              notFoundContent={own.noSlots}
              options={slotOptions(menu?.pickupSlots ?? []).filter(({ value }) => value !== order.pickupWindow?.slotId)}
            />
          </Form.Item>
        )}
      </Loaded>
    </FormDialog>
  );
}

interface CashProps extends OrderDialogProps {
  onPaid?(order: OrderRowFragment, change: number): void;
}

export function OrderCashDialog({ order, onPaid, onClose }: CashProps) {
  const [idempotencyKey] = useState(newKey);
  return (
    <CashDialog
      due={order.amountDue}
      submit={() => send(TradeOrderCashDocument, { input: { orderId: order.id, idempotencyKey } })}
      onDone={(payload, change) => payload.order && onPaid?.(payload.order, change)}
      onClose={onClose}
    />
  );
}
