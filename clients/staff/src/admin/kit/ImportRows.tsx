import { Alert, Flex, type TableColumnsType } from "antd";
import type { ImportOutcome } from "../../schema.graphql";
import { labels, listOf, optionsOf, texts } from "../../shared/i18n";
import { StatusTag, type Tone } from "./StatusTag";
import { DataTable } from "./tables";

const t = texts({
  row: ["Row", "行"],
  outcome: ["Outcome", "结果"],
  ignored: [
    (names: string) => `These columns are passed over: ${names}`,
    (names: string) => `以下列将被忽略：${names}`,
  ],
});

const outcomes = labels<ImportOutcome>({
  CREATED: ["New", "新增"],
  UPDATED: ["Changed", "更新"],
  UNCHANGED: ["Unchanged", "不变"],
});
const tones: Record<ImportOutcome, Tone> = { CREATED: "success", UPDATED: "processing", UNCHANGED: "default" };

export function IgnoredColumns({ names }: { names: readonly string[] }) {
  return names.length > 0 && <Alert type="warning" showIcon title={t.ignored(listOf(names))} />;
}

interface Props<Row> {
  report: { rows: readonly Row[]; ignoredColumns: readonly string[] };
  columns: TableColumnsType<Row>;
}

/** The preview of an import that reports on each row. */
export function ImportRows<Row extends { row: number; outcome: ImportOutcome }>({ report, columns }: Props<Row>) {
  return (
    <>
      <IgnoredColumns names={report.ignoredColumns} />
      <Flex gap={8}>
        {optionsOf(outcomes).map(({ value, label }) => (
          <StatusTag
            key={value}
            tone={tones[value]}
          >{`${label} ${report.rows.filter(({ outcome }) => outcome === value).length}`}</StatusTag>
        ))}
      </Flex>
      <DataTable
        rowKey="row"
        rows={report.rows}
        pagination={{ pageSize: 8, showSizeChanger: false, hideOnSinglePage: true }}
        columns={[
          { title: t.row, dataIndex: "row" },
          ...columns,
          {
            title: t.outcome,
            render: (_, { outcome }) => <StatusTag tone={tones[outcome]}>{outcomes[outcome]}</StatusTag>,
          },
        ]}
      />
    </>
  );
}
