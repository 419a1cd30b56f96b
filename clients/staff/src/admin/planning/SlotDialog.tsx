import { Form, InputNumber } from "antd";
import type { MealPeriod, PickupSlotInput } from "../../schema.graphql";
import { mealPeriodLabels } from "../../shared/labels";
import { required } from "../kit/ApiForm";
import { send } from "../kit/actions";
import { TimeInput } from "../kit/dateInputs";
import { FieldRow } from "../kit/FieldRow";
import { FormDialog } from "../kit/FormDialog";
import { useBranch } from "../shell/scope";
import { SlotCreateDocument, type SlotRowFragment, SlotsGenerateDocument, SlotUpdateDocument } from "./slots.graphql";
import { t } from "./slotTexts";

type Values = Omit<PickupSlotInput, "period"> & { everyMinutes?: number };

export interface SlotTask {
  period: MealPeriod;
  slot?: SlotRowFragment;
  /** The meal's hours, to cut into slots. */
  whole?: { startsAt: string; endsAt: string };
}

export function SlotDialog({ period, slot, whole, onClose }: SlotTask & { onClose(): void }) {
  const { id: branchId } = useBranch();

  function submit({ everyMinutes, ...window }: Values) {
    if (slot) return send(SlotUpdateDocument, { id: slot.id, input: window });
    const input = { ...window, period };
    return everyMinutes
      ? send(SlotsGenerateDocument, { branchId, input, everyMinutes })
      : send(SlotCreateDocument, { branchId, input });
  }

  const title = slot ? t.edit : whole ? t.generate : t.add;
  return (
    <FormDialog<Values>
      title={`${title} · ${mealPeriodLabels[period]}`}
      initialValues={{ everyMinutes: 15, ...whole, ...slot }}
      submit={submit}
      onClose={onClose}
    >
      <FieldRow>
        <Form.Item name="startsAt" label={t.startsAt} rules={[required]}>
          <TimeInput />
        </Form.Item>
        <Form.Item name="endsAt" label={t.endsAt} rules={[required]}>
          <TimeInput />
        </Form.Item>
      </FieldRow>
      <FieldRow>
        {whole && (
          <Form.Item name="everyMinutes" label={t.every} rules={[required]}>
            <InputNumber min={1} precision={0} />
          </Form.Item>
        )}
        <Form.Item name="capacity" label={t.capacity} rules={[required]}>
          <InputNumber min={0} precision={0} />
        </Form.Item>
      </FieldRow>
      {(slot || whole) && <p className="muted">{slot ? t.editHint : t.generateHint}</p>}
    </FormDialog>
  );
}
