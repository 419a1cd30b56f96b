import { IdcardOutlined } from "@ant-design/icons";
import { Alert, Flex, Form, Input, type InputRef } from "antd";
import { useId, useRef, useState } from "react";
import { texts } from "../../../shared/i18n";
import { newKey } from "../../../shared/keys";
import { mutate, type Payload } from "../../../shared/mutate";
import { ApiForm, required } from "../../kit/ApiForm";
import { MoneyInput, validMoney } from "../../kit/MoneyInput";
import { Panel } from "../../kit/Panel";
import { Nothing } from "../../kit/states";
import { useFormat } from "../../kit/useFormat";
import { useBranch } from "../../shell/scope";
import { t } from "../orders/orderTexts";
import { Holder, type Identified, identify } from "./badges";
import { CounterChargeDocument, CounterTopUpDocument } from "./counter.graphql";
import { ScanInput, useStrayKeys } from "./keyboard";
import { useQueue } from "./useQueue";

const own = texts({
  chargeTitle: ["Take an amount from a wallet", "从钱包扣款"],
  topUpTitle: ["Take cash, and put it in a wallet", "收取现金，充入钱包"],
  charge: ["Charge", "扣款"],
  topUp: ["Top up", "充值"],
  badge: ["Badge or pay code", "会员卡或付款码"],
  member: ["Member", "会员"],
  steps: [
    "Type the amount, scan the badge, check the name, and press Enter. A badge alone shows the balance.",
    "输入金额，刷卡或扫码，核对姓名后按回车。只刷卡可查询余额。",
  ],
  unknown: ["No member has this badge or pay code.", "找不到此会员卡或付款码。"],
  charged: [
    (amount: string, name: string) => `Charged ${amount} to ${name}`,
    (amount: string, name: string) => `已从${name}的钱包扣款 ${amount}`,
  ],
  toppedUp: [
    (amount: string, name: string) => `Topped up ${amount} for ${name}`,
    (amount: string, name: string) => `已为${name}充值 ${amount}`,
  ],
});

interface Values {
  amount: number;
  note?: string;
}

/** The amount comes before the badge, so that a badge that is scanned twice is never taken for an amount and charged. */
export function WalletTab({ charging }: { charging: boolean }) {
  const branchId = useBranch().id;
  const { money } = useFormat();
  const [form] = Form.useForm<Values>();
  const [member, setMember] = useState<Identified>();
  const [done, setDone] = useState<string>();
  const [idempotencyKey, setKey] = useState(newKey);
  const amountBox = useRef<InputRef>(null);
  const badgeBox = useRef<InputRef>(null);
  const badgeId = useId();
  const queue = useQueue();
  useStrayKeys(badgeBox);

  async function scan(text: string): Promise<string | undefined> {
    setMember(undefined);
    setDone(undefined);
    const found = await identify(branchId, text);
    if (!found) return own.unknown;
    setMember(found);
    if (form.getFieldValue("amount"))
      badgeBox.current?.input?.form?.querySelector<HTMLElement>("[type=submit]")?.focus();
    return undefined;
  }

  async function submit({ amount, note }: Values): Promise<Payload> {
    if (!member) return { userErrors: [{ code: "NOT_FOUND", message: own.steps, field: null, cell: null }] };
    const { shown, holder } = member;
    const input = { branchId, amount, idempotencyKey };
    const payload = charging
      ? await mutate(CounterChargeDocument, { input: { ...input, member: shown, note: note || undefined } })
      : await mutate(CounterTopUpDocument, { input: { ...input, memberId: holder.id, fund: "CASH" } });
    if (payload.userErrors.length === 0) setDone((charging ? own.charged : own.toppedUp)(money(amount), holder.name));
    // Otherwise one lost answer would have everyone after it refused.
    if (payload.userErrors.some(({ code }) => code === "IDEMPOTENCY_CONFLICT")) {
      setKey(newKey());
      setMember(undefined);
    }
    return payload;
  }

  return (
    <div className="counter-halves">
      <Panel title={charging ? own.chargeTitle : own.topUpTitle}>
        <ApiForm<Values>
          form={form}
          size="large"
          requiredMark={false}
          block
          submit={submit}
          submitText={charging ? own.charge : own.topUp}
          done={false}
          onDone={() => {
            setMember(undefined);
            setKey(newKey());
            form.setFieldsValue({ amount: undefined, note: undefined });
            amountBox.current?.focus();
          }}
        >
          <Form.Item name="amount" label={t.amount} rules={[required, validMoney]}>
            <MoneyInput
              ref={amountBox}
              autoFocus
              onPressEnter={(event) => {
                event.preventDefault();
                badgeBox.current?.focus();
              }}
            />
          </Form.Item>
          <Form.Item label={own.badge} htmlFor={badgeId} help={queue.problem} validateStatus={queue.problem && "error"}>
            <ScanInput
              id={badgeId}
              ref={badgeBox}
              placeholder={member?.holder.name}
              prefix={<IdcardOutlined aria-hidden />}
              onScan={(text) => queue.push(() => scan(text))}
            />
          </Form.Item>
          {charging && (
            <Form.Item name="note" label={t.note}>
              <Input />
            </Form.Item>
          )}
        </ApiForm>
      </Panel>
      <Panel title={own.member}>
        <Flex vertical gap={12} aria-live="polite" style={{ fontSize: 20 }}>
          {done && <Alert type="success" showIcon title={done} style={{ fontSize: 20 }} />}
          {member ? <Holder holder={member.holder} /> : <Nothing text={own.steps} />}
        </Flex>
      </Panel>
    </div>
  );
}
