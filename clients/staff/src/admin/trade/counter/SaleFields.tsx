import { useQuery } from "@apollo/client/react";
import { Flex, Input, Radio, Select } from "antd";
import type { Fulfilment } from "../../../schema.graphql";
import { fulfilmentLabels } from "../../../shared/labels";
import { useBranch, useScope } from "../../shell/scope";
import { t } from "../orders/orderTexts";
import { slotOptions } from "../orders/parts";
import { type CounterMenuFragment, type CounterMenuQuery, CounterTablesDocument } from "./counter.graphql";
import type { SaleDetails } from "./sale";

export type CounterBranch = NonNullable<CounterMenuQuery["branch"]>;

interface Props {
  branch: CounterBranch;
  menu: CounterMenuFragment;
  details: SaleDetails & { fulfilment: Fulfilment };
  onChange(details: SaleDetails): void;
}

function TableSelect({ branch, details, onChange }: Props) {
  const { data, loading } = useQuery(CounterTablesDocument, {
    variables: { branchId: useBranch().id },
    fetchPolicy: "no-cache",
  });
  // Where tables are tracked, an order goes to the party that is seated there.
  const field = branch.tableMode === "UNTRACKED" ? "tableId" : "visitId";
  const options = data?.tables?.flatMap(({ id, name, visit }) => {
    const value = field === "tableId" ? id : visit?.id;
    return value ? [{ value, label: name }] : [];
  });
  return (
    <Select
      allowClear
      aria-label={t.table}
      placeholder={t.table}
      loading={loading}
      showSearch={{ optionFilterProp: "label" }}
      options={options}
      value={details[field]}
      onChange={(value) => onChange({ ...details, [field]: value })}
    />
  );
}

/** Who a sale is for, and how it reaches them. */
export function SaleFields(props: Props) {
  const { branch, menu, details, onChange } = props;
  const { can } = useScope();
  const { fulfilment, name, note } = details;
  const text = (field: "name" | "note" | "phone" | "address", label: string) => (
    <Input
      aria-label={label}
      placeholder={label}
      value={details[field]}
      onChange={({ target }) => onChange({ ...details, [field]: target.value || undefined })}
    />
  );
  return (
    <Flex vertical gap={8}>
      {branch.fulfilments.length > 1 && (
        <Radio.Group
          block
          optionType="button"
          aria-label={t.way}
          value={fulfilment}
          options={branch.fulfilments.map((value) => ({ value, label: fulfilmentLabels[value] }))}
          onChange={({ target }) => onChange({ name, note, fulfilment: target.value })}
        />
      )}
      {fulfilment === "PICKUP" && menu.pickupSlots.length > 0 && (
        <Select
          allowClear
          aria-label={t.slot}
          placeholder={t.slot}
          options={slotOptions(menu.pickupSlots)}
          value={details.pickupSlotId}
          onChange={(pickupSlotId) => onChange({ ...details, pickupSlotId })}
        />
      )}
      {fulfilment === "DINE_IN" && can("SERVE_TABLES") && <TableSelect {...props} />}
      {fulfilment === "DELIVERY" && text("address", t.address)}
      {fulfilment === "DELIVERY" && text("phone", t.phone)}
      <Flex gap={8}>
        {text("name", t.diner)}
        {text("note", t.note)}
      </Flex>
    </Flex>
  );
}
