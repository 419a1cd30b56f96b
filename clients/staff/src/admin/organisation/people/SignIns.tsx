import { useQuery } from "@apollo/client/react";
import { Modal } from "antd";
import { texts } from "../../../shared/i18n";
import { words } from "../../../shared/words";
import { ActionButton, send } from "../../kit/actions";
import { StatusTag } from "../../kit/StatusTag";
import { Loaded } from "../../kit/states";
import { DataTable } from "../../kit/tables";
import { useFormat } from "../../kit/useFormat";
import {
  type EmployeeRowFragment,
  EmployeeSignInsDocument,
  SignInEndDocument,
  type SignInRowFragment,
} from "./employees.graphql";
import { t as employeeWords, nameOf } from "./employeeTexts";

const t = texts({
  since: ["Signed in", "登录时间"],
  address: ["Network address", "网络地址"],
  until: ["Ends unless used", "闲置到期时间"],
  current: ["This device", "当前设备"],
  end: ["End", "下线"],
  ended: ["That device is signed out", "该设备已下线"],
  empty: ["Not signed in anywhere.", "当前没有登录的设备。"],
});

export function SignIns({ signIns }: { signIns: readonly SignInRowFragment[] }) {
  const format = useFormat();
  return (
    <DataTable
      rows={signIns}
      empty={t.empty}
      pagination={{ pageSize: 8, showSizeChanger: false, hideOnSinglePage: true }}
      columns={[
        { title: t.since, render: (_, { createdAt }) => format.dateTime(createdAt) },
        { title: t.address, dataIndex: "address" },
        { title: t.until, render: (_, { expiresAt }) => format.dateTime(expiresAt) },
        {
          title: words.actions,
          align: "right",
          render: (_, { id, isCurrent }) =>
            isCurrent ? (
              <StatusTag tone="success">{t.current}</StatusTag>
            ) : (
              <ActionButton
                type="link"
                size="small"
                danger
                done={t.ended}
                action={() => send(SignInEndDocument, { id })}
              >
                {t.end}
              </ActionButton>
            ),
        },
      ]}
    />
  );
}

export function SignInsDialog({ employee, onClose }: { employee: EmployeeRowFragment; onClose(): void }) {
  const query = useQuery(EmployeeSignInsDocument, { variables: { id: employee.id } });
  return (
    <Modal open title={`${employeeWords.signIns} · ${nameOf(employee)}`} width={700} footer={null} onCancel={onClose}>
      <Loaded query={query}>{(data) => <SignIns signIns={data.employee?.signIns ?? []} />}</Loaded>
    </Modal>
  );
}
