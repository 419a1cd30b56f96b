import { useQuery } from "@apollo/client/react";
import { Button, Flex, type TableColumnsType } from "antd";
import { texts } from "../../../shared/i18n";
import { paymentMethodLabels } from "../../../shared/labels";
import { words } from "../../../shared/words";
import { Page } from "../../kit/Page";
import { Loaded } from "../../kit/states";
import { DataTable } from "../../kit/tables";
import { useFormat } from "../../kit/useFormat";
import { ClosedTag } from "./ClosedTag";
import { useReportFilters } from "./filters";
import { ReportExport } from "./ReportExport";
import { DailyClosesDocument, type DailyClosesQuery } from "./reports.graphql";
import { t } from "./reportTexts";

const own = texts({
  title: ["Daily close", "日结"],
  intro: [
    "What the drawer and each account should have gained. A day closes by itself five minutes after it ends, and then never changes.",
    "钱箱和各账户当日应增加的金额。每个营业日结束五分钟后自动结账，此后不再变动。",
  ],
  method: ["Method", "支付方式"],
  payments: ["Payments", "笔数"],
  toppedUp: ["Top-ups", "充值"],
  paidOut: ["Paid out", "退卡"],
  balance: ["Should have gained", "应增加"],
  quiet: ["No money moved", "无收支"],
  future: ["These days have not begun.", "所选日期尚未开始。"],
  imported: [(amount: string) => `${amount} credited by spreadsheet`, (amount: string) => `另有表格导入充值 ${amount}`],
});

type Close = NonNullable<DailyClosesQuery["reports"]>["closes"][number];

interface Row {
  id: string;
  close: Close;
  line?: Close["methods"][number];
}

function rowsOf(closes: readonly Close[]): Row[] {
  return [...closes]
    .reverse()
    .flatMap((close): Row[] =>
      close.methods.length === 0
        ? [{ id: close.date, close }]
        : close.methods.map((line) => ({ id: `${close.date} ${line.method}`, close, line })),
    );
}

export default function ClosesPage() {
  const { variables, controls } = useReportFilters();
  const { money, day } = useFormat();
  const query = useQuery(DailyClosesDocument, { variables, fetchPolicy: "no-cache" });
  const amount = (title: string, field: "received" | "refunded" | "toppedUp" | "paidOut") => ({
    title,
    align: "right" as const,
    render: (_: unknown, { line }: Row) =>
      line && (line[field] ? money(line[field]) : <span className="muted">–</span>),
  });
  const columns: TableColumnsType<Row> = [
    {
      title: t.day,
      onCell: ({ close: { methods }, line }) => ({ rowSpan: line === methods[0] ? methods.length || 1 : 0 }),
      render: (_, { close }) => (
        <>
          <Flex gap={8} align="center">
            <strong>{day(close.date)}</strong>
            <ClosedTag closed={close.closed} />
          </Flex>
          {close.imported !== 0 && <div className="muted">{own.imported(money(close.imported))}</div>}
        </>
      ),
    },
    {
      title: own.method,
      render: (_, { line }) => (line ? paymentMethodLabels[line.method] : <span className="muted">{own.quiet}</span>),
    },
    { title: own.payments, align: "right", render: (_, { line }) => line?.payments },
    amount(t.received, "received"),
    amount(t.refunded, "refunded"),
    amount(own.toppedUp, "toppedUp"),
    amount(own.paidOut, "paidOut"),
    { title: own.balance, align: "right", render: (_, { line }) => line && <strong>{money(line.balance)}</strong> },
  ];
  return (
    <Page
      title={own.title}
      intro={own.intro}
      filters={controls}
      actions={
        <>
          <Button onClick={() => print()}>{words.print}</Button>
          <ReportExport kind="CLOSES" of={variables} />
        </>
      }
    >
      <Loaded query={query}>
        {({ reports }) => (
          <DataTable rows={rowsOf(reports?.closes ?? [])} columns={columns} empty={own.future} rowHoverable={false} />
        )}
      </Loaded>
    </Page>
  );
}
