import type { ReactNode } from "react";
import { useAccount } from "@/account/useAccount";
import type { Fulfilment, MenuFragment, QuoteFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { useMenu } from "@/menu/useMenu";
import { restart } from "@/shell/navigation";
import { Button } from "@/ui/elements";
import { Waiting } from "@/ui/feedback";
import { Empty } from "@/ui/layout";
import { type Cart, useCart } from "./useCart";

export interface FilledCart {
  menu: MenuFragment;
  cart: Cart;
  quote: QuoteFragment;
}

/** Shows its content once there is a menu, and something in the cart. */
export function WithCart({
  fulfilment,
  children,
}: {
  fulfilment: Fulfilment;
  children(filled: FilledCart): ReactNode;
}): ReactNode {
  const [query, account] = [useMenu(), useAccount()];
  const menu = query.data?.menu;
  const cart = useCart(menu, fulfilment);
  if (menu === undefined) return <Waiting on={query} />;
  if (!account.data) return <Waiting on={account} />;
  if (menu && !cart.loaded) return <Waiting on={cart} />;
  if (menu && cart.quote && cart.lines.length > 0) return children({ menu, cart, quote: cart.quote });
  return (
    <Empty icon="bag" title={t("Your cart is empty", "购物车是空的")}>
      <Button className="button primary" onPress={() => restart("menu")}>
        {t("See the menu", "去点餐")}
      </Button>
    </Empty>
  );
}
