import { AutoComplete, Form, Input, InputNumber } from "antd";
import type { TableInput } from "../../schema.graphql";
import { listOf, texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { required } from "../kit/ApiForm";
import { send } from "../kit/actions";
import { FieldRow } from "../kit/FieldRow";
import { FormDialog } from "../kit/FormDialog";
import { useBranch } from "../shell/scope";
import { t as room } from "./roomTexts";
import { TablesCreateDocument, TableUpdateDocument } from "./tables.graphql";

const t = texts({
  edit: ["Edit table", "编辑桌台"],
  first: ["Name of the first", "起始桌号"],
  example: ["Such as A1", "如：A1"],
  count: ["How many", "数量"],
});

type Values = TableInput & { count?: number | null };

const MOST_TABLES = 1000;

/** "A08" goes on as "A09" and "A10". A name with no number is numbered from 1. */
function namesFrom(first: string, count: number): string[] {
  if (count === 1) return [first];
  const [, before = `${first.trim()} `, digits = "1", after = ""] = /^(.*?)(\d{1,9})(\D*)$/.exec(first.trim()) ?? [];
  const length = Math.min(count, MOST_TABLES);
  return Array.from({ length }, (_, n) => before + String(Number(digits) + n).padStart(digits.length, "0") + after);
}

interface Props {
  table?: TableInput & { id: string };
  /** Those in use already, to suggest. */
  areas: string[];
  onClose(): void;
}

export function TableDialog({ table, areas, onClose }: Props) {
  const { id: branchId } = useBranch();
  const [form] = Form.useForm<Values>();
  const first = Form.useWatch("name", form);
  const count = Form.useWatch("count", form);
  const names = first && count ? namesFrom(first, count) : [];

  function submit({ name, area, seats, count }: Values) {
    const common = { area: area || null, seats };
    return table
      ? send(TableUpdateDocument, { id: table.id, input: { name, ...common } })
      : send(TablesCreateDocument, {
          branchId,
          inputs: namesFrom(name, count ?? 1).map((name) => ({ name, ...common })),
        });
  }

  return (
    <FormDialog<Values>
      title={table ? t.edit : room.addTables}
      form={form}
      initialValues={{ count: 1, ...table }}
      submit={submit}
      fieldOf={(path) => path.slice(-1)}
      onClose={onClose}
    >
      <FieldRow>
        <Form.Item
          name="name"
          label={table ? words.name : t.first}
          rules={[required]}
          extra={names.length > 1 && listOf(names.length > 4 ? names.toSpliced(2, names.length - 3, "…") : names)}
        >
          <Input placeholder={t.example} />
        </Form.Item>
        {!table && (
          <Form.Item name="count" label={t.count} rules={[required]}>
            <InputNumber min={1} max={MOST_TABLES} precision={0} />
          </Form.Item>
        )}
      </FieldRow>
      <FieldRow>
        <Form.Item name="area" label={room.area}>
          <AutoComplete allowClear options={areas.map((value) => ({ value }))} />
        </Form.Item>
        <Form.Item name="seats" label={room.seats}>
          <InputNumber min={1} precision={0} />
        </Form.Item>
      </FieldRow>
    </FormDialog>
  );
}
