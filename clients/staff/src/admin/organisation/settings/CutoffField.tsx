import { Select, Space } from "antd";
import type { CutoffInput } from "../../../schema.graphql";
import { texts } from "../../../shared/i18n";
import { TimeInput } from "../../kit/dateInputs";

const t = texts({
  day: ["day", "日期"],
  before: [
    (days: number) => ["the same day", "the day before"][days] ?? `${days} days before`,
    (days: number) => ["当天", "前一天"][days] ?? `提前 ${days} 天`,
  ],
});

interface Props {
  id?: string;
  label: string;
  placeholder: string;
  value?: CutoffInput | null;
  onChange?(value: CutoffInput | null): void;
}

export function CutoffField({ id, label, placeholder, value, onChange }: Props) {
  const daysBefore = value?.daysBefore ?? 0;
  const choices = [...new Set([0, 1, 2, 3, 4, 5, 6, 7, daysBefore])];
  return (
    <Space.Compact block>
      <TimeInput
        id={id}
        placeholder={placeholder}
        value={value?.at}
        onChange={(at) => onChange?.(at ? { daysBefore, at } : null)}
      />
      {value && (
        <Select
          aria-label={`${label}: ${t.day}`}
          value={daysBefore}
          options={choices.map((days) => ({ value: days, label: t.before(days) }))}
          onChange={(daysBefore) => onChange?.({ ...value, daysBefore })}
          style={{ flex: "0 0 55%" }}
        />
      )}
    </Space.Compact>
  );
}
