import { Flex, Form, type FormRule } from "antd";
import { texts } from "../../shared/i18n";
import type { Payload } from "../../shared/mutate";
import { amountNames } from "./Amounts";
import { FormDialog } from "./FormDialog";
import { MoneyInput, validMoney } from "./MoneyInput";
import { useFormat } from "./useFormat";

export const cashTexts = texts({
  take: ["Take cash", "收现金"],
  received: ["Cash received", "实收现金"],
  exact: ["The exact amount", "金额正好"],
  change: ["Change", "找零"],
  short: ["That is less than is due.", "实收少于应收金额。"],
  paid: ["Mark as paid", "确认收款"],
});

interface Props<Result> {
  due: number;
  submit(): Promise<Result>;
  onDone?(payload: Result, change: number): void;
  onClose(): void;
}

/** Works out the change. Only the amount due is recorded. */
export function CashDialog<Result extends Payload>({ due, submit, onDone, onClose }: Props<Result>) {
  const { money } = useFormat();
  const [form] = Form.useForm<{ received: number | null }>();
  const changeOf = (received?: number | null) => ((received ?? 0) > due ? (received ?? 0) - due : 0);
  const change = changeOf(Form.useWatch("received", form));
  const enough: FormRule = {
    validator: (_rule, value) =>
      (value ?? due) < due ? Promise.reject(new Error(cashTexts.short)) : Promise.resolve(),
  };
  return (
    <FormDialog
      title={cashTexts.take}
      width={400}
      form={form}
      submit={submit}
      submitText={cashTexts.paid}
      done={false}
      onDone={(payload) => onDone?.(payload, changeOf(form.getFieldValue("received")))}
      onClose={onClose}
    >
      <Flex justify="space-between" style={{ marginBottom: 16 }}>
        <div>
          <div className="muted">{amountNames.due}</div>
          <div className="big-figure">{money(due)}</div>
        </div>
        <div aria-live="polite" style={{ textAlign: "right" }}>
          <div className="muted">{cashTexts.change}</div>
          <div className="big-figure">{money(change)}</div>
        </div>
      </Flex>
      <Form.Item name="received" label={cashTexts.received} rules={[validMoney, enough]}>
        <MoneyInput size="large" placeholder={cashTexts.exact} />
      </Form.Item>
    </FormDialog>
  );
}
