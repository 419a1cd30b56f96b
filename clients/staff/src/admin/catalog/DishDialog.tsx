import { Checkbox, Flex, Form } from "antd";
import type { Allergen, NutritionInput, OptionGroupInput } from "../../schema.graphql";
import { optionsOf, texts } from "../../shared/i18n";
import { allergenLabels } from "../../shared/labels";
import { send } from "../kit/actions";
import { FormDialog } from "../kit/FormDialog";
import { useBranch } from "../shell/scope";
import { FormSection } from "./formParts";
import { type ItemDialogProps, ItemFields, type ItemValues, itemInput, itemValues } from "./ItemFields";
import { type CatalogDishFragment, DishCreateDocument, DishUpdateDocument } from "./items.graphql";
import { t as item } from "./itemTexts";
import { NutritionFields, nutritionInput } from "./NutritionFields";
import { OptionFields } from "./OptionFields";

const t = texts({
  add: ["New dish", "新建菜品"],
  edit: ["Edit dish", "编辑菜品"],
  allergensHint: [
    "With nothing ticked, diners are told that they are not declared.",
    "不勾选任何一项时，顾客会看到“未声明”。",
  ],
  free: ["Contains none of these", "不含以上任何一种"],
  nutrition: ["Nutrition per portion", "每份营养成分"],
  optionsHint: ["Flavours, sizes and extras that a diner may choose.", "顾客可选的口味、份量和加料。"],
});

interface Values extends ItemValues {
  allergens: Allergen[] | null;
  nutrition: NutritionInput | null;
  optionGroups?: OptionGroupInput[];
}

/** Null is not declared, and an empty list is free of all. Taking the last tick off must not claim the latter. */
function AllergensInput({ value, onChange }: { value?: Allergen[] | null; onChange?(to: Allergen[] | null): void }) {
  return (
    <Flex vertical gap={10}>
      <Checkbox.Group<Allergen>
        className="allergen-grid"
        options={optionsOf(allergenLabels)}
        value={value ?? []}
        onChange={(ticked) => onChange?.(ticked.length > 0 ? ticked : null)}
      />
      <Checkbox checked={value?.length === 0} onChange={({ target }) => onChange?.(target.checked ? [] : null)}>
        {t.free}
      </Checkbox>
    </Flex>
  );
}

function groupInput({ name, minChoices, maxChoices, options }: OptionGroupInput): OptionGroupInput {
  return {
    name,
    minChoices,
    maxChoices,
    options: options.map(({ name, priceDelta, allergens, nutrition }) => ({
      name,
      priceDelta: priceDelta ?? 0,
      allergens,
      nutrition: nutritionInput(nutrition),
    })),
  };
}

export function DishDialog(props: ItemDialogProps<CatalogDishFragment>) {
  const { item: dish, onClose } = props;
  const { id: branchId } = useBranch();

  function submit(values: Values) {
    const input = {
      ...itemInput(values),
      allergens: values.allergens,
      nutrition: nutritionInput(values.nutrition),
      optionGroups: values.optionGroups?.map(groupInput) ?? [],
    };
    return dish ? send(DishUpdateDocument, { id: dish.id, input }) : send(DishCreateDocument, { branchId, input });
  }

  return (
    <FormDialog<Values>
      drawer
      width={760}
      className="long-form"
      title={dish ? t.edit : t.add}
      initialValues={{ ...itemValues(props), allergens: dish?.allergensDeclared ? dish.allergens : null }}
      submit={submit}
      onClose={onClose}
    >
      <ItemFields {...props} />
      <FormSection title={item.allergens} hint={t.allergensHint}>
        <Form.Item name="allergens">
          <AllergensInput />
        </Form.Item>
      </FormSection>
      <FormSection title={t.nutrition}>
        <NutritionFields />
      </FormSection>
      <FormSection title={item.options} hint={t.optionsHint}>
        <OptionFields />
      </FormSection>
    </FormDialog>
  );
}
