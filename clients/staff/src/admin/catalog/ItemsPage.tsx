import { useQuery } from "@apollo/client/react";
import { Alert, Segmented, Select } from "antd";
import { useState } from "react";
import { Link } from "react-router";
import type { ItemKind } from "../../schema.graphql";
import { texts } from "../../shared/i18n";
import type { Connection } from "../../shared/pages";
import { words } from "../../shared/words";
import { send } from "../kit/actions";
import { AddButton } from "../kit/buttons";
import { Page } from "../kit/Page";
import { SearchBox } from "../kit/SearchBox";
import { PagedTable, usePaging } from "../kit/tables";
import { useBranch } from "../shell/scope";
import { BulkActions } from "./BulkActions";
import { DishDialog } from "./DishDialog";
import { DishSheets } from "./DishSheets";
import type { Item } from "./ItemFields";
import { useItemColumns } from "./itemColumns";
import { CatalogItemsDocument, type CatalogItemsQuery, ItemsReorderDocument } from "./items.graphql";
import { t as item } from "./itemTexts";
import { useReorder } from "./reorder";
import { SetmealDialog } from "./SetmealDialog";

const t = texts({
  search: ["Name, pinyin or initials", "名称、拼音或首字母"],
  everyCategory: ["Every category", "全部分类"],
  reorderHint: ["Choose a category to change its order.", "选择分类后可调整顺序。"],
  noMatch: ["Nothing matches.", "没有符合条件的内容。"],
  needsCategory: [
    "Add a category first: everything on the menu is in one.",
    "请先添加分类：菜单上的内容都归属于某个分类。",
  ],
  toCategories: ["Go to categories", "前往分类"],
  select: [(name: string) => `Select ${name}`, (name: string) => `选择${name}`],
  selectAll: ["Select all", "全选"],
});

const wording = {
  DISH: texts({
    title: ["Dishes", "菜品"],
    add: ["New dish", "新建菜品"],
    empty: ["No dishes yet. Add one, or import a spreadsheet.", "还没有菜品。可以新建，或从表格导入。"],
  }),
  SETMEAL: texts({
    title: ["Set meals", "套餐"],
    add: ["New set meal", "新建套餐"],
    empty: ["No set meals yet. One sells several dishes at one price.", "还没有套餐。套餐以一个价格出售多道菜品。"],
  }),
};

const SALE = { all: undefined, onSale: true, stopped: false };

const itemsOf = (data?: CatalogItemsQuery): Connection<Item> | undefined => data?.dishes ?? data?.setmeals;

function ItemsPage({ kind }: { kind: ItemKind }) {
  const { id: branchId } = useBranch();
  const [text, setText] = useState("");
  const [categoryId, setCategoryId] = useState<string>();
  const [sale, setSale] = useState<keyof typeof SALE>("all");
  const [ticked, setTicked] = useState<React.Key[]>([]);
  const [editing, setEditing] = useState<{ row?: Item }>();
  const filter = { text: text || undefined, onSale: SALE[sale] };
  const paging = usePaging({ categoryId, filter }, 50);
  const query = useQuery(CatalogItemsDocument, {
    variables: { branchId, kind, dishes: kind === "DISH", categoryId, filter, ...paging.variables },
    fetchPolicy: "no-cache",
  });
  const categories = (query.data ?? query.previousData)?.categories;
  const rows = itemsOf(query.data)?.nodes ?? [];
  // An action must never reach a row that is out of sight.
  const selected = rows.map(({ id }) => id).filter((id) => ticked.includes(id));
  const columns = useItemColumns(categories ?? [], (row) => setEditing({ row }));
  const reorder = useReorder(rows, (ids) => send(ItemsReorderDocument, { branchId, ids }));
  const dialog = { categories: categories ?? [], categoryId, onClose: () => setEditing(undefined) };
  const { title, add, empty } = wording[kind];
  const edited = editing?.row;

  return (
    <Page
      title={title}
      actions={
        <>
          {kind === "DISH" && <DishSheets />}
          <AddButton disabled={!categories?.length} onClick={() => setEditing({})}>
            {add}
          </AddButton>
        </>
      }
      filters={
        <>
          <SearchBox placeholder={t.search} onSearch={setText} />
          <Select
            allowClear
            aria-label={t.everyCategory}
            placeholder={t.everyCategory}
            style={{ width: 200 }}
            value={categoryId}
            options={categories?.map(({ id, name }) => ({ value: id, label: name }))}
            onChange={setCategoryId}
          />
          <Segmented<keyof typeof SALE>
            aria-label={words.status}
            value={sale}
            options={[
              { value: "all", label: words.all },
              { value: "onSale", label: item.onSale },
              { value: "stopped", label: item.stopped },
            ]}
            onChange={setSale}
          />
          {!categoryId && rows.length > 1 && <span className="muted">{t.reorderHint}</span>}
        </>
      }
    >
      {categories?.length === 0 && (
        <Alert type="info" showIcon title={t.needsCategory} action={<Link to="/categories">{t.toCategories}</Link>} />
      )}
      <PagedTable
        query={query}
        paging={paging}
        connection={itemsOf}
        columns={categoryId ? [reorder.column, ...columns] : columns}
        onRow={categoryId ? reorder.onRow : undefined}
        empty={filter.text || categoryId || sale !== "all" ? t.noMatch : empty}
        rowSelection={{
          selectedRowKeys: selected,
          onChange: setTicked,
          getCheckboxProps: ({ name }) => ({ "aria-label": t.select(name) }),
          getTitleCheckboxProps: () => ({ "aria-label": t.selectAll }),
        }}
      />
      {selected.length > 0 && <BulkActions ids={selected} onClear={() => setTicked([])} />}
      {editing && kind === "DISH" && edited?.__typename !== "Setmeal" && <DishDialog {...dialog} item={edited} />}
      {editing && kind === "SETMEAL" && edited?.__typename !== "Dish" && <SetmealDialog {...dialog} item={edited} />}
    </Page>
  );
}

export const DishesPage = () => <ItemsPage kind="DISH" />;
export const SetmealsPage = () => <ItemsPage kind="SETMEAL" />;
