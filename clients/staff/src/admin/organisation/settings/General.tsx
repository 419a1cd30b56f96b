import { Form, Input } from "antd";
import type { BranchPatch } from "../../../schema.graphql";
import { words } from "../../../shared/words";
import { ApiForm, required } from "../../kit/ApiForm";
import { FieldRow } from "../../kit/FieldRow";
import { fieldWords, TimeZoneField } from "../fields";
import { type Section, save } from "./section";

export function General({ branch }: Section) {
  return (
    <ApiForm<BranchPatch>
      initialValues={branch}
      submit={(values) => save(branch, { ...values, address: values.address || null, phone: values.phone || null })}
    >
      <Form.Item name="name" label={words.name} rules={[required]}>
        <Input />
      </Form.Item>
      <Form.Item name="address" label={fieldWords.address}>
        <Input />
      </Form.Item>
      <FieldRow>
        <Form.Item name="phone" label={fieldWords.phone}>
          <Input type="tel" />
        </Form.Item>
        <TimeZoneField />
      </FieldRow>
    </ApiForm>
  );
}
