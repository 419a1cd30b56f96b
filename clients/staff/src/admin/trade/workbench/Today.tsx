import { useQuery, useSubscription } from "@apollo/client/react";
import { useEffect, useRef } from "react";
import { Link } from "react-router";
import type { OrderStatus } from "../../../schema.graphql";
import { optionsOf, texts } from "../../../shared/i18n";
import { orderStatusLabels } from "../../../shared/labels";
import { addDays } from "../../../shared/time";
import { DaysChart, HoursChart } from "../../insight/reports/charts";
import { SalesFigures } from "../../insight/reports/Figures";
import type { Coverage } from "../../insight/reports/filters";
import { BestSellers, WaysToPay } from "../../insight/reports/rankings";
import { t as reportTexts } from "../../insight/reports/reportTexts";
import { Panel } from "../../kit/Panel";
import { Loaded } from "../../kit/states";
import { useBranch, useScope } from "../../shell/scope";
import { WorkbenchLiveDocument, WorkbenchOverviewDocument, type WorkbenchTodayFragment } from "./workbench.graphql";

const t = texts({
  orders: ["Today's orders", "今日订单"],
  week: ["The last seven days", "近 7 天"],
  catalog: [
    (dishes: number, setmeals: number, stopped: number) =>
      `On sale: dishes ${dishes}, set meals ${setmeals} · Stopped: ${stopped}`,
    (dishes: number, setmeals: number, stopped: number) => `在售菜品 ${dishes}，套餐 ${setmeals} · 停售 ${stopped}`,
  ],
});

const WAITING: OrderStatus[] = ["TO_BE_CONFIRMED", "CONFIRMED", "READY", "DELIVERY_IN_PROGRESS"];
/** The figures follow every order; the charts cost more, and follow at this pace. */
const CHARTS_EVERY = 5000;

function Pipeline({ today, linked }: { today: WorkbenchTodayFragment; linked: boolean }) {
  const { date, dishes, setmeals, ordersByStatus } = today;
  const catalog = t.catalog(dishes.onSale, setmeals.onSale, dishes.offSale + setmeals.offSale);
  return (
    <Panel title={t.orders} extra={<span className="muted">{catalog}</span>}>
      <div className="pipeline">
        {optionsOf(orderStatusLabels).map(({ value, label }) => {
          const count = ordersByStatus.find(({ status }) => status === value)?.count ?? 0;
          const tile = {
            className: count > 0 && WAITING.includes(value) ? "waiting" : undefined,
            children: (
              <>
                {label} <strong>{count}</strong>
              </>
            ),
          };
          return linked ? (
            <Link key={value} to={`/orders?status=${value}&from=${date}&to=${date}`} {...tile} />
          ) : (
            <div key={value} {...tile} />
          );
        })}
      </div>
    </Panel>
  );
}

export function Today({ coverage }: { coverage: Coverage }) {
  const { today } = useBranch();
  const { can } = useScope();
  const query = useQuery(WorkbenchOverviewDocument, {
    variables: { ...coverage, today, from: addDays(today, -6) },
    fetchPolicy: "no-cache",
  });
  const stale = useRef(false);
  const live = useSubscription(WorkbenchLiveDocument, {
    variables: coverage,
    fetchPolicy: "no-cache",
    onData() {
      stale.current = true;
    },
  });
  const { refetch } = query;
  useEffect(() => {
    const timer = setInterval(() => {
      if (stale.current) refetch().catch(() => undefined);
      stale.current = false;
    }, CHARTS_EVERY);
    return () => clearInterval(timer);
  }, [refetch]);

  return (
    <Loaded query={query}>
      {({ reports }) => {
        if (!reports) return null;
        const workbench = live.data?.workbenchUpdated ?? reports.workbench;
        return (
          <>
            <SalesFigures figures={workbench.figures} />
            <Pipeline today={workbench} linked={can("VIEW_ORDERS") && !!coverage.branchId} />
            <div className="charts">
              <Panel title={t.week}>
                <DaysChart title={t.week} days={reports.recent.days} />
              </Panel>
              <Panel title={reportTexts.bestSellers}>
                <BestSellers items={reports.today.topItems} />
              </Panel>
              <Panel title={reportTexts.byHour}>
                <HoursChart hours={reports.today.byHour} />
              </Panel>
              <Panel title={reportTexts.byMethod}>
                <WaysToPay methods={reports.today.byMethod} />
              </Panel>
            </div>
          </>
        );
      }}
    </Loaded>
  );
}
