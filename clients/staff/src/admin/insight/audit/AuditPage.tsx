import { CloseOutlined } from "@ant-design/icons";
import { useQuery } from "@apollo/client/react";
import { Button, Radio, Select, type TableColumnsType } from "antd";
import dayjs from "dayjs";
import timezone from "dayjs/plugin/timezone";
import utc from "dayjs/plugin/utc";
import { useState } from "react";
import type { AuditSubject, Level } from "../../../schema.graphql";
import { optionsOf, texts } from "../../../shared/i18n";
import { levelLabels } from "../../../shared/labels";
import { addDays } from "../../../shared/time";
import { type DateRange, DateRangeInput } from "../../kit/dateInputs";
import { Page } from "../../kit/Page";
import { StatusTag } from "../../kit/StatusTag";
import { PagedTable, usePaging } from "../../kit/tables";
import { useFormat } from "../../kit/useFormat";
import { useScope } from "../../shell/scope";
import { AuditEntriesDocument, type AuditRowFragment } from "./audit.graphql";
import { actionLabels, subjectLabels } from "./auditTexts";
import { Changes } from "./Changes";

dayjs.extend(utc);
dayjs.extend(timezone);

const t = texts({
  title: ["Audit log", "审计日志"],
  intro: [
    "Who changed what. Press a person or a record to see only theirs. Orders have their own timelines, and wallets their statements.",
    "记录谁在何时改了什么。点击操作人或对象可只看相关记录。订单和钱包的变动见各自的动态与流水。",
  ],
  empty: ["No change matches.", "没有符合条件的记录。"],
  level: ["Level", "范围"],
  kind: ["Kind of record", "对象类型"],
  when: ["When", "时间"],
  who: ["Who", "操作人"],
  what: ["What", "操作"],
  record: ["Record", "对象"],
  changes: ["Changes", "变更内容"],
  only: [(name: string) => `Only ${name}`, (name: string) => `仅看 ${name}`],
});

type Named = { id: string; name: string };

export default function AuditPage() {
  const { viewer, restaurant, branch, branches } = useScope();
  const { dateTime, timeZone } = useFormat();
  const [level, setLevel] = useState<Level>(viewer.level);
  const [subject, setSubject] = useState<AuditSubject>();
  const [range, setRange] = useState<DateRange | null>(null);
  const [employee, setEmployee] = useState<Named>();
  const [record, setRecord] = useState<Named>();

  const midnight = (date: string) => dayjs.tz(date, timeZone).toISOString();
  const where = { PLATFORM: {}, RESTAURANT: { restaurantId: restaurant?.id }, BRANCH: { branchId: branch?.id } }[level];
  const filter = {
    subject,
    employeeId: employee?.id,
    subjectId: record?.id,
    from: range && midnight(range.from),
    until: range && midnight(addDays(range.to, 1)),
  };
  const paging = usePaging([where, filter]);
  const query = useQuery(AuditEntriesDocument, { variables: { ...where, filter, ...paging.variables } });

  const levels = optionsOf(levelLabels);
  const offered = levels
    .slice(levels.findIndex(({ value }) => value === viewer.level))
    .filter(({ value }) => ({ PLATFORM: true, RESTAURANT: restaurant, BRANCH: branch })[value]);
  const narrow = (to: Named, set: (to: Named) => void) => (
    <Button
      type="link"
      size="small"
      style={{ padding: 0, height: "auto", whiteSpace: "normal", textAlign: "left" }}
      onClick={() => set(to)}
    >
      {to.name}
    </Button>
  );
  const widen = (from: Named | undefined, set: (to: undefined) => void) =>
    from && (
      <Button icon={<CloseOutlined aria-hidden />} iconPlacement="end" onClick={() => set(undefined)}>
        {t.only(from.name)}
      </Button>
    );

  const columns: TableColumnsType<AuditRowFragment> = [
    { title: t.when, width: 180, render: (_, { at }) => dateTime(at) },
    { title: t.who, width: 130, render: (_, { employeeId, by }) => narrow({ id: employeeId, name: by }, setEmployee) },
    {
      title: t.what,
      width: 110,
      render: (_, { action }) => (
        <StatusTag tone={action === "DELETED" ? "error" : "default"}>{actionLabels[action]}</StatusTag>
      ),
    },
    {
      title: t.record,
      width: 280,
      render: (_, { subject, subjectId, subjectName, branchId }) => {
        const at = level !== "BRANCH" && subject !== "BRANCH" && branches.find(({ id }) => id === branchId);
        return (
          <>
            {narrow({ id: subjectId, name: subjectName || subjectLabels[subject] }, setRecord)}
            <div className="muted">
              {subjectLabels[subject]}
              {at && ` · ${at.name}`}
            </div>
          </>
        );
      },
    },
    { title: t.changes, render: (_, entry) => <Changes entry={entry} /> },
  ];

  return (
    <Page
      title={t.title}
      intro={t.intro}
      filters={
        <>
          {offered.length > 1 && (
            <Radio.Group
              optionType="button"
              aria-label={t.level}
              value={level}
              options={offered}
              onChange={({ target }) => setLevel(target.value)}
            />
          )}
          <Select
            allowClear
            aria-label={t.kind}
            placeholder={t.kind}
            options={optionsOf(subjectLabels)}
            value={subject}
            onChange={setSubject}
            style={{ width: 220 }}
          />
          <DateRangeInput value={range} onChange={setRange} />
          {widen(employee, setEmployee)}
          {widen(record, setRecord)}
        </>
      }
    >
      <PagedTable
        query={query}
        paging={paging}
        connection={({ auditLog }) => auditLog}
        columns={columns}
        empty={t.empty}
      />
    </Page>
  );
}
