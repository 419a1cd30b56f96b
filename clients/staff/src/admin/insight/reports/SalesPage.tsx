import { useQuery } from "@apollo/client/react";
import { Flex } from "antd";
import { texts } from "../../../shared/i18n";
import { mealPeriodLabels } from "../../../shared/labels";
import { words } from "../../../shared/words";
import type { DateRange } from "../../kit/dateInputs";
import { Page } from "../../kit/Page";
import { Panel } from "../../kit/Panel";
import { Loaded } from "../../kit/states";
import { DataTable } from "../../kit/tables";
import { useFormat } from "../../kit/useFormat";
import { useScope } from "../../shell/scope";
import { Chart, DaysChart, HoursChart } from "./charts";
import { SalesFigures } from "./Figures";
import { type Coverage, useReportFilters } from "./filters";
import { ReportExport } from "./ReportExport";
import { BestSellers, Takings, WaysToPay } from "./rankings";
import { SalesOverviewDocument, type SalesOverviewQuery } from "./reports.graphql";
import { formatRate, orDash, t } from "./reportTexts";

const own = texts({
  title: ["Sales", "销售报表"],
  intro: [
    "Money counts on the day on which it moved, and an order on the day of its meal.",
    "金额按收付发生的营业日统计，订单按用餐日期统计。",
  ],
  everyOrder: ["Export every order", "导出订单明细"],
  trend: ["Turnover and orders", "营业额与订单"],
  byMeal: ["Meals", "餐段"],
  figures: ["Day by day", "每日数据"],
  waste: ["Waste", "浪费"],
  noWaste: ["Nothing was left unsold or uncollected.", "没有未售出或未取的菜品。"],
  sold: ["Sold", "售出"],
  unsold: ["Unsold", "未售出"],
  uncollected: ["Uncollected", "未取"],
});

const tenAtATime = { pageSize: 10, showSizeChanger: false, hideOnSinglePage: true };

interface Props {
  sales: NonNullable<SalesOverviewQuery["reports"]>["sales"];
  of: Coverage & DateRange;
}

function Report({ sales, of }: Props) {
  const { money, day } = useFormat();
  return (
    <>
      <SalesFigures figures={sales.total} />
      <div className="charts">
        <Flex vertical gap={16}>
          <Panel title={own.trend} extra={<ReportExport kind="SALES" of={of} />}>
            <DaysChart title={own.trend} days={sales.days} />
          </Panel>
          <Panel title={t.byHour} extra={<ReportExport kind="BREAKDOWN" of={of} />}>
            <HoursChart hours={sales.byHour} />
          </Panel>
          <Panel title={t.newDiners}>
            <Chart
              title={t.newDiners}
              countName={t.newDiners}
              points={sales.days.map(({ date, newDiners }) => ({ label: day(date), count: newDiners }))}
            />
          </Panel>
        </Flex>
        <Flex vertical gap={16}>
          <Panel title={t.bestSellers} extra={<ReportExport kind="ITEMS" of={of} />}>
            <BestSellers items={sales.topItems} />
          </Panel>
          <Panel title={own.byMeal}>
            <Takings parts={sales.byMeal.map((each) => ({ ...each, name: mealPeriodLabels[each.period] }))} />
          </Panel>
          <Panel title={t.byMethod}>
            <WaysToPay methods={sales.byMethod} />
          </Panel>
        </Flex>
      </div>
      <Panel title={own.figures} flush>
        <DataTable
          rowKey="date"
          rows={[...sales.days].reverse()}
          pagination={tenAtATime}
          columns={[
            { title: t.day, render: (_, { date }) => day(date) },
            { title: t.received, align: "right", render: (_, { received }) => money(received) },
            { title: t.refunded, align: "right", render: (_, { refunded }) => money(refunded) },
            { title: t.turnover, align: "right", render: (_, { net }) => <strong>{money(net)}</strong> },
            { title: t.orders, align: "right", dataIndex: "validOrders" },
            { title: t.average, align: "right", render: (_, { averageTicket }) => orDash(averageTicket, money) },
            { title: t.completion, align: "right", render: (_, { completionRate }) => formatRate(completionRate) },
          ]}
        />
      </Panel>
      <Panel title={own.waste} flush>
        <DataTable
          rowKey="itemId"
          rows={sales.waste}
          empty={own.noWaste}
          pagination={tenAtATime}
          columns={[
            { title: words.name, dataIndex: "name" },
            { title: own.sold, align: "right", dataIndex: "portions" },
            { title: own.unsold, align: "right", dataIndex: "unsold" },
            { title: own.uncollected, align: "right", dataIndex: "uncollected" },
          ]}
        />
      </Panel>
    </>
  );
}

export default function SalesPage() {
  const { variables, controls } = useReportFilters();
  const { can } = useScope();
  const query = useQuery(SalesOverviewDocument, { variables, fetchPolicy: "no-cache" });
  const exports = can("VIEW_ORDERS") && <ReportExport kind="ORDERS" of={variables} label={own.everyOrder} />;
  return (
    <Page title={own.title} intro={own.intro} filters={controls} actions={exports}>
      <Loaded query={query}>{({ reports }) => reports && <Report sales={reports.sales} of={variables} />}</Loaded>
    </Page>
  );
}
