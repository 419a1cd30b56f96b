import { AutoComplete, Form, Input, Select } from "antd";
import type { MemberInput } from "../../schema.graphql";
import { optionsOf, texts } from "../../shared/i18n";
import { allergenLabels } from "../../shared/labels";
import { words } from "../../shared/words";
import { required } from "../kit/ApiForm";
import { send } from "../kit/actions";
import { FieldRow } from "../kit/FieldRow";
import { FormDialog } from "../kit/FormDialog";
import { useRestaurant } from "../shell/scope";
import { MemberCreateDocument, type MemberRowFragment, MemberUpdateDocument } from "./members.graphql";
import { memberWords as m } from "./memberTexts";
import { useChoices } from "./useChoices";

const t = texts({
  edit: ["Edit member", "编辑会员"],
  numberHint: ["As on their badge, zeros and all.", "与工牌一致，开头的 0 也要填写。"],
  noGroup: ["No discount or subsidy", "无折扣和补贴"],
  passwordHint: [
    "Leave it blank, and they choose their own with an activation code.",
    "留空则由会员凭激活码自行设置。",
  ],
});

export function MemberDialog({ member, onClose }: { member?: MemberRowFragment; onClose(): void }) {
  const restaurantId = useRestaurant().id;
  const { departments, groups } = useChoices();

  function submit({ phone, department, groupId, password, ...rest }: MemberInput) {
    const input = { ...rest, phone: phone || null, department: department || null, groupId: groupId ?? null };
    return member
      ? send(MemberUpdateDocument, { id: member.id, input })
      : send(MemberCreateDocument, { restaurantId, input: { ...input, password: password || null } });
  }

  return (
    <FormDialog<MemberInput>
      title={member ? t.edit : m.add}
      width={560}
      initialValues={{ ...member, groupId: member?.group?.id }}
      submit={submit}
      onClose={onClose}
    >
      <FieldRow>
        <Form.Item name="memberNumber" label={m.number} extra={t.numberHint} rules={[required]}>
          <Input autoComplete="off" />
        </Form.Item>
        <Form.Item name="name" label={m.name} rules={[required]}>
          <Input autoComplete="off" />
        </Form.Item>
        <Form.Item name="department" label={m.department}>
          <AutoComplete allowClear showSearch={{ filterOption: true }} options={departments} />
        </Form.Item>
        <Form.Item name="phone" label={m.phone}>
          <Input type="tel" autoComplete="off" />
        </Form.Item>
      </FieldRow>
      <Form.Item name="groupId" label={m.group}>
        <Select
          allowClear
          placeholder={t.noGroup}
          options={groups}
          labelRender={({ label }) => label ?? member?.group?.name}
        />
      </Form.Item>
      <Form.Item name="allergens" label={m.allergens}>
        <Select
          mode="multiple"
          placeholder={words.none}
          showSearch={{ optionFilterProp: "label" }}
          options={optionsOf(allergenLabels)}
        />
      </Form.Item>
      {!member && (
        <Form.Item name="password" label={words.password} extra={t.passwordHint}>
          <Input.Password autoComplete="new-password" />
        </Form.Item>
      )}
    </FormDialog>
  );
}
