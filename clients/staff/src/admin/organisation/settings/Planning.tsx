import { Form, InputNumber, Radio } from "antd";
import type { MealPlanning } from "../../../schema.graphql";
import { labels, optionsOf, texts } from "../../../shared/i18n";
import { mealPeriodLabels } from "../../../shared/labels";
import { ApiForm } from "../../kit/ApiForm";
import { FieldRow } from "../../kit/FieldRow";
import { type Section, save } from "./section";

const t = texts({
  source: ["What diners see on the menu", "顾客看到的菜单"],
  sizes: [
    "How much an automatic plan offers. A meal that is left blank gets no plan.",
    "自动排餐时每餐提供的数量。留空的餐次不会自动排餐。",
  ],
  dishes: [(meal: string) => `${meal}: dishes`, (meal: string) => `${meal}菜品数`],
  setmeals: [(meal: string) => `${meal}: set meals`, (meal: string) => `${meal}套餐数`],
});

const sources = labels<MealPlanning>({
  OFF: ["The published menu, or everything on sale if there is none", "已发布的菜单；没有时为全部在售菜品"],
  MANUAL: ["Each meal's plan, and nothing until it has one", "每餐的排餐计划；未排餐则不供应"],
  AUTOMATIC: ["Each meal's plan, made overnight for days that have none", "每餐的排餐计划；未排餐的日期每晚自动生成"],
});

interface Values {
  mealPlanning: MealPlanning;
  sizes?: Record<string, { dishes?: number | null; setmeals?: number | null }>;
}

export function Planning({ branch }: Section) {
  const [form] = Form.useForm<Values>();
  const source = Form.useWatch("mealPlanning", form) ?? branch.mealPlanning;
  const periods = [...new Set(branch.mealHours.map(({ period }) => period))];
  const listed = (sizes: Values["sizes"]) =>
    periods
      .map((period) => ({ period, dishes: sizes?.[period]?.dishes ?? 0, setmeals: sizes?.[period]?.setmeals ?? 0 }))
      .filter(({ dishes, setmeals }) => dishes || setmeals);
  return (
    <ApiForm<Values>
      form={form}
      initialValues={{
        mealPlanning: branch.mealPlanning,
        sizes: Object.fromEntries(branch.planSizes.map((size) => [size.period, size])),
      }}
      submit={({ mealPlanning, sizes }) => save(branch, { mealPlanning, planSizes: sizes && listed(sizes) })}
      fieldOf={(path) =>
        path[0] === "planSizes"
          ? ["sizes", listed(form.getFieldValue("sizes"))[Number(path[1])]?.period ?? "", path[2] ?? "dishes"]
          : path
      }
    >
      <Form.Item name="mealPlanning" label={t.source}>
        <Radio.Group aria-label={t.source} vertical options={optionsOf(sources)} />
      </Form.Item>
      {source === "AUTOMATIC" && <p className="muted">{t.sizes}</p>}
      {source === "AUTOMATIC" &&
        periods.map((period) => (
          <FieldRow key={period}>
            {(["dishes", "setmeals"] as const).map((kind) => (
              <Form.Item key={kind} name={["sizes", period, kind]} label={t[kind](mealPeriodLabels[period])}>
                <InputNumber precision={0} />
              </Form.Item>
            ))}
          </FieldRow>
        ))}
    </ApiForm>
  );
}
