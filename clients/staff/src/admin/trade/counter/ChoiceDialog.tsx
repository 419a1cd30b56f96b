import { Checkbox, Form, Radio } from "antd";
import { texts } from "../../../shared/i18n";
import { words } from "../../../shared/words";
import { FormDialog } from "../../kit/FormDialog";
import { useFormat } from "../../kit/useFormat";
import type { CounterEntryFragment, CounterGroupFragment } from "./counter.graphql";
import type { Choice } from "./sale";

const t = texts({
  between: [
    (least: number, most: number) => (least === most ? `Choose ${most}.` : `Choose ${least} to ${most}.`),
    (least: number, most: number) => (least === most ? `请选 ${most} 项。` : `请选 ${least} 至 ${most} 项。`),
  ],
});

type Options = Record<string, string | string[] | undefined>;

interface Values {
  /** By part. */
  dishes?: Record<string, string>;
  /** By part, or by the item if it is a dish, and then by group. */
  options?: Record<string, Options | undefined>;
}

function chosenIn(groups: readonly CounterGroupFragment[], options?: Options): string[] {
  return groups.flatMap(({ id }) => options?.[id] ?? []).sort();
}

export function hasChoices({ item }: CounterEntryFragment): boolean {
  if (item.__typename === "Dish") return item.optionGroups.length > 0;
  return item.parts.some(
    ({ choices }) => choices.length > 1 || choices.some(({ dish }) => dish.optionGroups.length > 0),
  );
}

function usePricedLabel() {
  const { money } = useFormat();
  return (name: string, extra: number) => (extra === 0 ? name : `${name} ${extra > 0 ? "+" : ""}${money(extra)}`);
}

function Group({ owner, group, of }: { owner: string; group: CounterGroupFragment; of?: string }) {
  const priced = usePricedLabel();
  const { id, name, minChoices: min, maxChoices: max } = group;
  const options = group.options.map(({ id, name, priceDelta }) => ({ value: id, label: priced(name, priceDelta) }));
  const item = { name: ["options", owner, id], label: of ? `${of} · ${name}` : name };
  return min === 1 && max === 1 ? (
    <Form.Item {...item} initialValue={options[0]?.value}>
      <Radio.Group options={options} />
    </Form.Item>
  ) : (
    <Form.Item {...item} rules={[{ type: "array", required: min > 0, min, max, message: t.between(min, max) }]}>
      <Checkbox.Group options={options} />
    </Form.Item>
  );
}

interface Props {
  entry: CounterEntryFragment;
  onChosen(choice: Choice): void;
  onClose(): void;
}

export function ChoiceDialog({ entry: { item, unavailableDishIds }, onChosen, onClose }: Props) {
  const priced = usePricedLabel();
  const [form] = Form.useForm<Values>();
  const parts = item.__typename === "Setmeal" ? item.parts : [];
  const available = (dishId: string) => !unavailableDishIds.includes(dishId);
  const firstDishes = Object.fromEntries(
    parts.map(({ id, dish, choices }) => [
      id,
      [dish.id, ...choices.map(({ dish }) => dish.id)].find(available) ?? dish.id,
    ]),
  );
  const dishes = { ...firstDishes, ...Form.useWatch("dishes", form) };
  const dishOf = (part: (typeof parts)[number]) => part.choices.find(({ dish }) => dish.id === dishes[part.id])?.dish;

  async function submit({ options }: Values) {
    onChosen(
      item.__typename === "Dish"
        ? { itemId: item.id, optionIds: chosenIn(item.optionGroups, options?.[item.id]) }
        : {
            itemId: item.id,
            parts: parts.map((part) => ({
              partId: part.id,
              dishId: dishes[part.id],
              optionIds: chosenIn(dishOf(part)?.optionGroups ?? [], options?.[part.id]),
            })),
          },
    );
    return { userErrors: [] };
  }

  return (
    <FormDialog<Values>
      title={item.name}
      form={form}
      initialValues={{ dishes: firstDishes }}
      submit={submit}
      submitText={words.add}
      done={false}
      onClose={onClose}
    >
      {item.__typename === "Dish" &&
        item.optionGroups.map((group) => <Group key={group.id} owner={item.id} group={group} />)}
      {parts.map((part) => (
        <div key={part.id}>
          {part.choices.length > 1 && (
            <Form.Item name={["dishes", part.id]} label={part.name ?? part.dish.name}>
              <Radio.Group
                options={part.choices.map(({ dish, surcharge }) => ({
                  value: dish.id,
                  label: priced(dish.name, surcharge),
                  disabled: !available(dish.id),
                }))}
              />
            </Form.Item>
          )}
          {dishOf(part)?.optionGroups.map((group) => (
            <Group key={group.id} owner={part.id} group={group} of={dishOf(part)?.name} />
          ))}
        </div>
      ))}
    </FormDialog>
  );
}
