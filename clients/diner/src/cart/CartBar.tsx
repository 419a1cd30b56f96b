import { type ReactNode, useEffect, useState } from "react";
import { useAction } from "@/api/hooks";
import { useFormats } from "@/branches/context";
import { groupDraft } from "@/branches/place";
import type { MenuFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { sum } from "@/lib/lists";
import { useStore } from "@/lib/store";
import { platform } from "@/platform";
import { go } from "@/shell/navigation";
import { Button, Text, View } from "@/ui/elements";
import { Problem } from "@/ui/feedback";
import { Icon } from "@/ui/Icon";
import { Sheet } from "@/ui/Sheet";
import { CartLines } from "./CartLines";
import type { Cart } from "./useCart";

export function CartBar({ menu, cart }: { menu: MenuFragment; cart: Cart }): ReactNode {
  const [{ money }, group, clearing] = [useFormats(), useStore(groupDraft), useAction()];
  const [open, setOpen] = useState(false);
  const count = sum(cart.lines.map(({ quantity }) => quantity));
  useEffect(() => {
    if (count === 0) setOpen(false);
  }, [count]);
  if (count === 0) return null;

  const onward = (
    <Button
      className="button primary cart-onward"
      onPress={() => {
        setOpen(false);
        go(group ? "group-checkout" : "checkout", group?.inviteCode ? { code: group.inviteCode } : {});
      }}
    >
      {group ? t("Continue", "下一步") : t("Check out", "去结算")}
    </Button>
  );
  return (
    <View className="cart-space">
      <View className="cart-bar">
        <Button className="cart-summary grow" onPress={() => setOpen(true)}>
          <View className="cart-icon">
            <View role="img" label={t("Cart", "购物车")}>
              <Icon name="bag" />
            </View>
            <Text className="badge">{count}</Text>
          </View>
          <View className="grow">
            <View className="cart-total">{cart.quote && money(cart.quote.subtotal - cart.quote.discount)}</View>
            {cart.quote?.lines.some(({ problem }) => problem) && (
              <View className="tiny">{t("A dish needs a look", "有菜品需要调整")}</View>
            )}
          </View>
        </Button>
        {onward}
      </View>
      {open && (
        <Sheet title={t("Your cart", "购物车")} footer={onward} onClose={() => setOpen(false)}>
          {/* A mini-program has no top layer, so a second sheet could be clipped by this one. */}
          <CartLines menu={menu} cart={cart} plain={platform.miniProgram} />
          <Problem of={clearing.failure} />
          <Button className="button quiet" onPress={() => clearing.run(cart.clear)}>
            {t("Empty the cart", "清空购物车")}
          </Button>
        </Sheet>
      )}
    </View>
  );
}
