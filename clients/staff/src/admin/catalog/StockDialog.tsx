import { Form, Input, InputNumber, Radio } from "antd";
import { useState } from "react";
import type { MealInput } from "../../schema.graphql";
import { labels, optionsOf, texts } from "../../shared/i18n";
import { required } from "../kit/ApiForm";
import { send } from "../kit/actions";
import { FieldRow } from "../kit/FieldRow";
import { FormDialog } from "../kit/FormDialog";
import { mealName } from "../planning/meals";
import { refresh } from "../shell/reach";
import { t as item, stockLabels } from "./itemTexts";
import { StockCountAddDocument, StockCountSetDocument, type StockRowFragment } from "./stock.graphql";

const t = texts({
  left: [(n: number) => `${n} left`, (n: number) => `剩 ${n} 份`],
  reason: ["Reason", "原因"],
});

const changes = labels({
  add: ["Add", "增加"],
  take: ["Take away", "减少"],
  set: ["Say how many are left", "设定剩余份数"],
});

interface Values {
  change: keyof typeof changes;
  portions: number;
  reason?: string;
}

export function StockDialog({ count, meal, onClose }: { count: StockRowFragment; meal: MealInput; onClose(): void }) {
  // What the person counted against. The list moves on by itself, and must not hide orders placed since.
  const [seen, setSeen] = useState(count.left);
  const [reloaded, setReloaded] = useState(false);
  if (reloaded) {
    setSeen(count.left);
    setReloaded(false);
  }

  async function submit({ change, portions, reason }: Values) {
    const common = { itemId: count.item.id, meal, reason: reason || null };
    if (change !== "set")
      return send(StockCountAddDocument, { input: { ...common, portions: change === "add" ? portions : -portions } });
    const payload = await send(StockCountSetDocument, {
      input: { ...common, portionsLeft: portions, expectedLeft: seen },
    });
    if (payload.userErrors.some(({ code }) => code === "STOCK_CHANGED")) {
      await refresh();
      setReloaded(true);
    }
    return payload;
  }

  const unlimited = count.left === null;
  return (
    <FormDialog<Values>
      title={count.item.name}
      initialValues={{ change: unlimited ? "set" : "add" }}
      submit={submit}
      fieldOf={(path) => (path[0] === "portionsLeft" || path[0] === "expectedLeft" ? ["portions"] : path)}
      onClose={onClose}
    >
      <p className="muted" style={{ marginTop: 0 }}>
        {`${count.meal ? mealName(meal) : stockLabels.RUNNING} · ${seen === null ? stockLabels.UNLIMITED : t.left(seen)}`}
      </p>
      <Form.Item name="change">
        <Radio.Group
          optionType="button"
          options={optionsOf(changes).map((option) => ({ ...option, disabled: unlimited && option.value !== "set" }))}
        />
      </Form.Item>
      <FieldRow>
        <Form.Item name="portions" label={item.portions} rules={[required]}>
          <InputNumber min={0} precision={0} />
        </Form.Item>
        <Form.Item name="reason" label={t.reason}>
          <Input />
        </Form.Item>
      </FieldRow>
    </FormDialog>
  );
}
