import { type ReactNode, useState } from "react";
import { accepted, send } from "@/api/http";
import { currentToken, endSession, session } from "@/api/session";
import { useBranch } from "@/branches/context";
import { SignOutMutation } from "@/generated/operations";
import { useUnread } from "@/inbox/useUnread";
import { t } from "@/lib/language";
import { useStore } from "@/lib/store";
import { allergenNames } from "@/lib/words";
import { platform } from "@/platform";
import { LanguageSwitch } from "@/shell/LanguageSwitch";
import { go } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Button, Heading, View } from "@/ui/elements";
import { Notice, Waiting } from "@/ui/feedback";
import { Icon } from "@/ui/Icon";
import { Card, Row, Tag } from "@/ui/layout";
import { ActionSheet } from "@/ui/Sheet";
import { WalletCard } from "@/wallet/WalletCard";
import { NameSheet } from "./NameSheet";
import { PasswordSheet } from "./PasswordSheet";
import { type Account, useAccount } from "./useAccount";

async function signOut(): Promise<void> {
  await currentToken();
  await endSession((token) => send(SignOutMutation, {}, token).then(accepted));
}

function Profile({ account: { data, member } }: { account: Account }): ReactNode {
  const stranger = useStore(session)?.way === "wechat" ? t("WeChat diner", "微信用户") : t("Guest", "访客");
  const facts = member && [member.memberNumber, member.department, member.group?.name].filter(Boolean).join(" · ");
  return (
    <View className="profile">
      <View className="avatar avatar-large">
        <Icon name="person" />
      </View>
      <View className="grow">
        <Heading>{data?.viewer?.name ?? member?.name ?? stranger}</Heading>
        <View className="small muted">{facts ?? t("No account is needed to order", "无需注册即可点餐")}</View>
      </View>
      <LanguageSwitch />
    </View>
  );
}

export default branchPage(function MePage() {
  const [branch, account] = [useBranch(), useAccount()];
  const { member, allergens } = account;
  const way = useStore(session)?.way;
  const [sheet, setSheet] = useState<"name" | "password" | "sign-out" | null>(null);
  const unread = useUnread();
  const close = () => setSheet(null);
  return (
    <Screen title={t("Me", "我的")} tab="me">
      {!account.data ? (
        <Waiting on={account} />
      ) : (
        <>
          <Profile account={account} />
          {member && member.status !== "ACTIVE" && (
            <Notice tone="warn">
              {t("Your membership is not active. Ask the canteen's staff.", "您的会员资格已停用，请联系食堂工作人员。")}
            </Notice>
          )}
          {member && <WalletCard member={member} />}
          <Card>
            {member ? (
              <Row icon="wallet" title={t("Wallet statement", "钱包明细")} onPress={() => go("wallet")} />
            ) : (
              <Row
                icon="wallet"
                title={t("Sign in as a member", "会员登录")}
                detail={t("For your wallet, subsidy and discount", "使用钱包、补贴和折扣")}
                onPress={() => go("sign-in")}
              />
            )}
            <Row
              icon="bell"
              title={t("Inbox", "消息")}
              value={unread > 0 && <Tag tone="accent">{t(`${unread} new`, `${unread} 条未读`)}</Tag>}
              onPress={() => go("inbox")}
            />
            <Row icon="people" title={t("Group orders", "拼单")} onPress={() => go("groups")} />
            <Row
              icon="warning"
              title={t("Allergens", "过敏原")}
              detail={allergenNames(allergens)}
              onPress={() => go("allergens")}
            />
            <Row icon="pin" title={t("Addresses", "收货地址")} onPress={() => go("addresses")} />
          </Card>
          <Card>
            <Row
              icon="shop"
              title={t("Change branch", "切换门店")}
              detail={branch.name}
              onPress={() => go("branches")}
            />
            <Row
              icon="person"
              title={t("Name", "称呼")}
              detail={account.data.viewer?.name}
              onPress={() => setSheet("name")}
            />
            {member && <Row icon="lock" title={t("Password", "密码")} onPress={() => setSheet("password")} />}
            <Row icon="shield" title={t("My data", "我的数据")} onPress={() => go("privacy")} />
          </Card>
          {/* A guest could never come back, and WeChat would sign its diner straight in again. */}
          {(way === "member" || (way === "wechat" && !platform.miniProgram)) && (
            <Button className="button quiet" onPress={() => setSheet("sign-out")}>
              {t("Sign out", "退出登录")}
            </Button>
          )}
        </>
      )}
      {sheet === "name" && <NameSheet current={account.data?.viewer?.name} onClose={close} />}
      {sheet === "password" && member && <PasswordSheet member={member} onClose={close} />}
      {sheet === "sign-out" && (
        <ActionSheet
          title={t("Sign out?", "退出登录？")}
          verb={t("Sign out", "退出登录")}
          work={signOut}
          onClose={close}
        >
          <View className="muted">
            {t("Your orders and wallet stay with your account.", "订单和钱包会保留在您的账号中。")}
          </View>
        </ActionSheet>
      )}
    </Screen>
  );
});
