import { Button, Form, Input, InputNumber, Select } from "antd";
import { useState } from "react";
import { optionsOf, texts } from "../../shared/i18n";
import { allergenLabels } from "../../shared/labels";
import { required } from "../kit/ApiForm";
import { MoneyInput, validMoney } from "../kit/MoneyInput";
import { MoreButton, RemoveButton } from "./formParts";
import { NutritionFields } from "./NutritionFields";

const t = texts({
  group: ["What is chosen", "规格名称"],
  groupExample: ["Such as Spiciness", "如：辣度"],
  nthGroup: [(n: number) => `group ${n}`, (n: number) => `第 ${n} 组规格`],
  min: ["At least", "最少选"],
  max: ["At most", "最多选"],
  option: ["Option", "选项"],
  nthOption: [(n: number) => `option ${n}`, (n: number) => `第 ${n} 个选项`],
  extra: ["Surcharge", "加价"],
  allergens: ["Allergens added", "新增过敏原"],
  nutrition: ["Nutrition", "营养"],
  addOption: ["Add an option", "添加选项"],
  addGroup: ["Add a group of options", "添加规格"],
});

function OptionRow({ index, onRemove }: { index: number; onRemove?(): void }) {
  const [nutritionShown, setNutritionShown] = useState(false);
  return (
    <div className="option-row">
      <div className="form-row">
        <Form.Item name={[index, "name"]} rules={[required]} className="form-wide">
          <Input aria-label={t.option} placeholder={t.option} />
        </Form.Item>
        <Form.Item name={[index, "priceDelta"]} style={{ flexBasis: 90 }} rules={[validMoney]}>
          <MoneyInput aria-label={t.extra} placeholder={t.extra} />
        </Form.Item>
        <Form.Item name={[index, "allergens"]} className="form-wide">
          <Select
            mode="multiple"
            aria-label={t.allergens}
            placeholder={t.allergens}
            showSearch={{ optionFilterProp: "label" }}
            options={optionsOf(allergenLabels)}
          />
        </Form.Item>
        <Button
          type="link"
          style={{ paddingInline: 0 }}
          aria-expanded={nutritionShown}
          onClick={() => setNutritionShown(!nutritionShown)}
        >
          {t.nutrition}
        </Button>
        <RemoveButton what={t.nthOption(index + 1)} disabled={!onRemove} onClick={onRemove} />
      </div>
      {/* Hidden and not left out, since a form sends only the fields that it has. */}
      <div hidden={!nutritionShown}>
        <NutritionFields within={[index]} />
      </div>
    </div>
  );
}

function Group({ index, onRemove }: { index: number; onRemove(): void }) {
  return (
    <div className="form-card">
      <div className="form-row">
        <Form.Item name={[index, "name"]} label={t.group} rules={[required]} className="form-wide">
          <Input placeholder={t.groupExample} />
        </Form.Item>
        <Form.Item name={[index, "minChoices"]} label={t.min} rules={[required]}>
          <InputNumber min={0} precision={0} />
        </Form.Item>
        <Form.Item name={[index, "maxChoices"]} label={t.max} rules={[required]}>
          <InputNumber min={1} precision={0} />
        </Form.Item>
        <RemoveButton className="form-beside-label" what={t.nthGroup(index + 1)} onClick={onRemove} />
      </div>
      <Form.List name={[index, "options"]}>
        {(options, { add, remove }) => (
          <>
            {options.map(({ key, name }) => (
              <OptionRow key={key} index={name} onRemove={options.length > 1 ? () => remove(name) : undefined} />
            ))}
            <MoreButton type="link" size="small" onClick={() => add({})}>
              {t.addOption}
            </MoreButton>
          </>
        )}
      </Form.List>
    </div>
  );
}

export function OptionFields() {
  return (
    <Form.List name="optionGroups">
      {(groups, { add, remove }) => (
        <>
          {groups.map(({ key, name }) => (
            <Group key={key} index={name} onRemove={() => remove(name)} />
          ))}
          <MoreButton onClick={() => add({ minChoices: 0, maxChoices: 1, options: [{}] })}>{t.addGroup}</MoreButton>
        </>
      )}
    </Form.List>
  );
}
