import { type ReactNode, useEffect } from "react";
import { useAccount } from "@/account/useAccount";
import { mutate, once } from "@/api/client";
import { useAction } from "@/api/hooks";
import { present } from "@/api/http";
import { useFormats } from "@/branches/context";
import { PaymentStartMutation } from "@/generated/operations";
import type { OrderFragment, PaymentMethod } from "@/generated/types";
import { t } from "@/lib/language";
import { MethodPicker, useMethod } from "@/payments/MethodPicker";
import { payerClient, usePayment } from "@/payments/usePayment";
import { webPath } from "@/shell/navigation";
import { Submit } from "@/ui/controls";
import { Button, Text } from "@/ui/elements";
import { Notice } from "@/ui/feedback";
import { Card } from "@/ui/layout";
import { payOnArrival } from "./payOnArrival";

/** Shown while the order can be paid. */
export function OrderPayment({ order }: { order: OrderFragment }): ReactNode {
  const [{ methods, data }, { money }, action, paying] = [useAccount(), useFormats(), useAction(), usePayment()];
  const [method, setMethod] = useMethod(methods, order.amountDue);
  const orderId = order.id;

  const pay = (method: PaymentMethod, allowPartial = false) =>
    action.run(async () => {
      const client = payerClient(webPath("order", { id: orderId }));
      const { payment } = await once({ orderId, method, allowPartial, client }, (input) =>
        mutate(PaymentStartMutation, { input }),
      );
      await paying.follow(present(payment));
    });

  // biome-ignore lint/correctness/useExhaustiveDependencies: once, on arriving from checkout
  useEffect(() => {
    const wanted = payOnArrival.get();
    if (wanted?.orderId !== orderId) return;
    payOnArrival.set(null);
    setMethod(wanted.method);
    pay(wanted.method);
  }, []);

  const due = money(order.amountDue);
  if (!method)
    return (
      data && (
        <Notice tone="warn" icon="shop">
          {t(`Please pay ${due} at the counter.`, `请到柜台支付 ${due}。`)}
        </Notice>
      )
    );
  return (
    <Card title={t("Pay with", "支付方式")}>
      <MethodPicker methods={methods} value={method} onChange={setMethod} />
      <Submit action={action} onPress={() => pay(method)}>
        <Text>{t("Pay", "支付")}</Text>
        <Text>{due}</Text>
      </Submit>
      {action.failure?.code === "INSUFFICIENT_FUNDS" && (
        <Button className="button" onPress={() => pay("WALLET", true)}>
          {t("Use what the wallet has, and pay the rest another way", "先用钱包抵扣，不足部分另行支付")}
        </Button>
      )}
      {paying.sheet}
    </Card>
  );
}
