import { useQuery } from "@apollo/client/react";
import { Segmented, type TableColumnsType } from "antd";
import { useState } from "react";
import type { GroupOrderStatus } from "../../../schema.graphql";
import { labels, listOf, texts } from "../../../shared/i18n";
import { fulfilmentLabels, mealPeriodLabels } from "../../../shared/labels";
import { words } from "../../../shared/words";
import { ActionButton, send } from "../../kit/actions";
import { Page } from "../../kit/Page";
import { StatusTag, type Tone } from "../../kit/StatusTag";
import { DataTable, PagedTable, usePaging } from "../../kit/tables";
import { useFormat } from "../../kit/useFormat";
import { useBranch, useScope } from "../../shell/scope";
import { type GroupOrderRowFragment as Group, GroupOrderCancelDocument, GroupOrdersDocument } from "./together.graphql";

const t = texts({
  title: ["Group orders", "拼单"],
  intro: [
    "Diners order together under one invitation. At the deadline each gets an order of their own.",
    "顾客可凭邀请码一起点餐，截止时每人各生成一个订单。",
  ],
  meal: ["Meal", "餐次"],
  leader: ["Started by", "发起人"],
  people: ["People", "人数"],
  diner: ["Diner", "顾客"],
  chosen: ["Chosen", "所选菜品"],
  nameless: ["No name given", "未留姓名"],
  how: ["Pickup or delivery", "取餐方式"],
  deadline: ["Deadline", "截止时间"],
  total: ["Total", "金额"],
  cancel: ["Cancel group", "取消拼单"],
  cancelIt: [
    "Cancel it for everyone in it? Their portions go back on sale.",
    "确定为所有人取消此拼单？占用的份数将被释放。",
  ],
  empty: ["No group orders here.", "暂无拼单。"],
});

const statuses = labels<GroupOrderStatus>({
  RECRUITING: ["Open", "拼单中"],
  CLOSED_PENDING: ["Being ordered", "下单中"],
  ORDERED: ["Ordered", "已下单"],
  CANCELLED: ["Cancelled", "已取消"],
});
const tones: Record<GroupOrderStatus, Tone> = {
  RECRUITING: "processing",
  CLOSED_PENDING: "warning",
  ORDERED: "success",
  CANCELLED: "default",
};

const nameOf = (name?: string | null) => name ?? <span className="muted">{t.nameless}</span>;

function Parts({ members }: Pick<Group, "members">) {
  const { money } = useFormat();
  return (
    <DataTable
      className={undefined}
      size="small"
      rows={members.map((member, id) => ({ ...member, id }))}
      columns={[
        { title: t.diner, render: (_, { name }) => nameOf(name) },
        {
          title: t.chosen,
          render: (_, { lines }) =>
            listOf(
              lines.map(({ name, quantity, optionNames }) => `${[name, ...optionNames].join(" · ")} × ${quantity}`),
            ),
        },
        { title: t.total, align: "right", render: (_, { total }) => money(total) },
      ]}
    />
  );
}

export default function GroupOrdersPage() {
  const branchId = useBranch().id;
  const { can } = useScope();
  const format = useFormat();
  const [recruitingOnly, setRecruitingOnly] = useState(false);
  const paging = usePaging(recruitingOnly);
  const query = useQuery(GroupOrdersDocument, {
    variables: { branchId, recruitingOnly, ...paging.variables },
    pollInterval: 15_000,
  });

  const columns: TableColumnsType<Group> = [
    {
      title: t.meal,
      render: (_, { meal }) => <strong>{`${format.day(meal.date)} · ${mealPeriodLabels[meal.period]}`}</strong>,
    },
    { title: t.leader, render: (_, { members }) => nameOf(members.find(({ isLeader }) => isLeader)?.name) },
    { title: t.people, render: (_, { members, maxMembers }) => `${members.length} / ${maxMembers}` },
    {
      title: t.how,
      render: (_, { address, pickupFrom }) =>
        address
          ? `${fulfilmentLabels.DELIVERY} · ${address}`
          : `${fulfilmentLabels.PICKUP} ${pickupFrom ? format.time(pickupFrom) : ""}`,
    },
    { title: t.deadline, render: (_, { deadline }) => format.dateTime(deadline) },
    {
      title: t.total,
      align: "right",
      render: (_, { members }) => format.money(members.reduce((sum, { total }) => sum + total, 0)),
    },
    { title: words.status, render: (_, { status }) => <StatusTag tone={tones[status]}>{statuses[status]}</StatusTag> },
    {
      title: words.actions,
      align: "right",
      hidden: !can("CANCEL_ORDERS"),
      render: (_, { id, status }) =>
        status === "RECRUITING" && (
          <ActionButton
            type="link"
            size="small"
            danger
            confirm={t.cancelIt}
            done={statuses.CANCELLED}
            action={() => send(GroupOrderCancelDocument, { id })}
          >
            {t.cancel}
          </ActionButton>
        ),
    },
  ];

  const shown = [
    { value: false, label: words.all },
    { value: true, label: statuses.RECRUITING },
  ];
  return (
    <Page
      title={t.title}
      intro={t.intro}
      filters={
        <Segmented aria-label={words.status} options={shown} value={recruitingOnly} onChange={setRecruitingOnly} />
      }
    >
      <PagedTable
        query={query}
        paging={paging}
        connection={(data) => data.groupOrders}
        columns={columns}
        expandable={{ expandedRowRender: ({ members }) => <Parts members={members} /> }}
        empty={t.empty}
      />
    </Page>
  );
}
