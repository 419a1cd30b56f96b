import { mutate } from "@/api/client";
import { useAction } from "@/api/hooks";
import { useFormats } from "@/branches/context";
import { MarkReadMutation, MessagesQuery } from "@/generated/operations";
import type { MessageFragment, MessageKind } from "@/generated/types";
import { t } from "@/lib/language";
import { go } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import type { Route } from "@/shell/routes";
import { Screen } from "@/shell/Screen";
import { Button, View } from "@/ui/elements";
import { Problem } from "@/ui/feedback";
import { Icon, type IconName } from "@/ui/Icon";
import { Card, Empty } from "@/ui/layout";
import { Pages } from "@/ui/Pages";
import { useLiveUnread } from "./useUnread";

/** The other kinds go to staff. */
const KINDS: Partial<Record<MessageKind, [icon: IconName, opens: Route]>> = {
  ORDER_PAID: ["receipt", "order"],
  ORDER_READY: ["bowl", "order"],
  ORDER_DISPATCHED: ["bag", "order"],
  ORDER_CANCELLED: ["close", "order"],
  ORDER_REFUNDED: ["wallet", "order"],
  ALLERGENS_CHANGED: ["warning", "order"],
  GROUP_CLOSED: ["people", "orders"],
  SUBSCRIPTION_FAILED: ["calendar", "subscriptions"],
  BALANCE_LOW: ["wallet", "wallet"],
};

export default branchPage(function InboxPage() {
  const [unread, action, { moment }] = [useLiveUnread(), useAction(), useFormats()];
  const markRead = (ids: string[] | null) => action.run(() => mutate(MarkReadMutation, { ids }));
  const open = ({ id, kind, isRead, subjectId }: MessageFragment) => {
    if (!isRead) markRead([id]);
    const route = KINDS[kind]?.[1];
    if (route) go(route, route === "order" ? { id: subjectId } : {});
  };
  return (
    <Screen title={t("Inbox", "消息")}>
      {unread > 0 && (
        <View className="spread">
          <View className="muted">{t(`${unread} new`, `${unread} 条未读`)}</View>
          <Button className="pill" onPress={() => markRead(null)}>
            {t("Mark all as read", "全部已读")}
          </Button>
        </View>
      )}
      <Problem of={action.failure} />
      <Pages
        query={MessagesQuery}
        variables={(after) => ({ after })}
        list={(data) => data.inbox?.messages}
        empty={
          <Empty
            icon="bell"
            title={t("No messages", "暂无消息")}
            detail={t("News of your orders and wallet comes here.", "订单和钱包的通知会显示在这里。")}
          />
        }
        item={(message) => (
          <Card key={message.id}>
            <Button className="row" onPress={() => open(message)}>
              <View className="row-icon">
                <Icon name={KINDS[message.kind]?.[0] ?? "bell"} />
              </View>
              <View className="grow">
                <View className={message.isRead ? "muted" : ""}>{message.text}</View>
                <View className="small muted">{moment(message.at)}</View>
              </View>
              {!message.isRead && <View className="unread" role="img" label={t("Unread", "未读")} />}
            </Button>
          </Card>
        )}
      />
    </Screen>
  );
});
