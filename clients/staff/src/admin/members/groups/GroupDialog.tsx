import { Form, Input, InputNumber, Select } from "antd";
import type { MemberGroupInput } from "../../../schema.graphql";
import { optionsOf } from "../../../shared/i18n";
import { words } from "../../../shared/words";
import { required } from "../../kit/ApiForm";
import { send } from "../../kit/actions";
import { CheckItem, FieldRow } from "../../kit/FieldRow";
import { FormDialog } from "../../kit/FormDialog";
import { MoneyInput, validMoney } from "../../kit/MoneyInput";
import { useRestaurant } from "../../shell/scope";
import { MemberGroupCreateDocument, type MemberGroupRowFragment, MemberGroupUpdateDocument } from "./groups.graphql";
import { expiries, periods, t } from "./groupTexts";

type Values = MemberGroupInput & { granted: boolean };

const FRESH: object = { discountPercent: 0, subsidy: { every: "MONTH", expires: "END_OF_MONTH", daysAhead: 0 } };

export function GroupDialog({ group, onClose }: { group?: MemberGroupRowFragment; onClose(): void }) {
  const restaurantId = useRestaurant().id;
  const [form] = Form.useForm<Values>();
  const granted = Form.useWatch("granted", form) ?? !!group?.subsidy;
  const { subsidy, ...terms } = group ?? {};
  return (
    <FormDialog<Values>
      title={group ? t.edit : t.add}
      width={600}
      form={form}
      initialValues={{ ...FRESH, ...terms, ...(subsidy && { subsidy, granted: true }) }}
      submit={({ granted: _, ...input }) =>
        group
          ? send(MemberGroupUpdateDocument, { id: group.id, input })
          : send(MemberGroupCreateDocument, { restaurantId, input })
      }
      onClose={onClose}
    >
      <Form.Item name="name" label={words.name} rules={[required]}>
        <Input />
      </Form.Item>
      <FieldRow least={220}>
        <Form.Item name="discountPercent" label={t.discount} extra={t.discountHint} rules={[required]}>
          <InputNumber precision={0} suffix="%" />
        </Form.Item>
        <Form.Item name="subsidyPerMeal" label={t.cap} rules={[validMoney]}>
          <MoneyInput placeholder={t.noCap} />
        </Form.Item>
      </FieldRow>
      <CheckItem name="granted" label={t.granted} hint={t.grantedHint} />
      {granted && (
        <FieldRow least={220}>
          <Form.Item name={["subsidy", "amount"]} label={t.amount} rules={[required, validMoney]}>
            <MoneyInput />
          </Form.Item>
          <Form.Item name={["subsidy", "every"]} label={t.every}>
            <Select options={optionsOf(periods)} />
          </Form.Item>
          <Form.Item name={["subsidy", "expires"]} label={t.expires}>
            <Select options={optionsOf(expiries)} />
          </Form.Item>
          <Form.Item name={["subsidy", "daysAhead"]} label={t.ahead} extra={t.aheadHint} rules={[required]}>
            <InputNumber precision={0} />
          </Form.Item>
        </FieldRow>
      )}
    </FormDialog>
  );
}
