import { useQuery } from "@apollo/client/react";
import { Flex, Form, Input, Segmented, type TableColumnsType } from "antd";
import { useState } from "react";
import type { ApplicationStatus } from "../../schema.graphql";
import { labels, optionsOf, texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { required } from "../kit/ApiForm";
import { ActionButton, send } from "../kit/actions";
import { RowButton } from "../kit/buttons";
import { FormDialog } from "../kit/FormDialog";
import { Page } from "../kit/Page";
import { PagedTable, usePaging } from "../kit/tables";
import { useFormat } from "../kit/useFormat";
import {
  type ApplicationRowFragment as Application,
  ApplicationApproveDocument,
  ApplicationDeclineDocument,
  ApplicationsDocument,
} from "./applications.graphql";
import { fieldWords } from "./fields";

const t = texts({
  title: ["Applications", "入驻申请"],
  intro: [
    "Restaurants apply from the sign-in page. Approving one creates it, with the manager that it named.",
    "餐厅可在登录页提交入驻申请。通过后将自动创建餐厅及其负责人账号。",
  ],
  contact: ["Contact", "联系人"],
  note: ["Note", "备注"],
  sent: ["Sent", "提交时间"],
  decided: ["Decided", "处理时间"],
  approve: ["Approve", "通过"],
  approveIt: [(name: string) => `Create the restaurant ${name}?`, (name: string) => `确定通过并创建餐厅“${name}”？`],
  decline: ["Decline", "拒绝"],
  declineIt: [(name: string) => `Decline ${name}`, (name: string) => `拒绝“${name}”的申请`],
  reason: ["Reason", "原因"],
  reasonHint: [
    "They see it when they try to sign in, and may apply again.",
    "申请人登录时会看到此原因，并可重新申请。",
  ],
  empty: ["No applications here.", "暂无申请。"],
});

const statuses = labels<ApplicationStatus>({
  PENDING: ["Waiting", "待审核"],
  APPROVED: ["Approved", "已通过"],
  DECLINED: ["Declined", "已拒绝"],
});

export default function ApplicationsPage() {
  const format = useFormat();
  const [status, setStatus] = useState<ApplicationStatus>("PENDING");
  const paging = usePaging(status);
  const query = useQuery(ApplicationsDocument, { variables: { status, ...paging.variables } });
  const [declining, setDeclining] = useState<Application>();

  const columns: TableColumnsType<Application> = [
    { title: words.restaurant, render: (_, { name }) => <strong>{name}</strong> },
    { title: fieldWords.currency, dataIndex: "currency" },
    {
      title: t.contact,
      render: (_, { contactName, phone }) => (
        <>
          {contactName}
          <div className="muted">{phone}</div>
        </>
      ),
    },
    { title: fieldWords.username, dataIndex: "username" },
    { title: t.note, dataIndex: "note" },
    { title: t.sent, render: (_, { createdAt }) => format.dateTime(createdAt) },
    {
      title: t.decided,
      hidden: status === "PENDING",
      render: (_, { decided }) => decided && format.dateTime(decided.at),
    },
    { title: t.reason, hidden: status !== "DECLINED", dataIndex: "reason" },
    {
      title: words.actions,
      align: "right",
      hidden: status !== "PENDING",
      render: (_, application) => (
        <Flex justify="end">
          <ActionButton
            type="link"
            size="small"
            confirm={t.approveIt(application.name)}
            done={statuses.APPROVED}
            action={() => send(ApplicationApproveDocument, { id: application.id })}
          >
            {t.approve}
          </ActionButton>
          <RowButton danger onClick={() => setDeclining(application)}>
            {t.decline}
          </RowButton>
        </Flex>
      ),
    },
  ];

  return (
    <Page
      title={t.title}
      intro={t.intro}
      filters={
        <Segmented aria-label={words.status} options={optionsOf(statuses)} value={status} onChange={setStatus} />
      }
    >
      <PagedTable
        query={query}
        paging={paging}
        connection={(data) => data.applications}
        columns={columns}
        empty={t.empty}
      />
      {declining && (
        <FormDialog<{ reason: string }>
          title={t.declineIt(declining.name)}
          submitText={t.decline}
          done={statuses.DECLINED}
          danger
          submit={({ reason }) => send(ApplicationDeclineDocument, { id: declining.id, reason })}
          onClose={() => setDeclining(undefined)}
        >
          <Form.Item name="reason" label={t.reason} extra={t.reasonHint} rules={[required]}>
            <Input.TextArea rows={3} />
          </Form.Item>
        </FormDialog>
      )}
    </Page>
  );
}
