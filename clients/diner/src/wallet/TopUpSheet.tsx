import { type ReactNode, useState } from "react";
import { mutate, once } from "@/api/client";
import { invalid } from "@/api/failure";
import { present } from "@/api/http";
import { useBranch, useFormats } from "@/branches/context";
import { TopUpMutation } from "@/generated/operations";
import type { PaymentFragment, PaymentMethod } from "@/generated/types";
import { t } from "@/lib/language";
import { parseMoney } from "@/lib/money";
import { MethodPicker, useMethod } from "@/payments/MethodPicker";
import { payerClient } from "@/payments/usePayment";
import { webPath } from "@/shell/navigation";
import { Choices, Field } from "@/ui/controls";
import { ActionSheet } from "@/ui/Sheet";

const USUAL = ["50", "100", "200", "500"];

interface Props {
  methods: PaymentMethod[];
  onStarted(payment: PaymentFragment): Promise<void>;
  onClose(): void;
}

export function TopUpSheet({ methods, onStarted, onClose }: Props): ReactNode {
  const [branch, { money }] = [useBranch(), useFormats()];
  const { currency } = branch.restaurant;
  const [typed, setTyped] = useState("100");
  const amount = parseMoney(typed, currency);
  const [method, setMethod] = useMethod(methods, amount ?? 0);
  const topUp = async () => {
    if (!amount) throw invalid("amount", t("Enter an amount, such as 50.", "请输入金额，例如 50。"));
    const wanted = {
      branchId: branch.id,
      amount,
      method: present(method),
      client: payerClient(webPath("wallet", { from: "payment" })),
    };
    const { payment } = await once(wanted, (input) => mutate(TopUpMutation, { input }));
    await onStarted(present(payment));
  };
  return (
    <ActionSheet
      title={t("Top up", "充值")}
      verb={`${t("Pay", "支付")} ${amount ? money(amount) : ""}`}
      work={topUp}
      onClose={onClose}
    >
      <Choices
        look="segments"
        label={t("Usual amounts", "常用金额")}
        choices={USUAL.map((value) => ({ value, name: money(parseMoney(value, currency) ?? 0) }))}
        chosen={[typed]}
        onPress={setTyped}
      />
      <Field kind="decimal" label={t("Amount", "金额")} value={typed} onChange={setTyped} />
      <MethodPicker methods={methods} value={method} onChange={setMethod} />
    </ActionSheet>
  );
}
