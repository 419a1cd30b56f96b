import { type FormRule, Input, type InputProps, type InputRef } from "antd";
import { type Ref, useState } from "react";
import { texts } from "../../shared/i18n";
import { currencySymbol, parseMoney, plainMoney } from "../../shared/money";
import { useFormat } from "./useFormat";

const t = texts({
  invalid: [
    "Enter an amount in digits, with no more decimals than the currency has.",
    "请输入有效金额，小数位数不能超过该币种的位数。",
  ],
});

/** Every `MoneyInput` needs this rule: NaN would be sent as null. */
export const validMoney: FormRule = {
  validator: (_rule, value) => (Number.isNaN(value) ? Promise.reject(new Error(t.invalid)) : Promise.resolve()),
};

interface Props extends Omit<InputProps, "value" | "onChange"> {
  /** Minor units; null when blank, and NaN while the text is not an amount. */
  value?: number | null;
  onChange?(value: number | null): void;
  ref?: Ref<InputRef>;
}

export function MoneyInput({ value = null, onChange, onBlur, ...input }: Props) {
  const { currency } = useFormat();
  const [typed, setTyped] = useState<string>();
  const read = (text: string) => (text.trim() ? (parseMoney(text, currency) ?? Number.NaN) : null);
  const tidy = value === null || Number.isNaN(value) ? "" : plainMoney(value, currency);
  return (
    <Input
      inputMode="decimal"
      autoComplete="off"
      prefix={currencySymbol(currency)}
      {...input}
      value={typed !== undefined && Object.is(read(typed), value) ? typed : tidy}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange?.(read(target.value));
      }}
      onBlur={(event) => {
        if (!Number.isNaN(value)) setTyped(undefined);
        onBlur?.(event);
      }}
    />
  );
}
