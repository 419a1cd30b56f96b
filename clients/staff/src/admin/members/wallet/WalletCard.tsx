import { Button, Card, Flex } from "antd";
import { useState } from "react";
import type { WalletFund } from "../../../schema.graphql";
import { listOf } from "../../../shared/i18n";
import { useFormat } from "../../kit/useFormat";
import { useScope } from "../../shell/scope";
import type { MemberRowFragment } from "../members.graphql";
import { funds } from "../memberTexts";
import { AdjustDialog, CreditDialog } from "./WalletDialogs";
import { t } from "./walletTexts";

interface Grant {
  left: number;
  validFrom: string | null;
  expiresOn: string | null;
}

export function WalletCard({ member, grants }: { member: MemberRowFragment; grants: readonly Grant[] }) {
  const { money, date } = useFormat();
  const { can, branch } = useScope();
  const [dialog, setDialog] = useState<WalletFund | "adjust">();
  const close = () => setDialog(undefined);
  const days = ({ validFrom, expiresOn }: Grant) =>
    listOf([
      ...(validFrom && (!branch || validFrom > branch.today) ? [t.from(date(validFrom))] : []),
      expiresOn ? t.until(date(expiresOn)) : t.never,
    ]);
  const actions = can("MANAGE_WALLETS") && member.status !== "LEFT" && (
    <Flex gap={8}>
      <Button onClick={() => setDialog("CASH")}>{t.topUp}</Button>
      <Button onClick={() => setDialog("SUBSIDY")}>{t.grant}</Button>
      <Button onClick={() => setDialog("adjust")}>{t.adjust}</Button>
    </Flex>
  );
  return (
    <Card role="region" aria-label={t.wallet} title={<h2>{t.wallet}</h2>} extra={actions}>
      <Flex gap={24}>
        <div style={{ flex: 2 }}>
          <div className="muted">{funds.CASH}</div>
          <div className="member-amount">{money(member.wallet.cash)}</div>
        </div>
        <div style={{ flex: 3 }}>
          <div className="muted">{funds.SUBSIDY}</div>
          <div className="member-amount">{money(member.wallet.subsidy)}</div>
          <ul className="member-grants muted">
            {grants.map((grant) => (
              <li key={`${grant.validFrom} ${grant.expiresOn}`}>{`${money(grant.left)} · ${days(grant)}`}</li>
            ))}
          </ul>
        </div>
      </Flex>
      {dialog === "adjust" ? (
        <AdjustDialog member={member} onClose={close} />
      ) : (
        dialog && <CreditDialog member={member} fund={dialog} onClose={close} />
      )}
    </Card>
  );
}
