import { useQuery } from "@apollo/client/react";
import { Button, type TableColumnsType } from "antd";
import { useState } from "react";
import { Link, useSearchParams } from "react-router";
import type { MemberFilter } from "../../schema.graphql";
import { texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { AddButton, RowButton } from "../kit/buttons";
import { ExportButton } from "../kit/downloads";
import { Page } from "../kit/Page";
import { PagedTable, usePaging } from "../kit/tables";
import { useFormat } from "../kit/useFormat";
import { useRestaurant, useScope } from "../shell/scope";
import { CodesDialog, codeWords } from "./CodesDialog";
import { MemberDialog } from "./MemberDialog";
import { MemberFilters } from "./MemberFilters";
import { MemberStatusTag } from "./MemberStatusTag";
import { type MemberRowFragment as Member, MembersDocument } from "./members.graphql";
import { funds, memberWords as m } from "./memberTexts";
import { RosterImport, rosterWords } from "./RosterImport";
import { rosterLink } from "./rosterLink";
import { WalletImport } from "./wallet/WalletImport";
import { t as walletWords } from "./wallet/walletTexts";

const t = texts({
  empty: ["No members yet. Add one, or import a spreadsheet.", "还没有会员，可逐个新增或从表格导入。"],
  noMatch: ["No member matches.", "没有符合条件的会员。"],
  codeIssued: ["Code issued", "已发激活码"],
});

export default function MembersPage() {
  const restaurantId = useRestaurant().id;
  const { can } = useScope();
  const { money } = useFormat();
  const [search] = useSearchParams();
  const [filter, setFilter] = useState<MemberFilter>({ groupId: search.get("group") ?? undefined });
  const paging = usePaging(filter);
  const query = useQuery(MembersDocument, { variables: { restaurantId, filter, ...paging.variables } });
  const [dialog, setDialog] = useState<"add" | "codes" | "roster" | "money" | Member>();
  const close = () => setDialog(undefined);

  const columns: TableColumnsType<Member> = [
    { title: m.number, dataIndex: "memberNumber" },
    {
      title: m.name,
      render: (_, { id, name }) => (
        <Link to={`/members/${id}`}>
          <strong>{name}</strong>
        </Link>
      ),
    },
    { title: m.department, dataIndex: "department" },
    { title: m.group, render: (_, { group }) => group?.name },
    { title: funds.CASH, align: "right", render: (_, { wallet }) => money(wallet.cash) },
    { title: funds.SUBSIDY, align: "right", render: (_, { wallet }) => money(wallet.subsidy) },
    { title: words.status, align: "center", render: (_, { status }) => <MemberStatusTag status={status} /> },
    {
      title: m.account,
      render: (_, { activatedAt, activationCode }) =>
        activatedAt ? m.activated : <span className="muted">{activationCode ? t.codeIssued : m.notActivated}</span>,
    },
    {
      title: words.actions,
      align: "right",
      render: (_, member) => <RowButton onClick={() => setDialog(member)}>{words.edit}</RowButton>,
    },
  ];

  return (
    <Page
      title={m.members}
      actions={
        <>
          <Button onClick={() => setDialog("codes")}>{codeWords.title}</Button>
          {can("MANAGE_WALLETS") && <Button onClick={() => setDialog("money")}>{walletWords.importTitle}</Button>}
          <Button onClick={() => setDialog("roster")}>{rosterWords.title}</Button>
          <ExportButton link={rosterLink(restaurantId, filter)} />
          <AddButton onClick={() => setDialog("add")}>{m.add}</AddButton>
        </>
      }
      filters={<MemberFilters filter={filter} narrow={(change) => setFilter((before) => ({ ...before, ...change }))} />}
    >
      <PagedTable
        query={query}
        paging={paging}
        connection={(data) => data.members}
        columns={columns}
        empty={Object.values(filter).some((value) => value !== undefined) ? t.noMatch : t.empty}
      />
      {dialog === "add" && <MemberDialog onClose={close} />}
      {typeof dialog === "object" && <MemberDialog member={dialog} onClose={close} />}
      {dialog === "codes" && <CodesDialog filter={filter} onClose={close} />}
      {dialog === "roster" && <RosterImport onClose={close} />}
      {dialog === "money" && <WalletImport onClose={close} />}
    </Page>
  );
}
