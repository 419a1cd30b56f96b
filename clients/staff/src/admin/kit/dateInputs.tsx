import { DatePicker, type DatePickerProps, TimePicker, type TimePickerProps } from "antd";
import dayjs from "dayjs";
import { texts } from "../../shared/i18n";

const t = texts({ from: ["From", "开始日期"], to: ["To", "结束日期"] });

const DATE = "YYYY-MM-DD";
const TIME = "HH:mm";

type Bound<Props, Value> = Omit<Props, "value" | "defaultValue" | "onChange" | "multiple"> & {
  value?: Value | null;
  onChange?(value: Value | null): void;
};

/** Holds a `Date` of the API. */
export function DateInput({ value, onChange, ...picker }: Bound<DatePickerProps<dayjs.Dayjs, false>, string>) {
  // "Today" would be the browser's, and not the branch's.
  return (
    <DatePicker
      showNow={false}
      {...picker}
      value={value ? dayjs(value) : null}
      onChange={(day) => onChange?.(day?.format(DATE) ?? null)}
    />
  );
}

/** Holds a `Time` of the API. */
export function TimeInput({ value, onChange, ...picker }: Bound<TimePickerProps, string>) {
  return (
    <TimePicker
      format={TIME}
      needConfirm={false}
      showNow={false}
      {...picker}
      value={value ? dayjs(`2000-01-01T${value}`) : null}
      onChange={(time) => onChange?.(time?.format(TIME) ?? null)}
    />
  );
}

export interface DateRange {
  from: string;
  to: string;
}

export function DateRangeInput({
  value,
  onChange,
  ...picker
}: Bound<React.ComponentProps<typeof DatePicker.RangePicker>, DateRange>) {
  return (
    <DatePicker.RangePicker
      placeholder={[t.from, t.to]}
      {...picker}
      value={value ? [dayjs(value.from), dayjs(value.to)] : null}
      onChange={(days) =>
        onChange?.(days?.[0] && days[1] ? { from: days[0].format(DATE), to: days[1].format(DATE) } : null)
      }
    />
  );
}
