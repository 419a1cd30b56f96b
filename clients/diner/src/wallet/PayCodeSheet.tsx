import { type ReactNode, useEffect, useState } from "react";
import type { Member } from "@/account/useAccount";
import { mutate } from "@/api/client";
import { useAction } from "@/api/hooks";
import { present } from "@/api/http";
import { refreshQueries } from "@/api/queries";
import { useFormats } from "@/branches/context";
import { PayCodeCreateMutation } from "@/generated/operations";
import { now } from "@/lib/clock";
import { t } from "@/lib/language";
import { Button, Text, View } from "@/ui/elements";
import { Countdown, Notice, Problem } from "@/ui/feedback";
import { QrCode } from "@/ui/QrCode";
import { Sheet } from "@/ui/Sheet";

const POLL_MS = 3000;
const RENEW_EARLY_MS = 10_000;

export function PayCodeSheet({ member, onClose }: { member: Member; onClose(): void }): ReactNode {
  const [{ money }, action] = [useFormats(), useAction()];
  const balance = member.wallet.cash + member.wallet.subsidy;
  const [shown, setShown] = useState<{ code: string; expiresAt: string; balance: number } | null>(null);
  const spent = shown ? shown.balance - balance : 0;
  const renew = () =>
    action.run(async () => {
      setShown(null);
      const { payCode } = await mutate(PayCodeCreateMutation, { restaurantId: member.restaurantId });
      setShown({ ...present(payCode), balance });
    });

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new code retires the last
  useEffect(renew, []);
  // The balance tells when the cashier has used it.
  useEffect(() => {
    if (!shown || spent > 0) return;
    const timer = setInterval(
      () => (Date.parse(shown.expiresAt) - now() < RENEW_EARLY_MS ? renew() : refreshQueries()),
      POLL_MS,
    );
    return () => clearInterval(timer);
  });

  return (
    <Sheet title={t("Pay code", "付款码")} onClose={onClose}>
      <Problem of={action.failure} />
      {spent > 0 && (
        <Notice tone="good" icon="check">
          {t(`Paid ${money(spent)}`, `已支付 ${money(spent)}`)}
        </Notice>
      )}
      {shown && spent <= 0 && (
        <View className="centred">
          <QrCode text={shown.code} label={t("QR code for the cashier", "付款二维码")} />
          <Text className="strong figures">{shown.code.replace(/\d{4}(?=\d)/g, "$& ")}</Text>
          <View className="small muted">
            <Text>{t("Show it to the cashier only. Good for ", "仅向收银员出示，有效期还剩 ")}</Text>
            <Countdown until={shown.expiresAt} />
          </View>
        </View>
      )}
      <Button className="button" disabled={action.busy} onPress={renew}>
        {t("New code", "刷新付款码")}
      </Button>
    </Sheet>
  );
}
