import { Button, Checkbox, Flex, Form, Input, InputNumber, Radio } from "antd";
import { useState } from "react";
import { listOf, texts } from "../../../shared/i18n";
import { newKey } from "../../../shared/keys";
import { required } from "../../kit/ApiForm";
import { send } from "../../kit/actions";
import { FormDialog } from "../../kit/FormDialog";
import { MoneyInput, validMoney } from "../../kit/MoneyInput";
import { useFormat } from "../../kit/useFormat";
import { TradeOrderRefundDocument } from "./actions.graphql";
import type { OrderDialogProps } from "./OrderDialogs";
import { t } from "./orderTexts";

const own = texts({
  refund: ["Refund", "退款"],
  done: ["Refund granted", "已发起退款"],
  intro: [
    (most: string) => `Up to ${most} can go back, the way that it came. Cash is handed back at the counter.`,
    (most: string) => `最多可退 ${most}，按原支付方式退回。现金需在柜台退还。`,
  ],
  byLine: ["Some portions", "按菜品"],
  byAmount: ["An amount", "按金额"],
  outOf: [(count: number) => `of ${count}`, (count: number) => `共 ${count} 份`],
  choose: ["Choose at least one portion.", "请至少选择一份。"],
  everything: ["All of it", "全部"],
  restock: ["These portions can be sold again", "退回的菜品可再次售卖"],
});

interface Values {
  by: "lines" | "amount";
  portions?: Record<string, number | null>;
  amount?: number;
  restock?: boolean;
  reason: string;
}

export function RefundDialog({ order, onClose }: OrderDialogProps) {
  const { money } = useFormat();
  const [form] = Form.useForm<Values>();
  const [idempotencyKey] = useState(newKey);
  const open = order.lines.filter(({ quantity, refundedQuantity }) => quantity > refundedQuantity);
  const initial = open.length > 0 ? "lines" : "amount";
  const by = Form.useWatch("by", form) ?? initial;

  async function submit({ by, portions, amount, restock, reason }: Values) {
    const lines = open
      .map(({ id }) => ({ lineId: id, quantity: portions?.[id] ?? 0 }))
      .filter(({ quantity }) => quantity > 0);
    if (by === "lines" && lines.length === 0)
      return { userErrors: [{ code: "INVALID_INPUT" as const, message: own.choose, field: null, cell: null }] };
    const what = by === "lines" ? { lines, restock } : { amount };
    return send(TradeOrderRefundDocument, { input: { orderId: order.id, idempotencyKey, reason, ...what } });
  }

  return (
    <FormDialog<Values>
      title={own.refund}
      form={form}
      initialValues={{ by: initial }}
      submit={submit}
      submitText={own.refund}
      done={own.done}
      danger
      onClose={onClose}
    >
      <p>{own.intro(money(order.amountRefundable))}</p>
      <Form.Item name="by" hidden={open.length === 0}>
        <Radio.Group
          options={[
            { value: "lines", label: own.byLine },
            { value: "amount", label: own.byAmount },
          ]}
        />
      </Form.Item>
      {by === "lines" ? (
        <>
          {open.map(({ id, name, optionNames, quantity, refundedQuantity }) => (
            <Flex key={id} gap={12} align="center" style={{ marginBottom: 8 }}>
              <span style={{ flex: 1 }}>
                {name} <span className="muted">{listOf(optionNames)}</span>
              </span>
              <Form.Item name={["portions", id]} noStyle>
                <InputNumber
                  aria-label={name}
                  min={0}
                  max={quantity - refundedQuantity}
                  precision={0}
                  placeholder="0"
                />
              </Form.Item>
              <span className="muted">{own.outOf(quantity - refundedQuantity)}</span>
            </Flex>
          ))}
          <Form.Item name="restock" valuePropName="checked">
            <Checkbox>{own.restock}</Checkbox>
          </Form.Item>
        </>
      ) : (
        <Form.Item name="amount" label={t.amount} rules={[required, validMoney]}>
          <MoneyInput
            suffix={
              <Button type="link" size="small" onClick={() => form.setFieldValue("amount", order.amountRefundable)}>
                {own.everything}
              </Button>
            }
          />
        </Form.Item>
      )}
      <Form.Item name="reason" label={t.reason} rules={[required]}>
        <Input />
      </Form.Item>
    </FormDialog>
  );
}
