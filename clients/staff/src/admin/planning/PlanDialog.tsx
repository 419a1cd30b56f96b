import { Flex, Form, Radio } from "antd";
import { useState } from "react";
import type { MealInput, OrderedItems } from "../../schema.graphql";
import { texts } from "../../shared/i18n";
import { FormSection } from "../catalog/formParts";
import type { Catalog } from "../catalog/wholeCatalog";
import { required } from "../kit/ApiForm";
import { send } from "../kit/actions";
import { FormDialog } from "../kit/FormDialog";
import { useFormat } from "../kit/useFormat";
import { useBranch, useScope } from "../shell/scope";
import { AffectedOrders } from "./AffectedOrders";
import { type Entry, EntryFields } from "./EntryFields";
import { mealName } from "./meals";
import { MealPlanSaveDocument, type WeekPlanFragment } from "./plans.graphql";

const t = texts({
  hint: ["A blank price or number of portions is the item's own.", "价格或份数留空，则沿用菜品自身的设置。"],
  by: [(at: string, by: string) => `Last changed ${at} by ${by}.`, (at: string, by: string) => `${by} 于 ${at} 修改。`],
  automatic: ["Planned automatically.", "由系统自动排餐。"],
  affected: ["Open orders for what you are taking off", "包含将撤下菜品的未完成订单"],
  question: ["What should become of those orders?", "如何处理这些订单？"],
  keep: ["Keep them: the kitchen will still make these", "保留订单：后厨照常制作"],
  refund: [
    "Refund these lines, and cancel orders that are unpaid or have nothing else",
    "退还这些菜品的款项；未支付或没有其他菜品的订单将被取消",
  ],
});

interface Values {
  entries: Entry[];
  orderedItems?: OrderedItems;
}

interface Props {
  meal: MealInput;
  plan?: WeekPlanFragment;
  catalog: Catalog;
  onClose(): void;
}

export function PlanDialog({ meal, plan, catalog, onClose }: Props) {
  const { id: branchId } = useBranch();
  const { can } = useScope();
  const { dateTime } = useFormat();
  const [form] = Form.useForm<Values>();
  // What a refused plan took off. The choice does not carry over to other items.
  const [refused, setRefused] = useState<string[]>();
  const offered = plan?.entries.map(({ itemId }) => itemId) ?? [];
  const takenOff = (entries: Entry[]) => offered.filter((id) => !entries.some(({ itemId }) => itemId === id));

  async function submit({ entries, orderedItems = "REFUSE" }: Values) {
    const input = {
      meal,
      entries: entries.map((entry) => ({ ...entry, keptForSubscribers: entry.keptForSubscribers ?? 0 })),
    };
    const payload = await send(MealPlanSaveDocument, { branchId, input, orderedItems });
    if (payload.userErrors.some(({ code }) => code === "IN_USE")) setRefused(takenOff(entries));
    return payload;
  }

  function forgetIfOtherItems(): void {
    if (!refused || takenOff(form.getFieldValue("entries")).join() === refused.join()) return;
    setRefused(undefined);
    form.setFieldValue("orderedItems", undefined);
  }

  return (
    <FormDialog<Values>
      drawer
      width={760}
      className="long-form"
      form={form}
      title={mealName(meal)}
      initialValues={{
        entries:
          plan?.entries.map((entry) => ({ ...entry, keptForSubscribers: entry.keptForSubscribers || undefined })) ?? [],
      }}
      submit={submit}
      onValuesChange={forgetIfOtherItems}
      onClose={onClose}
    >
      {refused && (
        <FormSection title={t.affected}>
          <Flex vertical gap={12}>
            {can("VIEW_ORDERS") && <AffectedOrders meal={meal} itemIds={refused} />}
            <Form.Item name="orderedItems" label={t.question} rules={[required]}>
              <Radio.Group
                vertical
                options={[
                  { value: "KEEP", label: t.keep },
                  { value: "REFUND", label: t.refund, disabled: !can("CANCEL_ORDERS") },
                ]}
              />
            </Form.Item>
          </Flex>
        </FormSection>
      )}
      <p className="muted" style={{ marginTop: 0 }}>
        {t.hint} {plan && (plan.updatedBy ? t.by(dateTime(plan.updatedAt), plan.updatedBy) : t.automatic)}
      </p>
      <EntryFields catalog={catalog} withKept />
    </FormDialog>
  );
}
