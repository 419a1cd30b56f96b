import type { ReactNode } from "react";
import { useLiveUnread } from "@/inbox/useUnread";
import { t, type Words } from "@/lib/language";
import { keysOf } from "@/lib/lists";
import { Button, Text, View } from "@/ui/elements";
import { Icon, type IconName } from "@/ui/Icon";
import { restart } from "./navigation";

export type Tab = "menu" | "orders" | "subscriptions" | "nutrition" | "me";

const TABS: Record<Tab, { icon: IconName; name: Words }> = {
  menu: { icon: "bowl", name: ["Menu", "点餐"] },
  orders: { icon: "receipt", name: ["Orders", "订单"] },
  subscriptions: { icon: "calendar", name: ["Weekly", "包餐"] },
  nutrition: { icon: "chart", name: ["Nutrition", "营养"] },
  me: { icon: "person", name: ["Me", "我的"] },
};

export function TabBar({ current }: { current: Tab }): ReactNode {
  const unread = useLiveUnread();
  return (
    <View className="tab-space">
      <View className="tab-bar" role="navigation">
        {keysOf(TABS).map((tab) => (
          <Button key={tab} className="tab" pressed={tab === current} onPress={() => tab === current || restart(tab)}>
            <Icon name={TABS[tab].icon} />
            <Text className="tab-name">{t(...TABS[tab].name)}</Text>
            {tab === "me" && unread > 0 && <Text className="badge">{unread > 99 ? "99+" : unread}</Text>}
          </Button>
        ))}
      </View>
    </View>
  );
}
