import { Radio } from "antd";
import dayjs from "dayjs";
import { useState } from "react";
import { texts } from "../../../shared/i18n";
import { addDays } from "../../../shared/time";
import { type DateRange, DateRangeInput } from "../../kit/dateInputs";
import { useBranch, useScope } from "../../shell/scope";

const t = texts({
  covers: ["What it covers", "统计范围"],
  branch: ["This branch", "本门店"],
  restaurant: ["All branches", "全部门店"],
  today: ["Today", "今天"],
  yesterday: ["Yesterday", "昨天"],
  days: [(count: number) => `Last ${count} days`, (count: number) => `近 ${count} 天`],
  thisMonth: ["This month", "本月"],
  lastMonth: ["Last month", "上月"],
});

export interface Coverage {
  restaurantId?: string;
  branchId?: string;
}

/** One branch or, for those who work across a restaurant, all of its branches. */
export function useCoverage() {
  const branch = useBranch();
  const [whole, setWhole] = useState(false);
  const coverage: Coverage = whole ? { restaurantId: branch.restaurant.id } : { branchId: branch.id };
  const control = useScope().viewer.level !== "BRANCH" && (
    <Radio.Group
      optionType="button"
      aria-label={t.covers}
      value={whole}
      onChange={({ target }) => setWhole(target.value)}
      options={[
        { value: false, label: t.branch },
        { value: true, label: t.restaurant },
      ]}
    />
  );
  return { coverage, control };
}

/** A coverage, and a range of business days that starts as the last week. */
export function useReportFilters() {
  const { today } = useBranch();
  const { coverage, control } = useCoverage();
  const [range, setRange] = useState<DateRange>({ from: addDays(today, -6), to: today });
  const now = dayjs(today);
  const [yesterday, lastMonth] = [now.subtract(1, "day"), now.subtract(1, "month")];
  const preset = (label: string, from: dayjs.Dayjs, to = now) => {
    const value: [dayjs.Dayjs, dayjs.Dayjs] = [from, to];
    return { label, value };
  };
  const presets = [
    preset(t.today, now),
    preset(t.yesterday, yesterday, yesterday),
    ...[7, 30, 90].map((days) => preset(t.days(days), now.subtract(days - 1, "day"))),
    preset(t.thisMonth, now.startOf("month")),
    preset(t.lastMonth, lastMonth.startOf("month"), lastMonth.endOf("month")),
  ];
  const controls = (
    <>
      <DateRangeInput allowClear={false} presets={presets} value={range} onChange={(to) => to && setRange(to)} />
      {control}
    </>
  );
  return { variables: { ...coverage, ...range }, controls };
}
