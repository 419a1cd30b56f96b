import { ArrowDownOutlined, ArrowUpOutlined, PlusOutlined } from "@ant-design/icons";
import { useQuery } from "@apollo/client/react";
import { Button, Checkbox, Flex, Form, Switch, type TableColumnsType } from "antd";
import { useState } from "react";
import { listOf } from "../../shared/i18n";
import { mealPeriodLabels } from "../../shared/labels";
import { words } from "../../shared/words";
import { required } from "../kit/ApiForm";
import { ActionButton, send, useAction } from "../kit/actions";
import { FormDialog } from "../kit/FormDialog";
import { Page } from "../kit/Page";
import { StatusTag } from "../kit/StatusTag";
import { Loaded } from "../kit/states";
import { DataTable } from "../kit/tables";
import { useBranch, useScope } from "../shell/scope";
import { CategoryDialog } from "./CategoryDialog";
import {
  CategoriesDocument,
  CategoriesReorderDocument,
  type CategoryRowFragment as Category,
  CategoryCopyDocument,
  CategoryDeleteDocument,
  CategoryUpdateDocument,
} from "./categories.graphql";
import { holdsLabels, t } from "./categoryTexts";

function ShownSwitch({ category: { id, name, enabled } }: { category: Category }) {
  const { run, busy } = useAction();
  const change = (enabled: boolean) => run(() => send(CategoryUpdateDocument, { id, input: { enabled } }));
  return <Switch size="small" aria-label={`${t.shown}: ${name}`} checked={enabled} loading={busy} onChange={change} />;
}

export default function CategoriesPage() {
  const { id: branchId, restaurant } = useBranch();
  const others = useScope().branches.filter((other) => other.restaurant.id === restaurant.id && other.id !== branchId);
  const query = useQuery(CategoriesDocument, { variables: { branchId } });
  const categories = query.data?.categories ?? [];
  const [editing, setEditing] = useState<{ category?: Category }>();
  const [copying, setCopying] = useState<Category>();

  const swap = (label: string, icon: React.ReactNode, first?: Category, second?: Category) => (
    <ActionButton
      type="text"
      size="small"
      aria-label={label}
      icon={icon}
      disabled={!first || !second}
      action={() =>
        send(CategoriesReorderDocument, { branchId, ids: [first, second].flatMap((each) => each?.id ?? []) })
      }
    />
  );

  const columns: TableColumnsType<Category> = [
    {
      title: t.order,
      width: 88,
      render: (_, category, index) => (
        <Flex>
          {swap(t.up(category.name), <ArrowUpOutlined />, category, categories[index - 1])}
          {swap(t.down(category.name), <ArrowDownOutlined />, categories[index + 1], category)}
        </Flex>
      ),
    },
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
          <Button type="link" size="small" onClick={() => setEditing({ category })}>
            {words.edit}
          </Button>
          {others.length > 0 && (
            <Button type="link" size="small" onClick={() => setCopying(category)}>
              {t.copy}
            </Button>
          )}
          <ActionButton
            type="link"
            size="small"
            danger
            confirm={t.delete(category.name)}
            done={words.deleted}
            action={() => send(CategoryDeleteDocument, { id: category.id })}
          >
            {words.delete}
          </ActionButton>
        </Flex>
      ),
    },
  ];

  return (
    <Page
      title={t.title}
      intro={t.intro}
      actions={
        <Button type="primary" icon={<PlusOutlined aria-hidden />} onClick={() => setEditing({})}>
          {t.add}
        </Button>
      }
    >
      <Loaded query={query}>{() => <DataTable rows={categories} columns={columns} empty={t.empty} />}</Loaded>
      {editing && (
        <CategoryDialog
          {...editing}
          stations={[...new Set(categories.flatMap(({ station }) => station ?? []))]}
          onClose={() => setEditing(undefined)}
        />
      )}
      {copying && (
        <FormDialog<{ toBranchIds: string[] }>
          title={t.copyTitle(copying.name)}
          submitText={t.copy}
          done={t.copied}
          submit={({ toBranchIds }) => send(CategoryCopyDocument, { id: copying.id, toBranchIds })}
          onClose={() => setCopying(undefined)}
        >
          <Form.Item name="toBranchIds" label={t.toBranches} rules={[required]}>
            <Checkbox.Group options={others.map(({ id, name }) => ({ value: id, label: name }))} />
          </Form.Item>
        </FormDialog>
      )}
    </Page>
  );
}
