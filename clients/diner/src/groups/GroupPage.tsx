import { useShareAppMessage } from "@tarojs/taro";
import { type ReactNode, useState } from "react";
import { useQuery, useSubscription } from "@/api/hooks";
import { useBranch, useFormats } from "@/branches/context";
import { GroupQuery, GroupUpdatedSubscription } from "@/generated/operations";
import type { GroupFragment, GroupOrderStatus } from "@/generated/types";
import { t, type Words } from "@/lib/language";
import { platform } from "@/platform";
import { go, pagePath, webPath } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Button, Heading, Text, View } from "@/ui/elements";
import { Countdown, Waiting } from "@/ui/feedback";
import { Card, Dock, Empty, Fact, type Tone } from "@/ui/layout";
import { QrCode } from "@/ui/QrCode";
import { Sheet } from "@/ui/Sheet";
import { toast } from "@/ui/toast";
import { GroupActions } from "./GroupActions";
import { GroupMembers } from "./GroupMembers";

// Only members can subscribe, so someone who is still deciding asks.
const ONLOOKER_REFRESH_MS = 10_000;

const STATUSES: Record<GroupOrderStatus, { name: Words; tone: Tone }> = {
  RECRUITING: { name: ["Open to join", "拼单中"], tone: "accent" },
  CLOSED_PENDING: { name: ["Placing the orders…", "正在下单…"], tone: "accent" },
  ORDERED: { name: ["Ordered", "已成团"], tone: "good" },
  CANCELLED: { name: ["Cancelled", "已取消"], tone: "plain" },
};

function Invitation({ group }: { group: GroupFragment }): ReactNode {
  const [showing, setShowing] = useState(false);
  const link = platform.origin() + webPath("group", { code: group.inviteCode, branch: group.branchId });
  // A page that is not on HTTPS has no clipboard.
  const copy = () =>
    platform.copy(link).then(
      () => toast(t("Link copied", "链接已复制")),
      () => setShowing(true),
    );
  return (
    <View className="ticket-body centred">
      <View className="centred" role="group" label={t("Invite code", "邀请码")}>
        <Text className="small muted">{t("Invite code", "邀请码")}</Text>
        <Text className="invite-code">{group.inviteCode}</Text>
      </View>
      <View className="actions">
        <Button shares className="pill pill-filled" onPress={copy}>
          {platform.miniProgram ? t("Invite on WeChat", "邀请微信好友") : t("Copy the link", "复制链接")}
        </Button>
        <Button className="pill" onPress={() => setShowing(true)}>
          {t("QR code", "二维码")}
        </Button>
      </View>
      {showing && (
        <Sheet title={t("Scan to join", "扫码加入拼单")} onClose={() => setShowing(false)}>
          <View className="centred">
            <QrCode text={link} label={t("QR code of the invitation", "拼单二维码")} />
            <View className="small muted">{link}</View>
          </View>
        </Sheet>
      )}
    </View>
  );
}

function Group({ group }: { group: GroupFragment }): ReactNode {
  const [branch, { meal, moment, money }] = [useBranch(), useFormats()];
  const { name, tone } = STATUSES[group.status];
  const open = group.status === "RECRUITING";
  const order = group.viewerOrder;
  return (
    <>
      <View className="ticket">
        <View className={`ticket-head ticket-${tone}`}>
          <Heading className="ticket-status">{t(...name)}</Heading>
          {open && (
            <View role="timer">
              <Text>{t("Closes in ", "距截止还有 ")}</Text>
              <Countdown until={group.deadline} />
            </View>
          )}
          {group.status === "CANCELLED" && (
            <View>
              {t(
                "It was called off, or too little was ordered. Nobody is charged.",
                "拼单已取消或未达到成团条件，不会扣款。",
              )}
            </View>
          )}
        </View>
        {open && <Invitation group={group} />}
      </View>
      <GroupMembers
        group={group}
        canRemove={open && group.members.some(({ isViewer, isLeader }) => isViewer && isLeader)}
      />
      <Card title={branch.name}>
        <Fact name={t("Meal", "餐次")}>{meal(group.meal)}</Fact>
        {group.pickupFrom && <Fact name={t("Pickup from", "取餐时间")}>{moment(group.pickupFrom)}</Fact>}
        {group.address && <Fact name={t("Delivered to", "送至")}>{group.address}</Fact>}
        {!!group.deliveryFee && <Fact name={t("Delivery, shared", "配送费（均摊）")}>{money(group.deliveryFee)}</Fact>}
      </Card>
      {open && <GroupActions group={group} />}
      {order && (
        <Dock>
          <Button className="button primary" onPress={() => go("order", { id: order.id })}>
            {order.actions.includes("PAY") ? t("Pay for my part", "去支付") : t("See my order", "查看我的订单")}
          </Button>
        </Dock>
      )}
    </>
  );
}

export default branchPage(function GroupPage({ params: { code = "" } }) {
  const branch = useBranch();
  const [polling, setPolling] = useState(false);
  const query = useQuery(GroupQuery, { inviteCode: code }, { everyMs: polling ? ONLOOKER_REFRESH_MS : undefined });
  const group = query.data?.group;
  const joined = !!group?.members.some(({ isViewer }) => isViewer);
  if (polling !== (group?.status === "RECRUITING" && !joined)) setPolling(!polling);
  useSubscription(GroupUpdatedSubscription, group && joined ? { id: group.id } : null, query.put);
  useShareAppMessage(() => ({
    title: t(`Order with me at ${branch.name}`, `一起拼单：${branch.name}`),
    path: pagePath("group", { code, branch: group?.branchId ?? branch.id }),
  }));
  return (
    <Screen title={t("Group order", "拼单")}>
      {group === undefined && <Waiting on={query} />}
      {group === null && <Empty icon="people" title={t("No group has that code", "没有找到该拼单")} />}
      {group && <Group group={group} />}
    </Screen>
  );
});
