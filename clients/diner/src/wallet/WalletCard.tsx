import { type ReactNode, useState } from "react";
import { type Member, useAccount } from "@/account/useAccount";
import { useFormats } from "@/branches/context";
import { t } from "@/lib/language";
import { usePayment } from "@/payments/usePayment";
import { Button, Text, View } from "@/ui/elements";
import { Icon } from "@/ui/Icon";
import { PayCodeSheet } from "./PayCodeSheet";
import { TopUpSheet } from "./TopUpSheet";

export function WalletCard({ member }: { member: Member }): ReactNode {
  const [{ money }, paying] = [useFormats(), usePayment()];
  const methods = useAccount().methods.filter((method) => method !== "WALLET");
  const [sheet, setSheet] = useState<"top-up" | "code" | null>(null);
  const close = () => setSheet(null);
  const balances = [
    { name: t("Cash", "余额"), amount: member.wallet.cash },
    { name: t("Subsidy", "补贴"), amount: member.wallet.subsidy },
  ];
  return (
    <>
      <View className="wallet">
        <View className="spread">
          {balances.map(({ name, amount }) => (
            <View key={name} className="grow" role="group" label={name}>
              <View className="small wallet-name">{name}</View>
              <View className="wallet-amount">{money(amount)}</View>
            </View>
          ))}
        </View>
        <View className="actions">
          <Button className="pill wallet-action" onPress={() => setSheet("code")}>
            <Icon name="scan" />
            <Text>{t("Pay code", "付款码")}</Text>
          </Button>
          {methods.length > 0 && (
            <Button className="pill wallet-action" onPress={() => setSheet("top-up")}>
              <Icon name="plus" />
              <Text>{t("Top up", "充值")}</Text>
            </Button>
          )}
        </View>
      </View>
      {sheet === "code" && <PayCodeSheet member={member} onClose={close} />}
      {sheet === "top-up" && <TopUpSheet methods={methods} onStarted={paying.follow} onClose={close} />}
      {paying.sheet}
    </>
  );
}
