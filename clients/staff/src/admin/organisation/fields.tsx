import { Flex, Form, Input, Select } from "antd";
import type { ReactNode } from "react";
import { language, texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { required } from "../kit/ApiForm";
import { FieldRow } from "../kit/FieldRow";

export const fieldWords = texts({
  currency: ["Currency", "币种"],
  currencyHint: ["It cannot be changed later.", "创建后不可更改。"],
  timeZone: ["Time zone", "时区"],
  address: ["Address", "地址"],
  phone: ["Phone", "电话"],
  username: ["Manager's username", "负责人用户名"],
  password: ["Manager's password", "负责人密码"],
  passwordHint: ["At least 8 characters.", "至少 8 个字符。"],
});
const t = fieldWords;

export function CurrencyField() {
  const names = new Intl.DisplayNames(language, { type: "currency" });
  const options = Intl.supportedValuesOf("currency").map((value) => ({
    value,
    label: `${value} · ${names.of(value)}`,
  }));
  return (
    <Form.Item name="currency" label={t.currency} extra={t.currencyHint} initialValue="CNY" rules={[required]}>
      <Select showSearch={{ optionFilterProp: "label" }} options={options} />
    </Form.Item>
  );
}

export function TimeZoneField() {
  const options = [...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])].map((value) => ({ value }));
  return (
    <Form.Item name="timeZone" label={t.timeZone} rules={[required]}>
      <Select showSearch options={options} />
    </Form.Item>
  );
}

export function BranchFields() {
  return (
    <>
      <Form.Item name="name" label={words.name} rules={[required]}>
        <Input />
      </Form.Item>
      <Form.Item name="address" label={t.address}>
        <Input />
      </Form.Item>
      <FieldRow>
        <Form.Item name="phone" label={t.phone}>
          <Input type="tel" />
        </Form.Item>
        <TimeZoneField />
      </FieldRow>
    </>
  );
}

/** The first account of a new restaurant or branch. */
export function ManagerFields({ children }: { children: ReactNode }) {
  return (
    <Flex vertical gap={12}>
      <span className="muted">{children}</span>
      <FieldRow>
        <Form.Item name={["manager", "username"]} label={t.username} rules={[required]}>
          <Input autoComplete="off" autoCapitalize="none" />
        </Form.Item>
        <Form.Item name={["manager", "password"]} label={t.password} extra={t.passwordHint} rules={[required]}>
          <Input.Password autoComplete="new-password" />
        </Form.Item>
      </FieldRow>
    </Flex>
  );
}
