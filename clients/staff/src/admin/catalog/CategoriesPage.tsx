import { useQuery } from "@apollo/client/react";
import { Flex, Switch, type TableColumnsType } from "antd";
import { useState } from "react";
import { listOf } from "../../shared/i18n";
import { mealPeriodLabels } from "../../shared/labels";
import { words } from "../../shared/words";
import { send, useAction } from "../kit/actions";
import { AddButton, DeleteButton, RowButton } from "../kit/buttons";
import { Page } from "../kit/Page";
import { StatusTag } from "../kit/StatusTag";
import { Loaded } from "../kit/states";
import { DataTable } from "../kit/tables";
import { useBranch } from "../shell/scope";
import { CategoryDialog } from "./CategoryDialog";
import { CopyDialog, useOtherBranches } from "./CopyDialog";
import {
  CategoriesDocument,
  CategoriesReorderDocument,
  type CategoryRowFragment as Category,
  CategoryCopyDocument,
  CategoryDeleteDocument,
  CategoryUpdateDocument,
} from "./categories.graphql";
import { holdsLabels, t } from "./categoryTexts";
import { useReorder } from "./reorder";

function ShownSwitch({ category: { id, name, enabled } }: { category: Category }) {
  const { run, busy } = useAction();
  const change = (enabled: boolean) => run(() => send(CategoryUpdateDocument, { id, input: { enabled } }));
  return <Switch size="small" aria-label={`${t.shown}: ${name}`} checked={enabled} loading={busy} onChange={change} />;
}

export default function CategoriesPage() {
  const { id: branchId } = useBranch();
  const others = useOtherBranches();
  const query = useQuery(CategoriesDocument, { variables: { branchId } });
  const categories = query.data?.categories ?? [];
  const [editing, setEditing] = useState<{ category?: Category }>();
  const [copying, setCopying] = useState<Category>();
  const reorder = useReorder(categories, (ids) => send(CategoriesReorderDocument, { branchId, ids }));

  const columns: TableColumnsType<Category> = [
    reorder.column,
    {
      title: words.name,
      render: (_, { name, mains }) => (
        <Flex gap={8} align="center">
          <strong>{name}</strong>
          {!mains && <StatusTag>{t.sides}</StatusTag>}
        </Flex>
      ),
    },
    { title: t.holds, render: (_, { kind }) => (kind ? holdsLabels[kind] : t.both) },
    { title: t.station, render: (_, { station }) => station ?? <span className="muted">{t.everyStation}</span> },
    {
      title: t.periods,
      render: (_, { periods }) =>
        periods ? (
          listOf(periods.map((period) => mealPeriodLabels[period]))
        ) : (
          <span className="muted">{t.everyMeal}</span>
        ),
    },
    { title: t.shown, render: (_, category) => <ShownSwitch category={category} /> },
    {
      title: words.actions,
      align: "right",
      render: (_, category) => (
        <Flex justify="end">
          <RowButton onClick={() => setEditing({ category })}>{words.edit}</RowButton>
          {others.length > 0 && <RowButton onClick={() => setCopying(category)}>{t.copy}</RowButton>}
          <DeleteButton
            confirm={t.delete(category.name)}
            action={() => send(CategoryDeleteDocument, { id: category.id })}
          />
        </Flex>
      ),
    },
  ];

  return (
    <Page title={t.title} intro={t.intro} actions={<AddButton onClick={() => setEditing({})}>{t.add}</AddButton>}>
      <Loaded query={query}>
        {() => <DataTable rows={categories} columns={columns} onRow={reorder.onRow} empty={t.empty} />}
      </Loaded>
      {editing && (
        <CategoryDialog
          {...editing}
          stations={[...new Set(categories.flatMap(({ station }) => station ?? []))]}
          onClose={() => setEditing(undefined)}
        />
      )}
      {copying && (
        <CopyDialog
          title={t.copyTitle(copying.name)}
          copy={(toBranchIds) => send(CategoryCopyDocument, { id: copying.id, toBranchIds })}
          onClose={() => setCopying(undefined)}
        />
      )}
    </Page>
  );
}
