import type { ReactNode } from "react";
import { texts } from "../../../shared/i18n";
import { useFormat } from "../../kit/useFormat";
import type { ReportFiguresFragment } from "./reports.graphql";
import { formatRate, orDash, t } from "./reportTexts";
import "../insight.css";

const own = texts({
  afterRefunds: [(amount: string) => `${amount} refunded`, (amount: string) => `已扣除退款 ${amount}`],
  cancelled: [(count: number) => `and ${count} cancelled`, (count: number) => `另有 ${count} 单取消`],
  uncollected: [(count: number) => `${count} never collected`, (count: number) => `${count} 单未取餐`],
  inAll: [(count: number) => `${count} diners in all`, (count: number) => `累计 ${count} 位`],
  minutes: [(count: string) => `${count} min`, (count: string) => `${count} 分钟`],
  perOrder: ["with fees", "含各项费用"],
  fromPayment: ["on average", "自支付或开餐起"],
});

export function Figures({ of }: { of: [name: string, value: ReactNode, note?: string][] }) {
  return (
    <dl className="figures">
      {of.map(([name, value, note]) => (
        <div key={name} className="panel">
          <dt className="muted">{name}</dt>
          <dd>{value}</dd>
          {note && <dd className="muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

export function SalesFigures({ figures }: { figures: ReportFiguresFragment }) {
  const { money } = useFormat();
  const minutes = (seconds: number) => own.minutes((seconds / 60).toFixed(seconds < 600 ? 1 : 0));
  return (
    <Figures
      of={[
        [t.turnover, money(figures.net), own.afterRefunds(money(figures.refunded))],
        [t.orders, figures.validOrders, own.cancelled(figures.orders - figures.validOrders)],
        [t.average, orDash(figures.averageTicket, money), own.perOrder],
        [t.completion, formatRate(figures.completionRate), own.uncollected(figures.uncollectedOrders)],
        [t.toReady, orDash(figures.secondsToReady, minutes), own.fromPayment],
        [t.newDiners, figures.newDiners, own.inAll(figures.totalDiners)],
      ]}
    />
  );
}
