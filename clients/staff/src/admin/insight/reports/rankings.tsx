import type { CSSProperties } from "react";
import { texts } from "../../../shared/i18n";
import { paymentMethodLabels } from "../../../shared/labels";
import { Nothing } from "../../kit/states";
import { useFormat } from "../../kit/useFormat";
import type { ReportBreakdownFragment } from "./reports.graphql";
import { t } from "./reportTexts";
import "../insight.css";

const own = texts({ sold: [(count: number) => `${count} sold`, (count: number) => `${count} 份`] });

interface Row {
  key: string;
  name: string;
  note: string;
  value: string;
  size: number;
}

/** Bars as a list, which leaves room for long names. */
function Ranking({ rows }: { rows: Row[] }) {
  if (rows.length === 0) return <Nothing text={t.noSales} />;
  const most = Math.max(1, ...rows.map(({ size }) => size));
  return (
    <ol className="ranking">
      {rows.map(({ key, name, note, value, size }) => {
        const bar: CSSProperties & { "--share": string } = { "--share": `${(100 * Math.max(0, size)) / most}%` };
        return (
          <li key={key}>
            <span>{name}</span>
            <span className="muted">{note}</span>
            <strong>{value}</strong>
            <span className="ranking-bar" style={bar} />
          </li>
        );
      })}
    </ol>
  );
}

export function BestSellers({ items }: { items: ReportBreakdownFragment["topItems"] }) {
  const { money } = useFormat();
  return (
    <Ranking
      rows={items.map(({ itemId, name, portions, amount }) => ({
        key: itemId,
        name,
        note: money(amount),
        value: own.sold(portions),
        size: portions,
      }))}
    />
  );
}

export function Takings({ parts }: { parts: { name: string; payments: number; net: number }[] }) {
  const { money } = useFormat();
  return (
    <Ranking
      rows={parts.map(({ name, payments, net }) => ({
        key: name,
        name,
        note: t.payments(payments),
        value: money(net),
        size: net,
      }))}
    />
  );
}

export function WaysToPay({ methods }: { methods: ReportBreakdownFragment["byMethod"] }) {
  const parts = methods.map((each) => ({ ...each, name: paymentMethodLabels[each.method] }));
  return <Takings parts={parts.sort((a, b) => b.net - a.net)} />;
}
