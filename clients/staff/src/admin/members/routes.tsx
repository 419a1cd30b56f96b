import { TeamOutlined } from "@ant-design/icons";
import { lazy } from "react";
import { texts } from "../../shared/i18n";
import type { Area } from "../shell/area";

const t = texts({
  area: ["Members", "会员"],
  roster: ["Roster", "会员名册"],
  member: ["Member", "会员详情"],
  groups: ["Groups and subsidy", "分组与补贴"],
  groupOrders: ["Group orders", "拼单"],
  subscriptions: ["Subscriptions", "长期订餐"],
});

export const members: Area = {
  title: t.area,
  icon: <TeamOutlined aria-hidden />,
  routes: [
    {
      path: "/members",
      title: t.roster,
      needs: "restaurant",
      permissions: ["MANAGE_MEMBERS"],
      page: lazy(() => import("./MembersPage")),
    },
    {
      path: "/members/:id",
      title: t.member,
      needs: "restaurant",
      permissions: ["MANAGE_MEMBERS"],
      page: lazy(() => import("./MemberPage")),
    },
    {
      path: "/member-groups",
      title: t.groups,
      needs: "restaurant",
      permissions: ["MANAGE_MEMBERS"],
      page: lazy(() => import("./groups/GroupsPage")),
    },
    {
      path: "/group-orders",
      title: t.groupOrders,
      needs: "branch",
      permissions: ["VIEW_ORDERS"],
      page: lazy(() => import("./together/GroupOrdersPage")),
    },
    {
      path: "/subscriptions",
      title: t.subscriptions,
      needs: "branch",
      permissions: ["VIEW_ORDERS"],
      page: lazy(() => import("./together/SubscriptionsPage")),
    },
  ],
};
