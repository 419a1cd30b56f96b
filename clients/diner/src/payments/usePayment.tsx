import { type ReactNode, useEffect, useState } from "react";
import { mutate } from "@/api/client";
import { Failure } from "@/api/failure";
import { useAction, useQuery } from "@/api/hooks";
import { refreshQueries } from "@/api/queries";
import { session } from "@/api/session";
import { useFormats } from "@/branches/context";
import { PaymentQuery, SandboxSettleMutation } from "@/generated/operations";
import type { PayerClient, PaymentFragment, PaymentOutcome } from "@/generated/types";
import { t } from "@/lib/language";
import { METHODS } from "@/lib/words";
import { platform } from "@/platform";
import { Submit } from "@/ui/controls";
import { Button, View } from "@/ui/elements";
import { QrCode } from "@/ui/QrCode";
import { Sheet } from "@/ui/Sheet";
import { toast } from "@/ui/toast";

const POLL_MS = 2000;

/** `returnPath` is where Stripe sends the payer back to. */
export function payerClient(returnPath: string): PayerClient {
  return { returnPath, wechatApp: session.get()?.way === "wechat" ? platform.wechatApp : null };
}

const failed = (): string => t("The payment did not go through.", "支付未成功。");

function PendingSheet({ payment, onClose }: { payment: PaymentFragment; onClose(): void }): ReactNode {
  const [{ money }, action] = [useFormats(), useAction()];
  // Only the provider's word to the server counts.
  const status = useQuery(PaymentQuery, { id: payment.id }, { everyMs: POLL_MS }).data?.payment?.status ?? "PENDING";
  useEffect(() => {
    if (status === "PENDING") return;
    toast(status === "SUCCEEDED" ? t("Payment received", "支付成功") : failed());
    onClose();
    void refreshQueries();
  }, [status, onClose]);

  const settle = (outcome: PaymentOutcome) =>
    action.run(() => mutate(SandboxSettleMutation, { paymentId: payment.id, outcome }));
  const sandbox = payment.method === "SANDBOX";
  const qrCode = payment.checkout?.qrCode;
  const footer = sandbox && (
    <>
      <Submit action={action} onPress={() => settle("SUCCEEDED")}>
        {t("Confirm payment", "确认支付")}
      </Submit>
      <Button className="button quiet" onPress={() => settle("FAILED")}>
        {t("Pretend that it failed", "模拟支付失败")}
      </Button>
    </>
  );
  return (
    <Sheet title={t(...METHODS[payment.method])} footer={footer} onClose={onClose}>
      <View className="centred">
        <View className="amount">{money(payment.amount)}</View>
        {qrCode && <QrCode text={qrCode} label={t("QR code for WeChat Pay", "微信支付二维码")} />}
        <View className="muted">
          {sandbox
            ? t("Nothing real is charged.", "不会产生实际扣款。")
            : qrCode
              ? t("Scan this with WeChat to pay.", "请使用微信扫码支付。")
              : t("Waiting for the payment to be confirmed…", "正在确认支付结果…")}
        </View>
      </View>
    </Sheet>
  );
}

export interface Paying {
  /** Takes the diner through an attempt that has been started, by whichever way it needs. */
  follow(payment: PaymentFragment): Promise<void>;
  /** For the page to show. */
  sheet: ReactNode;
}

export function usePayment(): Paying {
  const [pending, setPending] = useState<PaymentFragment | null>(null);
  return {
    sheet: pending && <PendingSheet payment={pending} onClose={() => setPending(null)} />,
    async follow(payment) {
      const { status, checkout } = payment;
      if (status === "SUCCEEDED") return;
      if (status !== "PENDING") throw new Failure("PAYMENT_FAILED", failed());
      if (checkout?.url) return platform.leaveFor?.(checkout.url);
      if (!checkout?.wechat || (await platform.wechatPay(checkout.wechat))) setPending(payment);
    },
  };
}
