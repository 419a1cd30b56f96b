import { Form, type FormRule, Input } from "antd";
import type { ReactNode } from "react";
import { texts } from "../../shared/i18n";
import { ApiForm, required } from "../kit/ApiForm";
import { send } from "../kit/actions";
import { PasswordChangeDocument, type PasswordChangeMutationVariables } from "./scope.graphql";

const t = texts({
  current: ["Current password", "当前密码"],
  next: ["New password", "新密码"],
  again: ["Repeat the new password", "再次输入新密码"],
  differs: ["The two passwords differ.", "两次输入的密码不一致。"],
  change: ["Change password", "修改密码"],
  changed: ["Password changed", "密码已修改"],
});

const repeats: FormRule = ({ getFieldValue }) => ({
  validator: (_rule, value) =>
    !value || value === getFieldValue("newPassword") ? Promise.resolve() : Promise.reject(new Error(t.differs)),
});

export function PasswordForm({ extraButtons }: { extraButtons?: ReactNode }) {
  const [form] = Form.useForm<PasswordChangeMutationVariables>();
  return (
    <ApiForm
      form={form}
      submit={({ currentPassword, newPassword }) => send(PasswordChangeDocument, { currentPassword, newPassword })}
      submitText={t.change}
      done={t.changed}
      onDone={() => form.resetFields()}
      extraButtons={extraButtons}
    >
      <Form.Item name="currentPassword" label={t.current} rules={[required]}>
        <Input.Password autoComplete="current-password" />
      </Form.Item>
      <Form.Item name="newPassword" label={t.next} rules={[required]}>
        <Input.Password autoComplete="new-password" />
      </Form.Item>
      <Form.Item name="again" label={t.again} dependencies={["newPassword"]} rules={[required, repeats]}>
        <Input.Password autoComplete="new-password" />
      </Form.Item>
    </ApiForm>
  );
}
