import { DeleteOutlined, PlusOutlined } from "@ant-design/icons";
import { Button, Checkbox, Form, Select } from "antd";
import type { CutoffInput, MealDays, MealHoursInput } from "../../../schema.graphql";
import { labels, optionsOf, texts } from "../../../shared/i18n";
import { mealPeriodLabels, weekdayLabels } from "../../../shared/labels";
import { ApiForm, required } from "../../kit/ApiForm";
import { TimeInput } from "../../kit/dateInputs";
import { FieldRow } from "../../kit/FieldRow";
import { CutoffField } from "./CutoffField";
import { atLeastOne, type Section, save } from "./section";

const t = texts({
  intro: [
    "A meal that closes at or before its opening time runs past midnight. List a meal twice to give it other hours on other days.",
    "结束时间不晚于开始时间，表示营业至次日。同一餐次可添加多条，用于不同日期的不同时间。",
  ],
  meal: ["Meal", "餐次"],
  nth: [(n: number) => `Meal ${n}`, (n: number) => `第 ${n} 个餐次`],
  opens: ["Opens", "开始"],
  closes: ["Closes", "结束"],
  days: ["Served on", "供应日"],
  weekdays: ["Days of the week", "星期"],
  orderBy: ["Order by", "订餐截止"],
  atClosing: ["Until it closes", "至餐次结束"],
  cancelBy: ["Cancel by", "退餐截止"],
  atOpening: ["Until it opens", "至餐次开始"],
  add: ["Add a meal", "添加餐次"],
  remove: ["Remove", "移除"],
});

const days = labels<MealDays>({
  ANY: ["Any day", "不限"],
  WORKING: ["Working days", "仅工作日"],
  REST: ["Days off", "仅休息日"],
});

const WEEK = optionsOf(weekdayLabels).map(({ value }) => value);

const cutoff = (value?: CutoffInput | null) => (value ? { daysBefore: value.daysBefore, at: value.at } : null);

function inputOf({ period, opensAt, closesAt, days, ...meal }: MealHoursInput): MealHoursInput {
  const weekdays = meal.weekdays?.length === WEEK.length ? null : meal.weekdays;
  const cutoffs = { orderCutoff: cutoff(meal.orderCutoff), cancelCutoff: cutoff(meal.cancelCutoff) };
  return { period, opensAt, closesAt, days, weekdays, ...cutoffs };
}

function Meal({ index, onRemove }: { index: number; onRemove?(): void }) {
  return (
    <fieldset className="meal-hours" aria-label={t.nth(index + 1)}>
      <FieldRow least={140}>
        <Form.Item name={[index, "period"]} label={t.meal} rules={[required]}>
          <Select options={optionsOf(mealPeriodLabels)} />
        </Form.Item>
        <Form.Item name={[index, "opensAt"]} label={t.opens} rules={[required]}>
          <TimeInput allowClear={false} />
        </Form.Item>
        <Form.Item name={[index, "closesAt"]} label={t.closes} rules={[required]}>
          <TimeInput allowClear={false} />
        </Form.Item>
        <Form.Item name={[index, "days"]} label={t.days}>
          <Select options={optionsOf(days)} />
        </Form.Item>
      </FieldRow>
      <FieldRow least={280}>
        <Form.Item name={[index, "orderCutoff"]} label={t.orderBy}>
          <CutoffField label={t.orderBy} placeholder={t.atClosing} />
        </Form.Item>
        <Form.Item name={[index, "cancelCutoff"]} label={t.cancelBy}>
          <CutoffField label={t.cancelBy} placeholder={t.atOpening} />
        </Form.Item>
      </FieldRow>
      <Form.Item name={[index, "weekdays"]} rules={[atLeastOne]}>
        <Checkbox.Group aria-label={t.weekdays} options={optionsOf(weekdayLabels)} />
      </Form.Item>
      {onRemove && (
        <Button
          className="meal-remove"
          type="text"
          size="small"
          aria-label={t.remove}
          icon={<DeleteOutlined />}
          onClick={onRemove}
        />
      )}
    </fieldset>
  );
}

export function Hours({ branch }: Section) {
  return (
    <ApiForm<{ mealHours: MealHoursInput[] }>
      initialValues={{ mealHours: branch.mealHours.map((meal) => ({ ...meal, weekdays: meal.weekdays ?? WEEK })) }}
      submit={({ mealHours }) => save(branch, { mealHours: mealHours.map(inputOf) })}
      requiredMark={false}
    >
      <p className="muted">{t.intro}</p>
      <Form.List name="mealHours">
        {(meals, { add, remove }) => (
          <>
            {meals.map(({ key, name }) => (
              <Meal key={key} index={name} onRemove={meals.length > 1 ? () => remove(name) : undefined} />
            ))}
            <Form.Item>
              <Button
                type="dashed"
                block
                icon={<PlusOutlined aria-hidden />}
                onClick={() => add({ days: "ANY", weekdays: WEEK })}
              >
                {t.add}
              </Button>
            </Form.Item>
          </>
        )}
      </Form.List>
    </ApiForm>
  );
}
