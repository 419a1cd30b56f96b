import { UploadOutlined } from "@ant-design/icons";
import { Button, Checkbox, Form, Input, Radio, Upload } from "antd";
import type { CalendarPatch, Weekday } from "../../schema.graphql";
import { optionsOf } from "../../shared/i18n";
import { weekdayLabels } from "../../shared/labels";
import { words } from "../../shared/words";
import { required } from "../kit/ApiForm";
import { send } from "../kit/actions";
import { type DateRange, DateRangeInput } from "../kit/dateInputs";
import { FormDialog } from "../kit/FormDialog";
import { useBranch } from "../shell/scope";
import { type CalendarDayFragment, CalendarImportDocument, CalendarUpdateDocument } from "./calendar.graphql";
import { t } from "./calendarTexts";
import { datesBetween } from "./dates";

export function useCalendarUpdate() {
  const { id: branchId } = useBranch();
  return (input: CalendarPatch) => send(CalendarUpdateDocument, { branchId, input });
}

interface DayValues {
  days: DateRange;
  kind: "holiday" | "workday" | "usual";
  name?: string | null;
}

export interface ChosenDay {
  date: string;
  special?: CalendarDayFragment;
  usuallyWorked: boolean;
}

export function DayDialog({ date, special, usuallyWorked, onClose }: ChosenDay & { onClose(): void }) {
  const update = useCalendarUpdate();
  const [form] = Form.useForm<DayValues>();
  const usual = Form.useWatch("kind", form) === "usual";

  function submit({ days, kind, name }: DayValues) {
    const dates = datesBetween(days.from, days.to);
    const day = { working: kind === "workday", name: name || null };
    return update(kind === "usual" ? { unset: dates } : { set: dates.map((date) => ({ date, ...day })) });
  }

  return (
    <FormDialog<DayValues>
      title={t.changeDays}
      form={form}
      initialValues={{
        days: { from: date, to: date },
        kind: (special?.working ?? !usuallyWorked) ? "workday" : "holiday",
        name: special?.name,
      }}
      submit={submit}
      fieldOf={(path) => [path.at(-1) === "name" ? "name" : "days"]}
      onClose={onClose}
    >
      <Form.Item name="days" label={t.days} rules={[required]} extra={special?.importedFor && t.imported}>
        <DateRangeInput allowClear={false} />
      </Form.Item>
      <Form.Item name="kind" label={t.kind}>
        <Radio.Group
          options={(["holiday", "workday", "usual"] as const).map((value) => ({ value, label: t[value] }))}
        />
      </Form.Item>
      <Form.Item name="name" label={t.name}>
        <Input disabled={usual} />
      </Form.Item>
    </FormDialog>
  );
}

export function WeekdaysDialog({ weekdays, onClose }: { weekdays: Weekday[]; onClose(): void }) {
  const update = useCalendarUpdate();
  return (
    <FormDialog<CalendarPatch> title={t.usualDays} initialValues={{ weekdays }} submit={update} onClose={onClose}>
      <Form.Item name="weekdays">
        <Checkbox.Group options={optionsOf(weekdayLabels)} />
      </Form.Item>
    </FormDialog>
  );
}

export function HolidayImportDialog({ onClose }: { onClose(): void }) {
  const { id: branchId } = useBranch();
  const [form] = Form.useForm<{ json: string }>();
  return (
    <FormDialog<{ json: string }>
      title={t.importTitle}
      form={form}
      submitText={words.import}
      done={t.done}
      submit={({ json }) => send(CalendarImportDocument, { branchId, json })}
      onClose={onClose}
    >
      <p className="muted" style={{ marginTop: 0 }}>
        {t.importHelp}
      </p>
      <Form.Item>
        <Upload
          accept=".json"
          showUploadList={false}
          beforeUpload={async (file) => {
            form.setFieldValue("json", await file.text());
            return Upload.LIST_IGNORE;
          }}
        >
          <Button icon={<UploadOutlined aria-hidden />}>{t.choose}</Button>
        </Upload>
      </Form.Item>
      <Form.Item name="json" label={t.json} rules={[required]}>
        <Input.TextArea rows={8} spellCheck={false} style={{ fontFamily: "monospace" }} />
      </Form.Item>
    </FormDialog>
  );
}
