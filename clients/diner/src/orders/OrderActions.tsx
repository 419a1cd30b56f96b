import { type ReactNode, useState } from "react";
import { mutate } from "@/api/client";
import { useAction } from "@/api/hooks";
import { useFormats } from "@/branches/context";
import { SlotPicker } from "@/checkout/SlotPicker";
import { OrderCancelMutation, OrderMoveSlotMutation, OrderRemindMutation } from "@/generated/operations";
import type { OrderFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { Field } from "@/ui/controls";
import { Button, View } from "@/ui/elements";
import { Problem } from "@/ui/feedback";
import { ActionSheet } from "@/ui/Sheet";
import { toast } from "@/ui/toast";
import { reorder } from "./reorder";

interface SheetProps {
  order: OrderFragment;
  onClose(): void;
}

function CancelSheet({ order, onClose }: SheetProps): ReactNode {
  const [reason, setReason] = useState("");
  const cancel = () => mutate(OrderCancelMutation, { id: order.id, reason: reason.trim() || null });
  return (
    <ActionSheet
      danger
      title={t("Cancel this order?", "取消该订单？")}
      verb={t("Cancel the order", "确认取消")}
      work={cancel}
      onClose={onClose}
    >
      {order.amountPaid > 0 && (
        <View className="muted">{t("What you paid goes back the way that it came.", "已付款项将原路退回。")}</View>
      )}
      <Field label={t("Reason (optional)", "原因（选填）")} maxLength={500} value={reason} onChange={setReason} />
    </ActionSheet>
  );
}

function MoveSheet({ order, onClose }: SheetProps): ReactNode {
  const current = order.pickupWindow?.slotId ?? null;
  const [pickupSlotId, setSlot] = useState(current);
  const move = async () =>
    pickupSlotId && pickupSlotId !== current && mutate(OrderMoveSlotMutation, { id: order.id, pickupSlotId });
  return (
    <ActionSheet title={t("Change the time", "更改取餐时间")} verb={t("Save", "保存")} work={move} onClose={onClose}>
      <SlotPicker exact meal={order.meal} value={pickupSlotId} onChange={setSlot} />
    </ActionSheet>
  );
}

export function OrderActions({ order }: { order: OrderFragment }): ReactNode {
  const [action, { moment }] = [useAction(), useFormats()];
  const [sheet, setSheet] = useState<"cancel" | "move" | null>(null);
  const { id, actions, cancelBy } = order;
  const remind = async () => {
    await mutate(OrderRemindMutation, { id });
    toast(t("The kitchen has been reminded.", "已提醒厨房。"));
  };
  return (
    <>
      <View className="actions actions-centred">
        {actions.includes("REMIND") && (
          <Button className="pill" onPress={() => action.run(remind)}>
            {t("Remind", "催单")}
          </Button>
        )}
        {actions.includes("MOVE_SLOT") && order.pickupWindow && (
          <Button className="pill" onPress={() => setSheet("move")}>
            {t("Change time", "改时间")}
          </Button>
        )}
        {actions.includes("CANCEL") && (
          <Button className="pill" onPress={() => setSheet("cancel")}>
            {t("Cancel", "取消订单")}
          </Button>
        )}
        {order.lines.length > 0 && !actions.includes("CANCEL") && (
          <Button className="pill" onPress={() => action.run(() => reorder(order))}>
            {t("Order again", "再来一单")}
          </Button>
        )}
      </View>
      {cancelBy && actions.includes("CANCEL") && order.status !== "PENDING_PAYMENT" && (
        <View className="small muted centred">
          {t(`You can cancel until ${moment(cancelBy)}.`, `${moment(cancelBy)} 前可取消。`)}
        </View>
      )}
      <Problem of={action.failure} />
      {sheet === "cancel" && <CancelSheet order={order} onClose={() => setSheet(null)} />}
      {sheet === "move" && <MoveSheet order={order} onClose={() => setSheet(null)} />}
    </>
  );
}
