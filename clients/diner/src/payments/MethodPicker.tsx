import { type ReactNode, useState } from "react";
import { useAccount } from "@/account/useAccount";
import { useFormats } from "@/branches/context";
import type { PaymentMethod } from "@/generated/types";
import { t } from "@/lib/language";
import { METHODS } from "@/lib/words";
import type { IconName } from "@/ui/Icon";
import { Row } from "@/ui/layout";

const ICONS: Record<PaymentMethod, IconName> = {
  WALLET: "wallet",
  WECHAT_PAY: "chat",
  STRIPE: "card",
  SANDBOX: "card",
  CASH: "shop",
};

/** The method that was chosen or, until then, the first that looks able to pay the amount. */
export function useMethod(
  methods: PaymentMethod[],
  amount: number,
): [PaymentMethod | undefined, (method: PaymentMethod) => void] {
  const wallet = useAccount().member?.wallet;
  const [chosen, choose] = useState<PaymentMethod>();
  const likely = methods.find((method) => method !== "WALLET" || (wallet && wallet.cash + wallet.subsidy >= amount));
  return [chosen && methods.includes(chosen) ? chosen : (likely ?? methods[0]), choose];
}

interface Props {
  methods: PaymentMethod[];
  value: PaymentMethod | undefined;
  /** Whether the kitchen starts before it is paid. */
  later?: boolean;
  onChange(method: PaymentMethod): void;
}

export function MethodPicker({ methods, value, later, onChange }: Props): ReactNode {
  const [wallet, { money }] = [useAccount().member?.wallet, useFormats()];
  const details: Partial<Record<PaymentMethod, string>> = {
    WALLET:
      wallet &&
      t(
        `Subsidy ${money(wallet.subsidy)} · cash ${money(wallet.cash)}`,
        `补贴 ${money(wallet.subsidy)} · 余额 ${money(wallet.cash)}`,
      ),
    SANDBOX: t("For trying things out: nothing is charged", "仅供体验，不会实际扣款"),
    CASH: later
      ? t("Eat first, pay afterwards", "先用餐，后付款")
      : t("The kitchen starts once you have paid", "付款后开始制作"),
  };
  return methods.map((method) => (
    <Row
      key={method}
      icon={ICONS[method]}
      title={t(...METHODS[method])}
      detail={details[method]}
      pressed={method === value}
      onPress={() => onChange(method)}
    />
  ));
}
