import { Descriptions, Timeline } from "antd";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { texts } from "../../../shared/i18n";
import { fulfilmentLabels, mealPeriodLabels } from "../../../shared/labels";
import { words } from "../../../shared/words";
import { Panel } from "../../kit/Panel";
import { useFormat } from "../../kit/useFormat";
import { useScope } from "../../shell/scope";
import type { OrderInFullFragment } from "./orders.graphql";
import { actorLabels, eventLabels, t } from "./orderTexts";

const own = texts({
  details: ["Details", "订单信息"],
  timeline: ["Timeline", "订单动态"],
  member: ["Member", "会员"],
  openMember: ["Open their record", "查看会员"],
  group: ["Group order", "拼单"],
  deliverAt: ["Wished for", "期望送达"],
  tableware: ["Tableware", "餐具份数"],
  payBy: ["Pay by", "支付期限"],
  collectBy: ["Collect by", "取餐期限"],
});

export function OrderFacts({ order }: { order: OrderInFullFragment }) {
  const { dateTime, time, day } = useFormat();
  const { viewer, can } = useScope();
  const { meal, pickupWindow: slot, memberId } = order;
  const seesMembers = can("MANAGE_MEMBERS") && viewer.level !== "BRANCH";
  const facts: [string, ReactNode][] = [
    [t.number, order.number],
    [t.meal, `${day(meal.date)} · ${mealPeriodLabels[meal.period]}`],
    [t.way, fulfilmentLabels[order.fulfilment]],
    [t.slot, slot && `${time(slot.from)}–${time(slot.until)}`],
    [t.table, order.table?.name],
    [t.diner, order.dinerName],
    [own.member, memberId && (seesMembers ? <Link to={`/members/${memberId}`}>{own.openMember}</Link> : words.yes)],
    [own.group, order.groupOrderId && words.yes],
    [t.phone, order.phone],
    [t.address, order.address],
    [own.deliverAt, order.deliverAt && dateTime(order.deliverAt)],
    [own.tableware, order.tableware?.toString()],
    [t.note, order.note],
    [own.payBy, order.payBy && dateTime(order.payBy)],
    [own.collectBy, order.collectBy && dateTime(order.collectBy)],
  ];
  const items = facts.filter(([, value]) => value).map(([label, children]) => ({ key: label, label, children }));
  return (
    <Panel title={own.details}>
      <Descriptions size="small" column={1} colon={false} styles={{ label: { width: 112 } }} items={items} />
    </Panel>
  );
}

export function OrderTimeline({ order }: { order: OrderInFullFragment }) {
  const { dateTime } = useFormat();
  return (
    <Panel title={own.timeline}>
      <Timeline
        items={order.timeline.map(({ kind, at, by, employee, reason }) => ({
          color: kind === "CANCELLED" || kind === "UNCOLLECTED" ? "red" : "blue",
          content: (
            <>
              <strong>{eventLabels[kind]}</strong>
              {reason && <div>“{reason}”</div>}
              <div className="muted">
                {dateTime(at)} · {employee ?? actorLabels[by]}
              </div>
            </>
          ),
        }))}
      />
    </Panel>
  );
}
