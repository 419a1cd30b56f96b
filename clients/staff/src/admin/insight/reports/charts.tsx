import { Bar, CartesianGrid, ComposedChart, Legend, Line, Tooltip, XAxis, YAxis } from "recharts";
import { language } from "../../../shared/i18n";
import { currencySymbol, majorUnits } from "../../../shared/money";
import { Nothing } from "../../kit/states";
import { useFormat } from "../../kit/useFormat";
import type { ReportBreakdownFragment, ReportDayFragment } from "./reports.graphql";
import { t } from "./reportTexts";

const compact = new Intl.NumberFormat(language, { notation: "compact", maximumFractionDigits: 2 });
const axis = { tickLine: false, axisLine: false, tick: { fill: "#5b6472", fontSize: 12 } };

interface Props {
  title: string;
  points: { label: string; amount?: number; count?: number }[];
  /** What the bars are; money. */
  amountName?: string;
  /** What the line is. */
  countName?: string;
}

export function Chart({ title, points, amountName, countName }: Props) {
  const { money, currency } = useFormat();
  if (!points.some(({ amount, count }) => amount || count)) return <Nothing text={t.noSales} />;
  return (
    <ComposedChart responsive title={title} data={points} style={{ width: "100%", height: 220 }}>
      <CartesianGrid yAxisId={amountName ? "amount" : "count"} vertical={false} stroke="#e3e6eb" />
      <XAxis {...axis} dataKey="label" minTickGap={16} />
      {amountName && (
        <YAxis
          {...axis}
          yAxisId="amount"
          width="auto"
          tickFormatter={(minor: number) => currencySymbol(currency) + compact.format(majorUnits(minor, currency))}
        />
      )}
      {countName && (
        <YAxis
          {...axis}
          yAxisId="count"
          width="auto"
          allowDecimals={false}
          orientation={amountName ? "right" : "left"}
        />
      )}
      <Tooltip
        formatter={(value, name) => (name === amountName ? money(Number(value)) : value)}
        itemStyle={{ color: "inherit" }}
        contentStyle={{ borderRadius: 8, borderColor: "#e3e6eb" }}
      />
      {amountName && countName && <Legend iconSize={10} formatter={(name) => <span className="muted">{name}</span>} />}
      {amountName && (
        <Bar
          yAxisId="amount"
          dataKey="amount"
          name={amountName}
          fill="#5b86c5"
          radius={[4, 4, 0, 0]}
          maxBarSize={36}
          isAnimationActive={false}
        />
      )}
      {countName && (
        <Line
          yAxisId="count"
          dataKey="count"
          name={countName}
          stroke="#d9822b"
          strokeWidth={2}
          dot={points.length <= 31}
          isAnimationActive={false}
        />
      )}
    </ComposedChart>
  );
}

export function DaysChart({ title, days }: { title: string; days: readonly ReportDayFragment[] }) {
  const { day } = useFormat();
  const points = days.map(({ date, net, validOrders }) => ({ label: day(date), amount: net, count: validOrders }));
  return <Chart title={title} points={points} amountName={t.turnover} countName={t.orders} />;
}

export function HoursChart({ hours }: { hours: ReportBreakdownFragment["byHour"] }) {
  // The quiet hours between the first and the last keep their places.
  const busy = hours.map(({ hour }) => hour);
  const points = Array.from({ length: 24 }, (_, hour) => ({
    label: `${String(hour).padStart(2, "0")}:00`,
    amount: hours.find((each) => each.hour === hour)?.net ?? 0,
  })).slice(Math.max(0, Math.min(...busy) - 1), Math.max(...busy) + 2);
  return <Chart title={t.byHour} points={points} amountName={t.turnover} />;
}
