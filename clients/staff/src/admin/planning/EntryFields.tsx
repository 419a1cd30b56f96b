import { Button, Flex, Form, InputNumber, Select } from "antd";
import type { MealPlanEntryInput } from "../../schema.graphql";
import { texts } from "../../shared/i18n";
import { plainMoney } from "../../shared/money";
import { words } from "../../shared/words";
import { RemoveButton } from "../catalog/formParts";
import { t as item } from "../catalog/itemTexts";
import { type Catalog, itemOptions } from "../catalog/wholeCatalog";
import { MoneyInput, validMoney } from "../kit/MoneyInput";
import { StatusTag } from "../kit/StatusTag";
import { Nothing } from "../kit/states";
import { useFormat } from "../kit/useFormat";
import "./planning.css";

const t = texts({
  add: ["Add a dish or set meal", "添加菜品或套餐"],
  addAll: ["Add all that is on sale", "添加全部在售"],
  clear: ["Remove all", "全部移除"],
  kept: ["For subscribers", "订餐预留"],
  usual: ["As usual", "默认"],
  empty: ["Nothing is on it yet.", "还没有添加内容。"],
  gone: ["No longer in the catalog", "菜品已删除"],
});

export type Entry = MealPlanEntryInput;

export function entryName({ items }: Catalog, itemId: string): string {
  return items.get(itemId)?.name ?? t.gone;
}

/** The item's id as a field, so that a refusal of it shows under its name. */
function EntryName({ value = "", catalog }: { value?: string; catalog: Catalog }) {
  return (
    <Flex gap={8} align="center">
      {entryName(catalog, value)}
      {catalog.items.get(value)?.onSale === false && <StatusTag tone="warning">{item.stopped}</StatusTag>}
    </Flex>
  );
}

/** The field `entries` of a menu version or, `withKept`, of a meal plan. */
export function EntryFields({ catalog, withKept }: { catalog: Catalog; withKept?: boolean }) {
  const form = Form.useFormInstance<{ entries?: Entry[] }>();
  const { currency } = useFormat();
  return (
    <Form.List name="entries">
      {(fields, { add, remove }) => {
        const entries: Entry[] = form.getFieldValue("entries") ?? [];
        const present = new Set(entries.map(({ itemId }) => itemId));
        const missing = [...catalog.items.values()].filter(({ id, onSale }) => onSale && !present.has(id));
        return (
          <Flex vertical gap={12} style={{ marginBottom: 18 }}>
            <Flex gap={8} wrap>
              <Select<string>
                aria-label={t.add}
                placeholder={t.add}
                value={null}
                style={{ flex: "1 1 220px" }}
                showSearch={{ optionFilterProp: "label" }}
                options={itemOptions(catalog, ({ id }) => !present.has(id))}
                onSelect={(itemId) => add({ itemId })}
              />
              <Button
                disabled={missing.length === 0}
                onClick={() => {
                  for (const { id } of missing) add({ itemId: id });
                }}
              >
                {t.addAll}
              </Button>
              <Button disabled={fields.length === 0} onClick={() => remove(fields.map(({ name }) => name))}>
                {t.clear}
              </Button>
            </Flex>
            {fields.length === 0 ? (
              <Nothing text={t.empty} />
            ) : (
              <table className="entries">
                <thead>
                  <tr>
                    <th>{words.name}</th>
                    <th>{item.price}</th>
                    <th>{item.portions}</th>
                    {withKept && <th>{t.kept}</th>}
                    <td />
                  </tr>
                </thead>
                <tbody>
                  {fields.map(({ key, name: index }) => {
                    const itemId = entries[index]?.itemId ?? "";
                    const name = entryName(catalog, itemId);
                    const usual = catalog.items.get(itemId)?.price;
                    const count = (field: keyof Entry, label: string, placeholder: string) => (
                      <td>
                        <Form.Item name={[index, field]}>
                          <InputNumber
                            aria-label={`${label}: ${name}`}
                            placeholder={placeholder}
                            min={0}
                            precision={0}
                          />
                        </Form.Item>
                      </td>
                    );
                    return (
                      <tr key={key}>
                        <td>
                          <Form.Item name={[index, "itemId"]}>
                            <EntryName catalog={catalog} />
                          </Form.Item>
                        </td>
                        <td>
                          <Form.Item name={[index, "price"]} rules={[validMoney]}>
                            <MoneyInput
                              aria-label={`${item.price}: ${name}`}
                              placeholder={usual === undefined ? undefined : plainMoney(usual, currency)}
                            />
                          </Form.Item>
                        </td>
                        {count("portions", item.portions, t.usual)}
                        {withKept && count("keptForSubscribers", t.kept, "0")}
                        <td>
                          <RemoveButton what={name} onClick={() => remove(index)} />
                        </td>
                      </tr>
                    );
                  })}
                </tbody>
              </table>
            )}
          </Flex>
        );
      }}
    </Form.List>
  );
}
