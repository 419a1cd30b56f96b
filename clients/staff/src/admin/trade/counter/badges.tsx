import { Flex } from "antd";
import type { BadgeInput } from "../../../schema.graphql";
import { ask } from "../../../shared/client";
import { texts } from "../../../shared/i18n";
import { StatusTag } from "../../kit/StatusTag";
import { useFormat } from "../../kit/useFormat";
import { CounterBadgeDocument, type CounterHolderFragment } from "./counter.graphql";

const t = texts({
  FROZEN: ["Frozen", "已冻结"],
  LEFT: ["Has left", "已离开"],
  balance: [
    (cash: string, subsidy: string) => `Cash ${cash} · Subsidy ${subsidy}`,
    (cash: string, subsidy: string) => `现金 ${cash} · 补贴 ${subsidy}`,
  ],
});

export interface Identified {
  shown: BadgeInput;
  holder: CounterHolderFragment;
}

export async function identify(branchId: string, text: string): Promise<Identified | undefined> {
  // A badge's number may have 18 digits too.
  const readings: BadgeInput[] = [...(/^\d{18}$/.test(text) ? [{ payCode: text }] : []), { badgeNumber: text }];
  for (const shown of readings) {
    const { badgeHolder: holder } = await ask(CounterBadgeDocument, { branchId, member: shown });
    if (holder) return { shown, holder };
  }
  return undefined;
}

export function Holder({ holder: { name, department, status, wallet } }: { holder: CounterHolderFragment }) {
  const { money } = useFormat();
  return (
    <div>
      <Flex gap={8} align="center" wrap>
        <strong>{name}</strong>
        <span className="muted">{department}</span>
        {status !== "ACTIVE" && <StatusTag tone="error">{t[status]}</StatusTag>}
      </Flex>
      {t.balance(money(wallet.cash), money(wallet.subsidy))}
    </div>
  );
}
