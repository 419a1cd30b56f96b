import { useQuery } from "@apollo/client/react";
import { Flex, type TableColumnsType } from "antd";
import { useState } from "react";
import { useNavigate } from "react-router";
import { words } from "../../../shared/words";
import { send } from "../../kit/actions";
import { AddButton, DeleteButton, RowButton } from "../../kit/buttons";
import { Page } from "../../kit/Page";
import { Loaded } from "../../kit/states";
import { DataTable } from "../../kit/tables";
import { useFormat } from "../../kit/useFormat";
import { useRestaurant, useScope } from "../../shell/scope";
import { GroupDialog } from "./GroupDialog";
import {
  type MemberGroupRowFragment as Group,
  MemberGroupDeleteDocument,
  MemberGroupsDocument,
} from "./groups.graphql";
import { expiries, periods, t } from "./groupTexts";

const none = <span className="muted">{words.none}</span>;

export default function GroupsPage() {
  const query = useQuery(MemberGroupsDocument, { variables: { restaurantId: useRestaurant().id } });
  const editable = useScope().can("MANAGE_WALLETS");
  const { money } = useFormat();
  const navigate = useNavigate();
  const [editing, setEditing] = useState<{ group?: Group }>();

  const columns: TableColumnsType<Group> = [
    { title: words.name, render: (_, { name }) => <strong>{name}</strong> },
    { title: t.discount, render: (_, { discountPercent }) => (discountPercent ? `${discountPercent}%` : none) },
    {
      title: t.subsidy,
      render: (_, { subsidy }) =>
        subsidy ? (
          <>
            {`${money(subsidy.amount)} · ${periods[subsidy.every]}`}
            {subsidy.daysAhead > 0 && <div className="muted">{t.early(subsidy.daysAhead)}</div>}
          </>
        ) : (
          none
        ),
    },
    { title: t.expires, render: (_, { subsidy }) => subsidy && expiries[subsidy.expires] },
    {
      title: t.cap,
      render: (_, { subsidyPerMeal }) =>
        subsidyPerMeal === null ? <span className="muted">{t.noCap}</span> : money(subsidyPerMeal),
    },
    {
      title: words.actions,
      align: "right",
      render: (_, group) => (
        <Flex justify="end">
          <RowButton onClick={() => navigate(`/members?group=${encodeURIComponent(group.id)}`)}>{t.members}</RowButton>
          {editable && (
            <>
              <RowButton onClick={() => setEditing({ group })}>{words.edit}</RowButton>
              <DeleteButton
                confirm={t.delete(group.name)}
                action={() => send(MemberGroupDeleteDocument, { id: group.id })}
              />
            </>
          )}
        </Flex>
      ),
    },
  ];

  return (
    <Page
      title={t.title}
      intro={t.intro}
      actions={editable && <AddButton onClick={() => setEditing({})}>{t.add}</AddButton>}
    >
      <Loaded query={query}>
        {({ memberGroups }) => <DataTable rows={memberGroups ?? []} columns={columns} empty={t.empty} />}
      </Loaded>
      {editing && <GroupDialog {...editing} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
