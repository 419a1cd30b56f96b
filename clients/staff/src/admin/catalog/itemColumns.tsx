import { Flex, Switch, type TableColumnsType } from "antd";
import { listOf, texts } from "../../shared/i18n";
import { allergenLabels } from "../../shared/labels";
import { words } from "../../shared/words";
import { send, useAction } from "../kit/actions";
import { DeleteButton, RowButton } from "../kit/buttons";
import { StatusTag } from "../kit/StatusTag";
import { useFormat } from "../kit/useFormat";
import { useBranch } from "../shell/scope";
import type { Item } from "./ItemFields";
import { type CatalogItemsQuery, ItemsDeleteDocument, ItemsSetOnSaleDocument } from "./items.graphql";
import { t as item, stockLabels } from "./itemTexts";
import { Thumbnail } from "./Picture";

const t = texts({
  hidden: ["Hidden", "已隐藏"],
  perMeal: [(n: number) => `${n} a meal`, (n: number) => `每餐 ${n} 份`],
  running: ["Running count", "累计库存"],
  stopped: [(name: string) => `${name} (stopped)`, (name: string) => `${name}（停售）`],
  changed: [(at: string, by: string) => `Changed ${at} by ${by}`, (at: string, by: string) => `${by} 于 ${at} 修改`],
  delete: [(name: string) => `Delete “${name}”?`, (name: string) => `确定删除“${name}”？`],
});

function summary(row: Item): string {
  if (row.__typename === "Dish") return listOf(row.optionGroups.map(({ name }) => name));
  return row.parts
    .map(({ choices, quantity }) => {
      const names = choices.map(({ dish }) => (dish.onSale ? dish.name : t.stopped(dish.name))).join(" / ");
      return quantity > 1 ? `${names} ×${quantity}` : names;
    })
    .join(" + ");
}

function Allergens({ row: { allergens, allergensDeclared } }: { row: Item }) {
  return (
    <Flex gap="2px 8px" wrap>
      {listOf(allergens.map((allergen) => allergenLabels[allergen]))}
      {!allergensDeclared && <StatusTag tone="warning">{item.undeclared}</StatusTag>}
      {allergensDeclared && allergens.length === 0 && <span className="muted">{words.none}</span>}
    </Flex>
  );
}

function SaleSwitch({ row: { id, name, onSale } }: { row: Item }) {
  const { id: branchId } = useBranch();
  const { run, busy } = useAction();
  const change = (onSale: boolean) => run(() => send(ItemsSetOnSaleDocument, { branchId, ids: [id], onSale }));
  return (
    <Switch size="small" aria-label={`${item.onSale}: ${name}`} checked={onSale} loading={busy} onChange={change} />
  );
}

export function useItemColumns(
  categories: CatalogItemsQuery["categories"],
  edit: (row: Item) => void,
): TableColumnsType<Item> {
  const { id: branchId } = useBranch();
  const { money, dateTime } = useFormat();
  return [
    {
      title: words.name,
      minWidth: 240,
      render: (_, row) => (
        <Flex gap={12} align="center">
          <Thumbnail url={row.thumbnailUrl ?? row.imageUrl} />
          <div>
            <button
              type="button"
              className="item-name"
              title={row.updated ? t.changed(dateTime(row.updated.at), row.updated.by) : undefined}
              onClick={() => edit(row)}
            >
              {row.name}
            </button>
            <div className="item-detail">{summary(row)}</div>
          </div>
        </Flex>
      ),
    },
    {
      title: item.category,
      minWidth: 90,
      render: (_, { categoryId }) => {
        const category = categories.find(({ id }) => id === categoryId);
        return (
          <Flex gap="2px 8px" wrap>
            {category?.name}
            {category?.enabled === false && <StatusTag>{t.hidden}</StatusTag>}
          </Flex>
        );
      },
    },
    { title: item.price, align: "right", render: (_, { price }) => money(price) },
    {
      title: item.stock,
      minWidth: 110,
      render: (_, { stock }) => {
        if (!stock) return <span className="muted">{stockLabels.UNLIMITED}</span>;
        return stock.mode === "PER_MEAL" ? t.perMeal(stock.portions) : t.running;
      },
    },
    { title: item.allergens, minWidth: 120, render: (_, row) => <Allergens row={row} /> },
    { title: item.onSale, minWidth: 88, render: (_, row) => <SaleSwitch row={row} /> },
    {
      title: words.actions,
      align: "right",
      render: (_, row) => (
        <Flex justify="end">
          <RowButton onClick={() => edit(row)}>{words.edit}</RowButton>
          <DeleteButton
            confirm={t.delete(row.name)}
            action={() => send(ItemsDeleteDocument, { branchId, ids: [row.id] })}
          />
        </Flex>
      ),
    },
  ];
}
