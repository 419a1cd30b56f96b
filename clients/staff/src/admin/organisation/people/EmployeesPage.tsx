import { useQuery } from "@apollo/client/react";
import { Flex, Select, type TableColumnsType } from "antd";
import { useState } from "react";
import type { EmployeeFilter } from "../../../schema.graphql";
import { words } from "../../../shared/words";
import { ActionButton, send } from "../../kit/actions";
import { AddButton, RowButton } from "../../kit/buttons";
import { Page } from "../../kit/Page";
import { SearchBox } from "../../kit/SearchBox";
import { StatusTag } from "../../kit/StatusTag";
import { PagedTable, usePaging } from "../../kit/tables";
import { useScope } from "../../shell/scope";
import { fieldWords } from "../fields";
import { EmployeeDialog, NewEmployeeDialog } from "./EmployeeDialog";
import { type EmployeeRowFragment as Employee, EmployeesDocument, EmployeeUpdateDocument } from "./employees.graphql";
import { nameOf, rolesOf, t, workplaceOf } from "./employeeTexts";
import { RolesDocument } from "./roles.graphql";
import { SignInsDialog } from "./SignIns";
import { usePasswordReset } from "./usePasswordReset";
import { useWorkplace, workplaceWords } from "./workplace";

function Status({ employee: { enabled, mustChangePassword } }: { employee: Employee }) {
  if (!enabled) return <StatusTag>{words.disabled}</StatusTag>;
  if (mustChangePassword) return <StatusTag tone="warning">{t.temporary}</StatusTag>;
  return <StatusTag tone="success">{words.enabled}</StatusTag>;
}

function EnableButton({ employee }: { employee: Employee }) {
  const { id, enabled } = employee;
  return (
    <ActionButton
      type="link"
      size="small"
      danger={enabled}
      confirm={enabled && t.disableIt(nameOf(employee))}
      done={enabled ? words.disabled : words.enabled}
      action={() => send(EmployeeUpdateDocument, { id, input: { enabled: !enabled } })}
    >
      {enabled ? t.disable : t.enable}
    </ActionButton>
  );
}

export default function EmployeesPage() {
  const { viewer, can } = useScope();
  const { workplace, picker } = useWorkplace();
  const where = { ...workplace?.where };
  const roles = useQuery(RolesDocument, { variables: where }).data?.roles ?? [];
  const [chosen, setChosen] = useState<EmployeeFilter>({});
  const filter = { ...chosen, roleId: roles.find(({ id }) => id === chosen.roleId)?.id };
  const narrow = (change: EmployeeFilter) => setChosen((before) => ({ ...before, ...change }));
  const paging = usePaging([where, filter]);
  const query = useQuery(EmployeesDocument, { variables: { ...where, filter, ...paging.variables } });
  const [adding, setAdding] = useState(false);
  const [editing, setEditing] = useState<Employee>();
  const [watching, setWatching] = useState<Employee>();
  const { reset, dialogs } = usePasswordReset();

  const columns: TableColumnsType<Employee> = [
    {
      title: t.name,
      render: (_, employee) => (
        <Flex gap={8} align="center">
          <strong>{nameOf(employee)}</strong>
          {employee.id === viewer.id && <StatusTag tone="processing">{t.you}</StatusTag>}
        </Flex>
      ),
    },
    { title: words.username, dataIndex: "username" },
    { title: workplaceWords.label, render: (_, employee) => workplaceOf(employee) },
    { title: t.roles, render: (_, employee) => rolesOf(employee) || <span className="muted">{words.none}</span> },
    { title: fieldWords.phone, dataIndex: "phone" },
    { title: words.status, render: (_, employee) => <Status employee={employee} /> },
    {
      title: words.actions,
      align: "right",
      render: (_, employee) =>
        employee.permissions.every((each) => can(each)) && (
          <Flex justify="end">
            <RowButton onClick={() => setEditing(employee)}>{words.edit}</RowButton>
            <RowButton onClick={() => setWatching(employee)}>{t.signIns}</RowButton>
            {employee.id !== viewer.id && (
              <>
                <RowButton onClick={() => reset(employee)}>{t.reset}</RowButton>
                <EnableButton employee={employee} />
              </>
            )}
          </Flex>
        ),
    },
  ];

  const filters = (
    <>
      {picker}
      <SearchBox placeholder={t.search} onSearch={(text) => narrow({ text: text || undefined })} />
      <Select
        aria-label={t.anyRole}
        placeholder={t.anyRole}
        allowClear
        value={filter.roleId}
        options={roles.map(({ id, name }) => ({ value: id, label: name }))}
        onChange={(roleId) => narrow({ roleId })}
        style={{ width: 160 }}
      />
      <Select<string | undefined>
        aria-label={words.status}
        placeholder={t.anyStatus}
        allowClear
        options={[{ value: words.enabled }, { value: words.disabled }]}
        onChange={(status) => narrow({ enabled: status ? status === words.enabled : undefined })}
        style={{ width: 140 }}
      />
    </>
  );

  return (
    <Page
      title={t.title}
      intro={t.intro}
      actions={<AddButton onClick={() => setAdding(true)}>{t.add}</AddButton>}
      filters={filters}
    >
      <PagedTable
        query={query}
        paging={paging}
        connection={(data) => data.employees}
        columns={columns}
        empty={t.empty}
      />
      {adding && <NewEmployeeDialog workplace={workplace} onClose={() => setAdding(false)} />}
      {editing && <EmployeeDialog employee={editing} onClose={() => setEditing(undefined)} />}
      {watching && <SignInsDialog employee={watching} onClose={() => setWatching(undefined)} />}
      {dialogs}
    </Page>
  );
}
