import { AutoComplete, Form, Input, Select, Switch } from "antd";
import type { CategoryInput } from "../../schema.graphql";
import { optionsOf } from "../../shared/i18n";
import { mealPeriodLabels } from "../../shared/labels";
import { words } from "../../shared/words";
import { required } from "../kit/ApiForm";
import { send } from "../kit/actions";
import { FormDialog } from "../kit/FormDialog";
import { useBranch } from "../shell/scope";
import { CategoryCreateDocument, type CategoryRowFragment, CategoryUpdateDocument } from "./categories.graphql";
import { holdsLabels, t } from "./categoryTexts";

interface Props {
  category?: CategoryRowFragment;
  /** Those in use already, to suggest. */
  stations: string[];
  onClose(): void;
}

export function CategoryDialog({ category, stations, onClose }: Props) {
  const branch = useBranch();

  function submit({ kind, station, periods, ...rest }: CategoryInput) {
    // An omitted field would stay as it is, so a cleared one is sent as null.
    const input = { ...rest, kind: kind ?? null, station: station || null, periods: periods?.length ? periods : null };
    return category
      ? send(CategoryUpdateDocument, { id: category.id, input })
      : send(CategoryCreateDocument, { branchId: branch.id, input });
  }

  return (
    <FormDialog<CategoryInput>
      title={category ? t.edit : t.add}
      initialValues={{ enabled: true, mains: true, ...category, periods: category?.periods ?? [] }}
      submit={submit}
      onClose={onClose}
    >
      <Form.Item name="name" label={words.name} rules={[required]}>
        <Input />
      </Form.Item>
      <Form.Item name="kind" label={t.holds}>
        <Select allowClear placeholder={t.both} options={optionsOf(holdsLabels)} />
      </Form.Item>
      <Form.Item name="station" label={t.station}>
        <AutoComplete allowClear placeholder={t.everyStation} options={stations.map((value) => ({ value }))} />
      </Form.Item>
      <Form.Item name="periods" label={t.periods} extra={t.periodsHint}>
        <Select mode="multiple" allowClear placeholder={t.everyMeal} options={optionsOf(mealPeriodLabels)} />
      </Form.Item>
      <Form.Item name="mains" label={t.mains} extra={t.mainsHint}>
        <Switch />
      </Form.Item>
      <Form.Item name="enabled" label={t.shown}>
        <Switch />
      </Form.Item>
    </FormDialog>
  );
}
