import { Form, type FormRule, Input, Radio, Select } from "antd";
import { useState } from "react";
import type { WalletAdjustInput, WalletCreditInput, WalletFund } from "../../../schema.graphql";
import { optionsOf } from "../../../shared/i18n";
import { newKey } from "../../../shared/keys";
import { required } from "../../kit/ApiForm";
import { send } from "../../kit/actions";
import { DateInput } from "../../kit/dateInputs";
import { FieldRow } from "../../kit/FieldRow";
import { FormDialog } from "../../kit/FormDialog";
import { MoneyInput, validMoney } from "../../kit/MoneyInput";
import { useRestaurant, useScope } from "../../shell/scope";
import { funds } from "../memberTexts";
import { MemberWalletCreditDocument, WalletAdjustDocument } from "./wallets.graphql";
import { t } from "./walletTexts";

interface Props {
  member: { id: string; name: string };
  onClose(): void;
}

// A minus typed after choosing "Take away" would otherwise add.
const positive: FormRule = {
  validator: (_rule, value) =>
    value !== null && value <= 0 ? Promise.reject(new Error(t.positive)) : Promise.resolve(),
};

function AmountField() {
  return (
    <Form.Item name="amount" label={t.amount} rules={[required, validMoney, positive]}>
      <MoneyInput />
    </Form.Item>
  );
}

function LastDayField({ placeholder = t.never }: { placeholder?: string }) {
  return (
    <Form.Item name="expiresOn" label={t.lastDay}>
      <DateInput placeholder={placeholder} style={{ width: "100%" }} />
    </Form.Item>
  );
}

export function CreditDialog({ member, fund, onClose }: Props & { fund: WalletFund }) {
  const restaurantId = useRestaurant().id;
  const branches = useScope().branches.filter(({ restaurant }) => restaurant.id === restaurantId);
  const [idempotencyKey] = useState(newKey);
  const action = fund === "CASH" ? t.topUp : t.grant;
  return (
    <FormDialog<Pick<WalletCreditInput, "amount" | "expiresOn" | "branchId">>
      title={`${action} · ${member.name}`}
      width={440}
      submitText={action}
      submit={(values) =>
        send(MemberWalletCreditDocument, { input: { ...values, memberId: member.id, fund, idempotencyKey } })
      }
      onClose={onClose}
    >
      <AmountField />
      {fund === "CASH" ? (
        <Form.Item name="branchId" label={t.takenAt} extra={t.takenAtHint}>
          <Select
            allowClear
            placeholder={t.headOffice}
            options={branches.map(({ id, name }) => ({ value: id, label: name }))}
          />
        </Form.Item>
      ) : (
        <LastDayField />
      )}
    </FormDialog>
  );
}

type Correction = Pick<WalletAdjustInput, "fund" | "amount" | "expiresOn" | "reason"> & { sign: 1 | -1 };

export function AdjustDialog({ member, onClose }: Props) {
  const [form] = Form.useForm<Correction>();
  const [idempotencyKey] = useState(newKey);
  const fund = Form.useWatch("fund", form);
  const sign = Form.useWatch("sign", form);
  return (
    <FormDialog<Correction>
      title={`${t.adjust} · ${member.name}`}
      width={480}
      form={form}
      initialValues={{ fund: "CASH", sign: 1 }}
      submit={({ sign, amount, ...values }) =>
        send(WalletAdjustDocument, { input: { ...values, amount: sign * amount, memberId: member.id, idempotencyKey } })
      }
      onClose={onClose}
    >
      <FieldRow>
        <Form.Item name="fund" label={t.fund}>
          <Radio.Group aria-label={t.fund} options={optionsOf(funds)} />
        </Form.Item>
        <Form.Item name="sign" label={t.direction}>
          <Radio.Group
            aria-label={t.direction}
            options={[
              { value: 1, label: t.add },
              { value: -1, label: t.take },
            ]}
          />
        </Form.Item>
      </FieldRow>
      <FieldRow>
        <AmountField />
        {fund === "SUBSIDY" && <LastDayField placeholder={sign === -1 ? t.soonest : t.never} />}
      </FieldRow>
      <Form.Item name="reason" label={t.reason} extra={t.shown} rules={[required]}>
        <Input />
      </Form.Item>
    </FormDialog>
  );
}
