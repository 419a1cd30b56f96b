import { App, Checkbox, Form, Radio } from "antd";
import { listOf, texts } from "../../shared/i18n";
import { mutate } from "../../shared/mutate";
import { addDays } from "../../shared/time";
import type { Catalog } from "../catalog/wholeCatalog";
import { required } from "../kit/ApiForm";
import { send } from "../kit/actions";
import { DateInput } from "../kit/dateInputs";
import { FieldRow } from "../kit/FieldRow";
import { FormDialog } from "../kit/FormDialog";
import { ImportDialog } from "../kit/ImportDialog";
import { DataTable } from "../kit/tables";
import { useBranch } from "../shell/scope";
import { entryName } from "./EntryFields";
import { mealName } from "./meals";
import { MealPlanImportDocument, MealPlansCopyDocument, type MealPlansCopyMutationVariables } from "./plans.graphql";

const t = texts({
  copyTitle: ["Copy plans", "复制排餐"],
  copy: ["Copy", "复制"],
  what: ["What to copy", "复制范围"],
  day: ["One day", "一天"],
  week: ["Seven days", "七天"],
  from: ["From", "来源日期"],
  to: ["To", "目标日期"],
  replace: ["Also replace the plans that someone has made there", "同时覆盖目标日期中已手动排好的餐"],
  copied: [(n: number) => `Meals copied: ${n}`, (n: number) => `已复制 ${n} 餐`],
  noneCopied: [
    "Nothing was copied: there were no plans, or those meals are past, not served or planned already.",
    "没有复制任何内容：来源没有排餐，或目标餐段已过、不供餐、已排好。",
  ],
  importTitle: ["Import meal plans", "导入排餐"],
  importHelp: [
    "One row for each item of each meal, under the headers Date, Meal and Name. Portions, Price and Kept for subscribers are optional. The plan of every meal in the file is replaced.",
    "每餐的每道菜占一行，表头为“日期”“餐次”“名称”，可另加“份数”“价格”“订阅预留”。文件中出现的餐段，其排餐将被整体替换。",
  ],
  meal: ["Meal", "餐段"],
  offers: ["Offers", "菜品"],
});

interface CopyProps {
  from: string;
  days: number;
  onCopied(to: string): void;
  onClose(): void;
}

export function CopyPlansDialog({ from, days, onCopied, onClose }: CopyProps) {
  const { id: branchId } = useBranch();
  const { message } = App.useApp();
  return (
    <FormDialog
      title={t.copyTitle}
      submitText={t.copy}
      initialValues={{ from, to: addDays(from, days), days, replace: false }}
      submit={(values: Omit<MealPlansCopyMutationVariables, "branchId">) =>
        send(MealPlansCopyDocument, { branchId, ...values })
      }
      done={false}
      onDone={({ mealPlans }) => {
        if (!mealPlans?.[0]) return void message.warning(t.noneCopied, 6);
        void message.success(t.copied(mealPlans.length));
        onCopied(mealPlans[0].meal.date);
      }}
      onClose={onClose}
    >
      <Form.Item name="days" label={t.what}>
        <Radio.Group
          options={[
            { value: 1, label: t.day },
            { value: 7, label: t.week },
          ]}
        />
      </Form.Item>
      <FieldRow>
        <Form.Item name="from" label={t.from} rules={[required]}>
          <DateInput />
        </Form.Item>
        <Form.Item name="to" label={t.to} rules={[required]}>
          <DateInput />
        </Form.Item>
      </FieldRow>
      <Form.Item name="replace" valuePropName="checked">
        <Checkbox>{t.replace}</Checkbox>
      </Form.Item>
    </FormDialog>
  );
}

export function ImportPlansDialog({ catalog, onClose }: { catalog: Catalog; onClose(): void }) {
  const { id: branchId } = useBranch();
  return (
    <ImportDialog
      title={t.importTitle}
      onClose={onClose}
      run={(sheet) => mutate(MealPlanImportDocument, { branchId, ...sheet })}
      preview={({ mealPlans }) => (
        <DataTable
          rows={mealPlans ?? []}
          rowKey={({ meal }) => meal.date + meal.period}
          pagination={{ pageSize: 7, showSizeChanger: false, hideOnSinglePage: true }}
          columns={[
            { title: t.meal, width: 190, render: (_, { meal }) => mealName(meal) },
            {
              title: t.offers,
              render: (_, { entries }) =>
                listOf(
                  entries.map(
                    ({ itemId, portions }) => entryName(catalog, itemId) + (portions === null ? "" : ` ×${portions}`),
                  ),
                ),
            },
          ]}
        />
      )}
    >
      <span className="muted">{t.importHelp}</span>
    </ImportDialog>
  );
}
