import type { ReactNode } from "react";
import { useAccount } from "@/account/useAccount";
import { useBranch } from "@/branches/context";
import { groupDraft } from "@/branches/place";
import { CartBar } from "@/cart/CartBar";
import { useCart, useUsualFulfilment } from "@/cart/useCart";
import { unanswered } from "@/checkout/placing";
import type { MenuFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { useStore } from "@/lib/store";
import { go } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { useVisit } from "@/tables/useVisit";
import { Notice, Waiting } from "@/ui/feedback";
import { Card, Empty, Row } from "@/ui/layout";
import { MenuHeader } from "./MenuHeader";
import { MenuList } from "./MenuList";
import { useMenu } from "./useMenu";

function Notices({ menu }: { menu: MenuFragment }): ReactNode {
  const [branch, account, group] = [useBranch(), useAccount(), useStore(groupDraft)];
  return (
    <>
      {useStore(unanswered) && (
        <Card>
          <Row
            icon="warning"
            title={t("Your last order may have gone through", "上一笔订单可能已提交")}
            detail={t("Finish it before you order again", "请先完成该订单，再继续点餐")}
            onPress={() => go("checkout")}
          />
        </Card>
      )}
      {!menu.orderable && (
        <Notice tone="warn" icon="clock">
          {branch.open
            ? t("This meal is not taking orders. Choose another above.", "本餐次暂不接单，请在上方选择其他餐次。")
            : t("This branch is closed for now.", "本店暂停营业。")}
        </Notice>
      )}
      {group && (
        <Notice tone="accent" icon="people">
          {t("Choose your own dishes for the group order.", "请为拼单选择您自己的菜品。")}
        </Notice>
      )}
      {branch.membersOnly && account.data && !account.member && (
        <Card>
          <Row
            icon="lock"
            title={t("Only members can order here", "本店仅限会员点餐")}
            value={t("Sign in", "登录")}
            onPress={() => go("sign-in")}
          />
        </Card>
      )}
    </>
  );
}

export default branchPage(function MenuPage() {
  const [branch, query] = [useBranch(), useMenu()];
  const menu = query.data?.menu;
  useVisit();
  const cart = useCart(menu, useUsualFulfilment());
  return (
    <Screen title={branch.name} tab="menu" header={<MenuHeader menu={menu} />}>
      {menu === undefined && <Waiting on={query} />}
      {menu === null && (
        <Empty
          icon="clock"
          title={t("This meal is not served", "该餐次不供应")}
          detail={t("Choose another day or meal above.", "请在上方选择其他日期或餐次。")}
        />
      )}
      {menu && (
        <>
          <Notices menu={menu} />
          <MenuList menu={menu} cart={cart} />
          <CartBar menu={menu} cart={cart} />
        </>
      )}
    </Screen>
  );
});
