import { Form, Input, Select } from "antd";
import type { MenuVersionInput } from "../../schema.graphql";
import { optionsOf } from "../../shared/i18n";
import { mealPeriodLabels, weekdayLabels } from "../../shared/labels";
import { words } from "../../shared/words";
import { FormSection } from "../catalog/formParts";
import type { Catalog } from "../catalog/wholeCatalog";
import { required } from "../kit/ApiForm";
import { send } from "../kit/actions";
import { DateInput } from "../kit/dateInputs";
import { FormDialog } from "../kit/FormDialog";
import { useBranch } from "../shell/scope";
import { EntryFields } from "./EntryFields";
import { MenuVersionCreateDocument, MenuVersionUpdateDocument, type VersionRowFragment } from "./versions.graphql";
import { t } from "./versionTexts";

interface Props {
  version?: VersionRowFragment;
  catalog: Catalog;
  onClose(): void;
}

export function VersionDialog({ version, catalog, onClose }: Props) {
  const { id: branchId } = useBranch();

  function submit({ weekdays, periods, ...rest }: MenuVersionInput) {
    const input = { ...rest, weekdays: weekdays?.length ? weekdays : null, periods: periods?.length ? periods : null };
    return version
      ? send(MenuVersionUpdateDocument, { id: version.id, input })
      : send(MenuVersionCreateDocument, { branchId, input });
  }

  return (
    <FormDialog<MenuVersionInput>
      drawer
      width={760}
      className="long-form"
      title={version ? t.edit : t.add}
      initialValues={{
        ...version,
        weekdays: version?.weekdays ?? [],
        periods: version?.periods ?? [],
        entries: version?.entries.map(({ item, price, portions }) => ({ itemId: item.id, price, portions })) ?? [],
      }}
      submit={submit}
      onClose={onClose}
    >
      <div className="form-row">
        <Form.Item name="name" label={words.name} rules={[required]} className="form-wide">
          <Input />
        </Form.Item>
        <Form.Item name="firstDay" label={t.firstDay}>
          <DateInput placeholder={t.whenPublished} />
        </Form.Item>
        <Form.Item name="lastDay" label={t.lastDay}>
          <DateInput placeholder={t.untilWithdrawn} />
        </Form.Item>
      </div>
      <div className="form-row">
        <Form.Item name="weekdays" label={t.weekdays}>
          <Select mode="multiple" allowClear placeholder={t.everyDay} options={optionsOf(weekdayLabels)} />
        </Form.Item>
        <Form.Item name="periods" label={t.periods}>
          <Select mode="multiple" allowClear placeholder={t.everyMeal} options={optionsOf(mealPeriodLabels)} />
        </Form.Item>
      </div>
      <FormSection title={t.items} hint={t.itemsHint}>
        <EntryFields catalog={catalog} />
      </FormSection>
    </FormDialog>
  );
}
