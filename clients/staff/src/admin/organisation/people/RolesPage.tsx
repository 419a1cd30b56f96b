import { useQuery } from "@apollo/client/react";
import { Flex, type TableColumnsType } from "antd";
import { useState } from "react";
import { texts } from "../../../shared/i18n";
import { levelLabels } from "../../../shared/labels";
import { words } from "../../../shared/words";
import { send } from "../../kit/actions";
import { AddButton, DeleteButton, RowButton } from "../../kit/buttons";
import { Page } from "../../kit/Page";
import { Loaded } from "../../kit/states";
import { DataTable } from "../../kit/tables";
import { useScope } from "../../shell/scope";
import { PermissionTags } from "./PermissionTags";
import { RoleDialog, roleWords } from "./RoleDialog";
import { type RoleRowFragment as Role, RoleDeleteDocument, RolesDocument } from "./roles.graphql";
import { useWorkplace } from "./workplace";

const t = texts({
  title: ["Roles", "角色"],
  intro: [
    "A role is a set of permissions to give to employees. A restaurant's roles can be given at all its branches.",
    "角色是一组可分配给员工的权限。餐厅定义的角色可用于其所有门店。",
  ],
  level: ["Defined by", "定义层级"],
  empty: [
    "No roles yet. Managers need none, since they can do everything.",
    "还没有角色。负责人拥有全部权限，无需角色。",
  ],
  delete: [(name: string) => `Delete the role ${name}?`, (name: string) => `确定删除角色“${name}”？`],
  locked: ["Read only", "只读"],
});

export default function RolesPage() {
  const { viewer, can } = useScope();
  const { workplace, picker } = useWorkplace();
  const query = useQuery(RolesDocument, { variables: { ...workplace?.where } });
  const [editing, setEditing] = useState<{ role?: Role }>();
  const editable = ({ level, permissions }: Role) =>
    (viewer.level !== "BRANCH" || level === "BRANCH") && permissions.every((each) => can(each));

  const columns: TableColumnsType<Role> = [
    { title: words.name, width: 180, render: (_, { name }) => <strong>{name}</strong> },
    { title: t.level, width: 120, render: (_, { level }) => levelLabels[level] },
    { title: roleWords.permissions, render: (_, { permissions }) => <PermissionTags permissions={permissions} /> },
    {
      title: words.actions,
      align: "right",
      render: (_, role) =>
        editable(role) ? (
          <Flex justify="end">
            <RowButton onClick={() => setEditing({ role })}>{words.edit}</RowButton>
            <DeleteButton confirm={t.delete(role.name)} action={() => send(RoleDeleteDocument, { id: role.id })} />
          </Flex>
        ) : (
          <span className="muted">{t.locked}</span>
        ),
    },
  ];

  return (
    <Page
      title={t.title}
      intro={t.intro}
      actions={<AddButton onClick={() => setEditing({})}>{roleWords.add}</AddButton>}
      filters={picker}
    >
      <Loaded query={query}>{({ roles }) => <DataTable rows={roles ?? []} columns={columns} empty={t.empty} />}</Loaded>
      {editing && <RoleDialog {...editing} where={workplace?.where} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
