import { useQuery } from "@apollo/client/react";
import { Flex, type TableColumnsType } from "antd";
import { useState } from "react";
import { Link } from "react-router";
import type { MealOutcome, MealSubscriptionStatus } from "../../../schema.graphql";
import { labels, listOf, texts } from "../../../shared/i18n";
import { mealPeriodLabels, weekdayLabels } from "../../../shared/labels";
import { words } from "../../../shared/words";
import { DateInput } from "../../kit/dateInputs";
import { Page } from "../../kit/Page";
import { StatusTag, type Tone } from "../../kit/StatusTag";
import { PagedTable, usePaging } from "../../kit/tables";
import { useFormat } from "../../kit/useFormat";
import { useBranch, useScope } from "../../shell/scope";
import { MealSubscriptionsDocument, type MealSubscriptionRowFragment as Subscription } from "./together.graphql";

const t = texts({
  title: ["Subscriptions", "长期订餐"],
  intro: [
    "Members' standing orders, paid from their wallets. Each member changes or pauses their own.",
    "会员的长期订餐，自动下单并从钱包扣款，由会员自行修改或暂停。",
  ],
  member: ["Member", "会员"],
  meals: ["Meals", "餐次"],
  workingDays: ["Working days", "工作日"],
  everyDay: ["Every day", "每天"],
  dates: ["Runs", "起止日期"],
  from: [(day: string) => `From ${day}`, (day: string) => `${day}起`],
  limit: ["Most for a meal", "每餐上限"],
  resumes: [(day: string) => `Resumes ${day}`, (day: string) => `${day}恢复`],
  day: ["Show what was ordered for", "查看订餐结果的日期"],
  order: ["Order", "查看订单"],
  nothing: ["Nothing ordered", "未下单"],
  empty: ["No member has a subscription at this branch.", "本门店还没有会员长期订餐。"],
});

const statuses = labels<MealSubscriptionStatus>({
  ACTIVE: ["Active", "生效中"],
  PAUSED: ["Paused", "已暂停"],
  CANCELLED: ["Cancelled", "已取消"],
});
const outcomes = labels<MealOutcome>({
  ORDERED: ["Ordered", "已下单"],
  SKIPPED: ["Skipped", "已跳过"],
  FAILED: ["Failed", "下单失败"],
  MISSED: ["Missed", "已错过"],
});
const tones: Record<MealOutcome, Tone> = { ORDERED: "success", SKIPPED: "default", FAILED: "error", MISSED: "warning" };

function daysOf({ weekdays }: Subscription): string {
  if (!weekdays) return t.workingDays;
  return weekdays.length === 7 ? t.everyDay : listOf(weekdays.map((day) => weekdayLabels[day]));
}

function Outcomes({ meals }: Pick<Subscription, "meals">) {
  if (meals.length === 0) return <span className="muted">{t.nothing}</span>;
  return meals.map(({ meal, outcome, order, refusal }) => (
    <Flex key={meal.period} gap={8} align="center" wrap style={{ paddingBlock: 2 }}>
      <StatusTag tone={tones[outcome]}>{`${mealPeriodLabels[meal.period]} · ${outcomes[outcome]}`}</StatusTag>
      {order && <Link to={`/orders/${order.id}`}>{t.order}</Link>}
      {refusal && <span className="muted">{refusal.message}</span>}
    </Flex>
  ));
}

export default function SubscriptionsPage() {
  const { id: branchId, today } = useBranch();
  const { viewer, can } = useScope();
  const seesRoster = viewer.level !== "BRANCH" && can("MANAGE_MEMBERS");
  const format = useFormat();
  const [chosen, setChosen] = useState<string | null>(null);
  const date = chosen ?? today;
  const paging = usePaging();
  const query = useQuery(MealSubscriptionsDocument, { variables: { branchId, date, ...paging.variables } });

  const columns: TableColumnsType<Subscription> = [
    {
      title: t.member,
      render: (_, { memberId, memberName, memberNumber }) => (
        <>
          <strong>{seesRoster ? <Link to={`/members/${memberId}`}>{memberName}</Link> : memberName}</strong>
          <div className="muted">{memberNumber}</div>
        </>
      ),
    },
    {
      title: t.meals,
      render: (_, subscription) => (
        <>
          {listOf(subscription.periods.map((period) => mealPeriodLabels[period]))}
          <div className="muted">{daysOf(subscription)}</div>
        </>
      ),
    },
    {
      title: t.dates,
      render: (_, { startDate, endDate }) =>
        endDate ? `${format.date(startDate)} – ${format.date(endDate)}` : t.from(format.date(startDate)),
    },
    { title: t.limit, align: "right", render: (_, { maxPrice }) => format.money(maxPrice) },
    {
      title: words.status,
      render: (_, { status, resumesOn }) => (
        <>
          <StatusTag tone={status === "ACTIVE" ? "success" : "default"}>{statuses[status]}</StatusTag>
          {status === "PAUSED" && resumesOn && <div className="muted">{t.resumes(format.day(resumesOn))}</div>}
        </>
      ),
    },
    { title: format.day(date), render: (_, { meals }) => <Outcomes meals={meals} /> },
  ];

  return (
    <Page
      title={t.title}
      intro={t.intro}
      filters={
        <>
          <label htmlFor="subscriptions-day">{t.day}</label>
          <DateInput id="subscriptions-day" allowClear={false} value={date} onChange={setChosen} />
        </>
      }
    >
      <PagedTable
        query={query}
        paging={paging}
        connection={(data) => data.mealSubscriptions}
        columns={columns}
        empty={t.empty}
      />
    </Page>
  );
}
