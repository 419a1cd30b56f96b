import { type ReactNode, useState } from "react";
import { useAccount } from "@/account/useAccount";
import { AddressPicker, useAddressChoice } from "@/addresses/AddressPicker";
import type { Action } from "@/api/hooks";
import { scanTable } from "@/branches/BranchList";
import { useBranch, useFormats } from "@/branches/context";
import { seat } from "@/branches/place";
import { CartLines } from "@/cart/CartLines";
import { Totals } from "@/cart/Totals";
import type { FilledCart } from "@/cart/WithCart";
import type { Fulfilment, PaymentMethod } from "@/generated/types";
import { t } from "@/lib/language";
import { range } from "@/lib/lists";
import { useStore } from "@/lib/store";
import { FULFILMENTS, tableName } from "@/lib/words";
import { MethodPicker, useMethod } from "@/payments/MethodPicker";
import { platform } from "@/platform";
import { go } from "@/shell/navigation";
import { ChoiceField, Choices, Field, Submit } from "@/ui/controls";
import { Text } from "@/ui/elements";
import { Notice, Problem } from "@/ui/feedback";
import { Card, Dock, Row } from "@/ui/layout";
import { DeliveryTime } from "./DeliveryTime";
import { type Attempt, newAttempt } from "./placing";
import { SlotPicker } from "./SlotPicker";

interface Props extends FilledCart {
  fulfilment: Fulfilment;
  action: Action;
  onFulfilment(fulfilment: Fulfilment): void;
  onSubmit(attempt: Attempt): void;
}

function TableChoice(): ReactNode {
  const table = useStore(seat);
  if (table) {
    return (
      <Row
        icon="table"
        title={tableName(table.name)}
        detail={t("We will bring it to you", "餐品将送到您的桌上")}
        onPress={() => go("table")}
      />
    );
  }
  const title = t("Scan your table's code to have it brought to you.", "扫描桌码，餐品将送到您的桌上。");
  return platform.scan ? (
    <Row icon="scan" title={title} onPress={scanTable} />
  ) : (
    <Notice tone="plain" icon="scan">
      {title}
    </Notice>
  );
}

export function CheckoutForm({ menu, cart, quote, fulfilment, action, onFulfilment, onSubmit }: Props): ReactNode {
  const [branch, formats, account, table] = [useBranch(), useFormats(), useAccount(), useStore(seat)];
  const [pickupSlotId, setSlot] = useState<string | null>(null);
  const [deliverAt, setDeliverAt] = useState<string | null>(null);
  const [tableware, setTableware] = useState<number | null>(null);
  const [note, setNote] = useState("");
  const address = useAddressChoice(fulfilment === "DELIVERY");
  const later = branch.payLater.includes(fulfilment);
  const methods: PaymentMethod[] = later || branch.payAtCounter ? [...account.methods, "CASH"] : account.methods;
  const [method, setMethod] = useMethod(methods, quote.total);

  const paysNow = quote.total > 0 && method !== undefined && method !== "CASH";
  const submit = () => {
    const destination = {
      PICKUP: { pickupSlotId, tableware },
      DINE_IN: table?.visitId ? { visitId: table.visitId } : { tableToken: table?.token },
      DELIVERY: { addressId: address.id, deliverAt, tableware },
    }[fulfilment];
    const payFromWallet = paysNow && method === "WALLET";
    const input = {
      branchId: branch.id,
      meal: menu.meal,
      fulfilment,
      note: note.trim() || null,
      expectedTotal: quote.total,
    };
    onSubmit(newAttempt({ ...input, ...destination, payFromWallet }, paysNow && !payFromWallet ? method : null));
  };

  const badLine = quote.lines.some(({ problem }) => problem);
  const total = formats.money(quote.total);
  const refusal =
    action.failure?.code === "PRICE_CHANGED"
      ? { message: t(`The total is now ${total}. Nothing was ordered.`, `合计已变为 ${total}，订单尚未提交。`) }
      : // What is wrong with one line is said at that line, for as long as it is true.
        !(action.failure?.isAt("lines") && action.failure.field.some((step) => /^\d+$/.test(step))) && action.failure;
  const minimum = quote.problem?.code === "BELOW_MINIMUM" && formats.money(branch.delivery?.minimum ?? 0);
  const needsAddress = fulfilment === "DELIVERY" && branch.delivery && address.loaded && !address.id;
  const obstacle = badLine
    ? { message: t("Change or remove the marked dishes.", "请调整或移除标出的菜品。") }
    : minimum
      ? { message: t(`Delivery starts at ${minimum}.`, `满 ${minimum} 起送。`) }
      : (quote.problem ?? (needsAddress ? { message: t("Add an address to deliver to.", "请添加收货地址。") } : null));

  return (
    <>
      <Card title={formats.meal(menu.meal)}>
        {branch.fulfilments.length > 1 && (
          <Choices
            look="segments"
            label={t("Way to eat", "用餐方式")}
            choices={branch.fulfilments.map((value) => ({ value, name: t(...FULFILMENTS[value]) }))}
            chosen={[fulfilment]}
            onPress={onFulfilment}
          />
        )}
        {fulfilment === "PICKUP" && <SlotPicker meal={menu.meal} value={pickupSlotId} onChange={setSlot} />}
        {fulfilment === "DINE_IN" && <TableChoice />}
        {fulfilment === "DELIVERY" && (
          <>
            <AddressPicker choice={address} />
            <DeliveryTime menu={menu} value={deliverAt} onChange={setDeliverAt} />
          </>
        )}
      </Card>
      <Card title={t("Your order", "已选菜品")}>
        <CartLines menu={menu} cart={cart} />
        <Totals of={quote} />
      </Card>
      {quote.total > 0 && methods.length > 0 && (
        <Card title={t("Pay with", "支付方式")}>
          <MethodPicker methods={methods} value={method} later={later} onChange={setMethod} />
        </Card>
      )}
      <Card>
        <Field
          name="note"
          failure={action.failure}
          label={t("Note for the kitchen", "备注")}
          placeholder={t("Less oil, no coriander…", "少油、不要香菜…")}
          maxLength={500}
          value={note}
          onChange={setNote}
        />
        {fulfilment !== "DINE_IN" && (
          <ChoiceField
            look="strip"
            label={t("Tableware", "餐具")}
            choices={[
              { value: null, name: t("As needed", "按餐量提供") },
              ...range(11).map((value) => ({
                value,
                name: value ? t(`${value}`, `${value} 份`) : t("None", "无需餐具"),
              })),
            ]}
            chosen={[tableware]}
            onPress={setTableware}
          />
        )}
      </Card>
      <Dock>
        <Problem of={obstacle ?? refusal} />
        <Submit
          action={{ busy: action.busy, failure: undefined }}
          disabled={!!obstacle || !cart.settled}
          onPress={submit}
        >
          <Text>{paysNow ? t("Pay", "支付") : t("Place order", "提交订单")}</Text>
          <Text>{total}</Text>
        </Submit>
      </Dock>
    </>
  );
}
