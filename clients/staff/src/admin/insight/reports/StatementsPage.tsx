import { useQuery } from "@apollo/client/react";
import { useState } from "react";
import type { StatementKind } from "../../../schema.graphql";
import { ask } from "../../../shared/client";
import { labels, listOf, optionsOf, texts } from "../../../shared/i18n";
import { dateAt } from "../../../shared/time";
import { DateInput } from "../../kit/dateInputs";
import { ExportButton } from "../../kit/downloads";
import { Page } from "../../kit/Page";
import { Panel } from "../../kit/Panel";
import { Loaded } from "../../kit/states";
import { DataTable, PagedTable, usePaging } from "../../kit/tables";
import { useFormat } from "../../kit/useFormat";
import { useRestaurant } from "../../shell/scope";
import { ClosedTag } from "./ClosedTag";
import { Figures } from "./Figures";
import {
  type MonthAmountsFragment,
  MonthExportDocument,
  MonthMembersDocument,
  MonthTotalsDocument,
} from "./statements.graphql";

const t = texts({
  title: ["Monthly statements", "月度对账单"],
  intro: [
    "All wallets over a month, cash and subsidy together. Spending falls to a member's department at the time of the order.",
    "全部钱包的月度收支，含现金与补贴。消费计入会员下单时所在的部门。",
  ],
  month: ["Month", "月份"],
  departments: ["By department", "按部门"],
  members: ["By member", "按会员"],
  department: ["Department", "部门"],
  member: ["Member", "会员"],
  noDepartment: ["No department", "未分部门"],
  empty: ["No wallet held or moved anything in this month.", "本月没有钱包余额或收支。"],
  ofSubsidy: [(amount: string) => `${amount} of it subsidy`, (amount: string) => `其中补贴 ${amount}`],
});

const names = labels<keyof Omit<MonthAmountsFragment, "__typename">>({
  opening: ["Opening", "期初余额"],
  granted: ["Granted", "发放补贴"],
  toppedUp: ["Top-ups", "充值"],
  spent: ["Spent", "消费"],
  subsidySpent: ["Of it, subsidy", "其中补贴"],
  expired: ["Lapsed", "过期"],
  adjusted: ["Corrected", "调整"],
  paidOut: ["Paid out", "退卡"],
  transferred: ["Moved", "部门转移"],
  closing: ["Closing", "期末余额"],
});

export default function StatementsPage() {
  const { money, timeZone } = useFormat();
  const [month, setMonth] = useState(() => dateAt(Date.now(), timeZone));
  const variables = { restaurantId: useRestaurant().id, month };
  const paging = usePaging(month);
  const totals = useQuery(MonthTotalsDocument, { variables, fetchPolicy: "no-cache" });
  const members = useQuery(MonthMembersDocument, {
    variables: { ...variables, ...paging.variables },
    fetchPolicy: "no-cache",
  });
  const closed = totals.data?.monthlyStatement?.closed;

  const amounts = optionsOf(names).map(({ value, label }) => ({
    title: label,
    align: "right" as const,
    render: (_: unknown, { amounts }: { amounts: MonthAmountsFragment }) =>
      amounts[value] ? money(amounts[value]) : <span className="muted">–</span>,
  }));
  const exportOf = (kind: StatementKind) => (
    <ExportButton
      link={async (format) => (await ask(MonthExportDocument, { ...variables, kind, format })).monthlyStatement?.export}
    />
  );

  return (
    <Page
      title={t.title}
      intro={t.intro}
      filters={
        <>
          <DateInput
            picker="month"
            aria-label={t.month}
            allowClear={false}
            value={month}
            onChange={(to) => to && setMonth(to)}
          />
          {closed !== undefined && <ClosedTag closed={closed} />}
        </>
      }
    >
      <Loaded query={totals}>
        {({ monthlyStatement: statement }) =>
          statement && (
            <>
              <Figures
                of={(["opening", "granted", "toppedUp", "spent", "expired", "closing"] as const).map((field) => [
                  names[field],
                  money(statement.total[field]),
                  field === "spent" ? t.ofSubsidy(money(statement.total.subsidySpent)) : undefined,
                ])}
              />
              <Panel title={t.departments} extra={exportOf("DEPARTMENTS")} flush>
                <DataTable
                  rowKey={({ department }) => department ?? ""}
                  rows={statement.departments}
                  empty={t.empty}
                  columns={[
                    { title: t.department, render: (_, { department }) => department ?? t.noDepartment },
                    ...amounts,
                  ]}
                />
              </Panel>
              <Panel title={t.members} extra={exportOf("MEMBERS")} flush>
                <PagedTable
                  rowKey="memberId"
                  query={members}
                  paging={paging}
                  connection={({ monthlyStatement }) => monthlyStatement?.members}
                  empty={t.empty}
                  columns={[
                    {
                      title: t.member,
                      render: (_, { name, memberNumber, departments }) => (
                        <>
                          {name}
                          <div className="muted">
                            {listOf([memberNumber, ...departments.flatMap(({ department }) => department ?? [])])}
                          </div>
                        </>
                      ),
                    },
                    ...amounts,
                  ]}
                />
              </Panel>
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
