import { Flex, Form, Input, InputNumber, Select, Switch } from "antd";
import type { StockInput, StockMode } from "../../schema.graphql";
import { optionsOf, texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { required } from "../kit/ApiForm";
import { MoneyInput, validMoney } from "../kit/MoneyInput";
import type { CatalogDishFragment, CatalogSetmealFragment } from "./items.graphql";
import { t as item, stockLabels } from "./itemTexts";
import { PictureField } from "./Picture";
import "./catalog.css";

const t = texts({
  running: ["The first count. Refill it under Stock.", "初始库存，之后请在“库存”页补货。"],
});

export type Item = CatalogDishFragment | CatalogSetmealFragment;

export interface ItemDialogProps<Edited> {
  item?: Edited;
  categories: readonly { id: string; name: string }[];
  /** For a new one. */
  categoryId?: string;
  onClose(): void;
}

export interface ItemValues {
  name: string;
  categoryId: string;
  price: number;
  description: string | null;
  imageUrl: string | null;
  /** Asked only of a new one: a set meal that waits for a stopped dish must not be stopped by an edit. */
  onSale?: boolean;
  stock: { mode: StockMode | "UNLIMITED"; portions?: number };
}

export function itemValues({ item, categories, categoryId }: ItemDialogProps<Item>): Partial<ItemValues> {
  const only = categories.length === 1 ? categories[0]?.id : undefined;
  return { onSale: true, categoryId: categoryId ?? only, ...item, stock: item?.stock ?? { mode: "UNLIMITED" } };
}

export function itemInput({ name, categoryId, price, description, imageUrl, onSale, stock }: ItemValues) {
  const { mode, portions = 0 } = stock;
  const rule: StockInput | null = mode === "UNLIMITED" ? null : { mode, portions };
  return { name, categoryId, price, description: description || null, imageUrl: imageUrl ?? null, onSale, stock: rule };
}

/** What dishes and set meals have in common. */
export function ItemFields({ item: edited, categories }: ItemDialogProps<Item>) {
  const mode = Form.useWatch<ItemValues["stock"]["mode"] | undefined>(["stock", "mode"]);
  return (
    <Flex gap="0 24px" wrap>
      <div style={{ flex: "1 1 320px" }}>
        <Form.Item name="name" label={words.name} rules={[required]}>
          <Input />
        </Form.Item>
        <div className="form-row">
          <Form.Item name="categoryId" label={item.category} rules={[required]}>
            <Select
              showSearch={{ optionFilterProp: "label" }}
              options={categories.map(({ id, name }) => ({ value: id, label: name }))}
            />
          </Form.Item>
          <Form.Item name="price" label={item.price} rules={[required, validMoney]}>
            <MoneyInput />
          </Form.Item>
        </div>
        <Form.Item name="description" label={item.description}>
          <Input.TextArea autoSize={{ minRows: 2, maxRows: 6 }} />
        </Form.Item>
        <div className="form-row">
          <Form.Item name={["stock", "mode"]} label={item.stock}>
            <Select options={optionsOf(stockLabels)} />
          </Form.Item>
          {mode && mode !== "UNLIMITED" && (
            <Form.Item
              name={["stock", "portions"]}
              label={item.portions}
              rules={[required]}
              extra={mode === "RUNNING" && t.running}
            >
              <InputNumber min={0} precision={0} />
            </Form.Item>
          )}
        </div>
      </div>
      <div>
        <PictureField />
        {!edited && (
          <Form.Item name="onSale" label={item.onSale} layout="horizontal" colon={false}>
            <Switch />
          </Form.Item>
        )}
      </div>
    </Flex>
  );
}
