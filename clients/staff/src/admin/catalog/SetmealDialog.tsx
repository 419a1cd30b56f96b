import { Form, Input, InputNumber, Select, type SelectProps } from "antd";
import type { SetmealPartInput } from "../../schema.graphql";
import { texts } from "../../shared/i18n";
import { required } from "../kit/ApiForm";
import { send } from "../kit/actions";
import { FormDialog } from "../kit/FormDialog";
import { MoneyInput, validMoney } from "../kit/MoneyInput";
import { Loaded } from "../kit/states";
import { useBranch } from "../shell/scope";
import { FormSection, MoreButton, RemoveButton } from "./formParts";
import { type ItemDialogProps, ItemFields, type ItemValues, itemInput, itemValues } from "./ItemFields";
import { type CatalogSetmealFragment, SetmealCreateDocument, SetmealUpdateDocument } from "./items.graphql";
import { t as item } from "./itemTexts";
import { itemOptions, useCatalog } from "./wholeCatalog";

const t = texts({
  add: ["New set meal", "新建套餐"],
  edit: ["Edit set meal", "编辑套餐"],
  hint: ["Allergens, nutrition and options come from these dishes.", "过敏原、营养成分和规格取自这些菜品。"],
  dish: ["Dish", "菜品"],
  heading: ["Heading", "分组名称"],
  headingExample: ["Such as Soup", "如：汤品"],
  instead: ["Or instead", "或换成"],
  surcharge: ["Surcharge", "加价"],
  nthPart: [(n: number) => `part ${n}`, (n: number) => `第 ${n} 项`],
  nthAlternative: [(n: number) => `alternative ${n}`, (n: number) => `第 ${n} 个可换菜品`],
  addPart: ["Add a dish", "添加菜品"],
  addAlternative: ["Offer an alternative", "添加可换菜品"],
});

interface Values extends ItemValues {
  parts?: SetmealPartInput[];
}

const BLANK_PART: SetmealPartInput = { dishId: "", quantity: 1 };

function Part({ index, dishes, onRemove }: { index: number; dishes: SelectProps; onRemove?(): void }) {
  return (
    <div className="form-card">
      <div className="form-row">
        <Form.Item name={[index, "dishId"]} label={t.dish} rules={[required]} className="form-wide">
          <Select {...dishes} />
        </Form.Item>
        <Form.Item name={[index, "quantity"]} label={item.portions} rules={[required]}>
          <InputNumber min={1} precision={0} />
        </Form.Item>
        <Form.Item name={[index, "name"]} label={t.heading}>
          <Input placeholder={t.headingExample} />
        </Form.Item>
        <RemoveButton
          className="form-beside-label"
          what={t.nthPart(index + 1)}
          disabled={!onRemove}
          onClick={onRemove}
        />
      </div>
      <Form.List name={[index, "alternatives"]}>
        {(alternatives, { add, remove }) => (
          <>
            {alternatives.map(({ key, name }) => (
              <div key={key} className="form-row">
                <Form.Item name={[name, "dishId"]} rules={[required]} className="form-wide">
                  <Select {...dishes} aria-label={t.instead} prefix={<span className="muted">{t.instead}</span>} />
                </Form.Item>
                <Form.Item name={[name, "surcharge"]} rules={[validMoney]}>
                  <MoneyInput aria-label={t.surcharge} placeholder={t.surcharge} />
                </Form.Item>
                <RemoveButton what={t.nthAlternative(name + 1)} onClick={() => remove(name)} />
              </div>
            ))}
            <MoreButton type="link" size="small" onClick={() => add({})}>
              {t.addAlternative}
            </MoreButton>
          </>
        )}
      </Form.List>
    </div>
  );
}

function PartFields({ dishes }: { dishes: SelectProps }) {
  return (
    <Form.List name="parts">
      {(parts, { add, remove }) => (
        <>
          {parts.map(({ key, name }) => (
            <Part key={key} index={name} dishes={dishes} onRemove={parts.length > 1 ? () => remove(name) : undefined} />
          ))}
          <MoreButton onClick={() => add(BLANK_PART)}>{t.addPart}</MoreButton>
        </>
      )}
    </Form.List>
  );
}

export function SetmealDialog(props: ItemDialogProps<CatalogSetmealFragment>) {
  const { item: setmeal, onClose } = props;
  const { id: branchId } = useBranch();
  const catalog = useCatalog();
  const parts = setmeal?.parts.map(({ name, quantity, dish, choices }) => ({
    name,
    quantity,
    dishId: dish.id,
    alternatives: choices
      .filter((choice) => choice.dish.id !== dish.id)
      .map(({ dish, surcharge }) => ({ dishId: dish.id, surcharge })),
  }));

  function submit(values: Values) {
    // Absent until the dishes to choose from have loaded.
    const parts = values.parts?.map(({ name, alternatives = [], ...part }) => ({
      ...part,
      name: name || null,
      alternatives: alternatives.map(({ dishId, surcharge }) => ({ dishId, surcharge: surcharge ?? 0 })),
    }));
    return setmeal
      ? send(SetmealUpdateDocument, { id: setmeal.id, input: { ...itemInput(values), parts } })
      : send(SetmealCreateDocument, { branchId, input: { ...itemInput(values), parts: parts ?? [] } });
  }

  return (
    <FormDialog<Values>
      drawer
      width={760}
      className="long-form"
      title={setmeal ? t.edit : t.add}
      initialValues={{ ...itemValues(props), parts: parts ?? [BLANK_PART] }}
      submit={submit}
      onClose={onClose}
    >
      <ItemFields {...props} />
      <FormSection title={item.parts} hint={t.hint}>
        <Loaded query={catalog}>
          {(data) => (
            <PartFields
              dishes={{
                showSearch: { optionFilterProp: "label" },
                options: itemOptions(data, ({ __typename }) => __typename === "Dish"),
              }}
            />
          )}
        </Loaded>
      </FormSection>
    </FormDialog>
  );
}
