import { type ReactNode, useEffect } from "react";
import { MembersOnly } from "@/account/MembersOnly";
import type { Member } from "@/account/useAccount";
import { refreshQueries } from "@/api/queries";
import { useFormats } from "@/branches/context";
import { StatementQuery } from "@/generated/operations";
import type { LedgerEntryKind } from "@/generated/types";
import { dateName } from "@/lib/dates";
import { t, type Words } from "@/lib/language";
import { go } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Button, View } from "@/ui/elements";
import { Card, Fact } from "@/ui/layout";
import { Pages } from "@/ui/Pages";
import { WalletCard } from "./WalletCard";

const KINDS: Record<LedgerEntryKind, Words> = {
  TOP_UP: ["Top-up", "充值"],
  GRANT: ["Subsidy granted", "补贴发放"],
  SPEND: ["Meal", "消费"],
  REFUND: ["Refund", "退款"],
  ADJUSTMENT: ["Adjustment", "调整"],
  EXPIRY: ["Subsidy expired", "补贴过期"],
  PAY_OUT: ["Paid out", "余额退还"],
};

function Terms({ member: { wallet, group } }: { member: Member }): ReactNode {
  const { money } = useFormats();
  if (wallet.grants.length === 0 && !group?.discountPercent) return null;
  return (
    <Card title={t("Your benefits", "我的权益")}>
      {wallet.grants.map(({ left, validFrom, expiresOn }) => {
        const until = expiresOn
          ? t(`until ${dateName(expiresOn)}`, `${dateName(expiresOn)}到期`)
          : t("no expiry", "长期有效");
        const from = validFrom ? t(`from ${dateName(validFrom)}, `, `${dateName(validFrom)}起，`) : "";
        return (
          <Fact key={`${validFrom}${expiresOn}`} name={t(`Subsidy ${from}${until}`, `补贴（${from}${until}）`)}>
            {money(left)}
          </Fact>
        );
      })}
      {typeof group?.subsidyPerMeal === "number" && (
        <Fact name={t("Most subsidy for one meal", "每餐补贴上限")}>{money(group.subsidyPerMeal)}</Fact>
      )}
      {!!group?.discountPercent && (
        <Fact name={t("Discount on dishes", "菜品折扣")}>
          {t(`${group.discountPercent}%`, `减 ${group.discountPercent}%`)}
        </Fact>
      )}
    </Card>
  );
}

function Statement({ restaurantId }: { restaurantId: string }): ReactNode {
  const { money, difference, moment } = useFormats();
  return (
    <Card title={t("Statement", "明细")}>
      <Pages
        query={StatementQuery}
        variables={(after) => ({ restaurantId, after })}
        list={(data) => data.viewer?.wallet?.statement}
        empty={<View className="muted">{t("Nothing yet.", "暂无记录。")}</View>}
        item={({ id, kind, fund, amount, balance, reason, orderId, at }) => {
          const content = (
            <>
              <View className="grow">
                <View className="row-title">{reason ? `${t(...KINDS[kind])} · ${reason}` : t(...KINDS[kind])}</View>
                <View className="small muted">{moment(at)}</View>
              </View>
              <View className="fact-value">
                <View className={amount > 0 ? "strong gain" : "strong"}>{difference(amount)}</View>
                <View className="small muted">{`${fund === "CASH" ? t("Cash", "余额") : t("Subsidy", "补贴")} ${money(balance)}`}</View>
              </View>
            </>
          );
          return orderId ? (
            <Button key={id} className="row" onPress={() => go("order", { id: orderId })}>
              {content}
            </Button>
          ) : (
            <View key={id} className="row">
              {content}
            </View>
          );
        }}
      />
    </Card>
  );
}

// A payer can be back from Stripe before its word has reached the server.
const AFTER_PAYING_POLL_MS = 3000;

function AfterPaying(): ReactNode {
  useEffect(() => {
    const timer = setInterval(refreshQueries, AFTER_PAYING_POLL_MS);
    return () => clearInterval(timer);
  }, []);
  return null;
}

export default branchPage(({ params }) => (
  <Screen title={t("Wallet", "钱包")}>
    {params.from === "payment" && <AfterPaying />}
    <MembersOnly
      icon="wallet"
      title={t("Members have a wallet", "会员专享钱包")}
      detail={t("Top it up, spend your subsidy, and pay in one tap.", "充值、使用补贴，一键付款。")}
    >
      {(member) => (
        <>
          <WalletCard member={member} />
          <Terms member={member} />
          <Statement restaurantId={member.restaurantId} />
        </>
      )}
    </MembersOnly>
  </Screen>
));
