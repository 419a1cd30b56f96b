import { CopyOutlined, LeftOutlined, RightOutlined, UploadOutlined } from "@ant-design/icons";
import { useQuery } from "@apollo/client/react";
import { Button, Space } from "antd";
import { useState } from "react";
import type { MealInput } from "../../schema.graphql";
import { texts } from "../../shared/i18n";
import { mealPeriodLabels } from "../../shared/labels";
import { addDays, formatDate, formatDay } from "../../shared/time";
import { words } from "../../shared/words";
import { type Catalog, useCatalog } from "../catalog/wholeCatalog";
import { Page } from "../kit/Page";
import { Loaded } from "../kit/states";
import { useBranch } from "../shell/scope";
import { datesBetween, daysSinceMonday } from "./dates";
import { useMeals } from "./meals";
import { PlanCell } from "./PlanCell";
import { PlanDialog } from "./PlanDialog";
import { PlanningNotice } from "./PlanningNotice";
import { CopyPlansDialog, ImportPlansDialog } from "./PlanTools";
import { WeekPlansDocument } from "./plans.graphql";
import "./planning.css";

const t = texts({
  title: ["Meal plans", "每周排餐"],
  intro: ["What each meal offers, and how many portions.", "安排每一餐的菜品和份数。"],
  before: ["The week before", "上一周"],
  after: ["The week after", "下一周"],
  thisWeek: ["This week", "本周"],
  copyWeek: ["Copy this week", "复制整周"],
  copyDay: [(day: string) => `Copy ${day}`, (day: string) => `复制${day}`],
});

const mondayOf = (date: string) => addDays(date, -daysSinceMonday(date));

export default function PlansPage() {
  const { id: branchId, today } = useBranch();
  const [monday, setMonday] = useState(mondayOf(today));
  const [editing, setEditing] = useState<MealInput>();
  const [copying, setCopying] = useState<{ from: string; days: number }>();
  const [importing, setImporting] = useState(false);
  const meals = useMeals();
  const catalog = useCatalog();
  const sunday = addDays(monday, 6);
  const plans = useQuery(WeekPlansDocument, {
    variables: { branchId, from: monday, to: sunday },
    fetchPolicy: "no-cache",
  });
  const days = datesBetween(monday, sunday);
  const planOf = ({ date, period }: MealInput) =>
    plans.data?.mealPlans?.find(({ meal }) => meal.date === date && meal.period === period);

  const grid = (catalog: Catalog) => (
    <div className="panel week">
      <table>
        <thead>
          <tr>
            <td className="week-corner" />
            {days.map((date) => (
              <th key={date} scope="col" aria-current={date === today ? "date" : undefined}>
                {formatDay(date)}
                <Button
                  type="text"
                  size="small"
                  aria-label={t.copyDay(formatDay(date))}
                  title={t.copyDay(formatDay(date))}
                  icon={<CopyOutlined />}
                  onClick={() => setCopying({ from: date, days: 1 })}
                />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {meals.periods.map((period) => (
            <tr key={period}>
              <th scope="row">{mealPeriodLabels[period]}</th>
              {days.map((date) => {
                const meal = { date, period };
                return (
                  <PlanCell
                    key={date}
                    meal={meal}
                    plan={planOf(meal)}
                    catalog={catalog}
                    onOpen={() => setEditing(meal)}
                  />
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );

  return (
    <Page
      title={t.title}
      intro={t.intro}
      actions={
        <>
          <Button icon={<UploadOutlined aria-hidden />} disabled={!catalog.data} onClick={() => setImporting(true)}>
            {words.import}
          </Button>
          <Button icon={<CopyOutlined aria-hidden />} onClick={() => setCopying({ from: monday, days: 7 })}>
            {t.copyWeek}
          </Button>
        </>
      }
      filters={
        <>
          <Space.Compact>
            <Button aria-label={t.before} icon={<LeftOutlined />} onClick={() => setMonday(addDays(monday, -7))} />
            <Button onClick={() => setMonday(mondayOf(today))}>{t.thisWeek}</Button>
            <Button aria-label={t.after} icon={<RightOutlined />} onClick={() => setMonday(addDays(monday, 7))} />
          </Space.Compact>
          <strong>{`${formatDate(monday)} – ${formatDate(sunday)}`}</strong>
        </>
      }
    >
      <PlanningNotice planning={meals.query.data?.branch?.mealPlanning} />
      <Loaded query={meals.query}>
        {() => <Loaded query={catalog}>{(catalog) => <Loaded query={plans}>{() => grid(catalog)}</Loaded>}</Loaded>}
      </Loaded>
      {editing && catalog.data && (
        <PlanDialog
          meal={editing}
          plan={planOf(editing)}
          catalog={catalog.data}
          onClose={() => setEditing(undefined)}
        />
      )}
      {copying && (
        <CopyPlansDialog
          {...copying}
          onCopied={(to) => setMonday(mondayOf(to))}
          onClose={() => setCopying(undefined)}
        />
      )}
      {importing && catalog.data && <ImportPlansDialog catalog={catalog.data} onClose={() => setImporting(false)} />}
    </Page>
  );
}
