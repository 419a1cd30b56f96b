import { PrinterOutlined } from "@ant-design/icons";
import { Alert, App, Button, Checkbox } from "antd";
import { useMemo, useState } from "react";
import type { MealInput } from "../../schema.graphql";
import { listOf, texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { ActionButton, send } from "../kit/actions";
import { Page } from "../kit/Page";
import { Loaded, Nothing } from "../kit/states";
import { useFormat } from "../kit/useFormat";
import { useLive } from "../kit/useLive";
import { useBranch, useScope } from "../shell/scope";
import { mealName, useChosenMeal } from "./meals";
import { type PrepListDishFragment, PrepListLiveDocument, PrepSubscriptionsRunDocument } from "./prep.graphql";
import "./prep.css";

const t = texts({
  title: ["Prep list", "备餐单"],
  asOf: [(at: string) => `As of ${at}`, (at: string) => `截至 ${at}`],
  bySlot: ["Also by pickup slot", "同时按取餐时段列出"],
  whole: ["The whole meal", "整餐合计"],
  noSlot: ["Without a slot", "未指定时段"],
  dish: ["Dish", "菜品"],
  portions: ["Portions", "份数"],
  outstanding: ["To make", "待制作"],
  total: ["In all", "合计"],
  empty: ["No order for this meal has reached the kitchen yet.", "本餐还没有订单进入后厨。"],
  toCome: [
    (n: number) => `Subscribed meals that are still to be ordered, and are not counted here: ${n}`,
    (n: number) => `另有 ${n} 份订餐尚未下单，未计入本单。`,
  ],
  orderNow: ["Order them now", "立即下单"],
  askOrder: ["Order and charge all of this day's subscribed meals now?", "立即为当天的全部订餐下单并扣款？"],
  ordered: [
    (ordered: number, failed: number) => `${ordered} ordered, ${failed} refused`,
    (ordered: number, failed: number) => `已下单 ${ordered} 份，失败 ${failed} 份`,
  ],
});

function Dishes({ title, dishes }: { title: string; dishes: PrepListDishFragment[] }) {
  const sum = (count: "portions" | "outstanding") => dishes.reduce((total, dish) => total + dish[count], 0);
  return (
    <section className="panel prep">
      <h2>{title}</h2>
      <table>
        <thead>
          <tr>
            <th>{t.dish}</th>
            <th>{t.portions}</th>
            <th>{t.outstanding}</th>
          </tr>
        </thead>
        <tbody>
          {dishes.map(({ dishId, name, portions, outstanding, options }) => (
            <tr key={dishId}>
              <td>
                {name}
                <span className="prep-options">
                  {listOf(options.map(({ name, portions }) => `${name} ×${portions}`))}
                </span>
              </td>
              <td>
                <b>{portions}</b>
              </td>
              <td>{outstanding}</td>
            </tr>
          ))}
          <tr className="prep-total">
            <td>{t.total}</td>
            <td>{sum("portions")}</td>
            <td>{sum("outstanding")}</td>
          </tr>
        </tbody>
      </table>
    </section>
  );
}

function SubscriptionsToCome({ count, date }: { count: number; date: string }) {
  const { id: branchId } = useBranch();
  const { message } = App.useApp();
  const order = useScope().can("HANDLE_ORDERS") && (
    <ActionButton
      className="no-print"
      size="small"
      confirm={t.askOrder}
      action={() => send(PrepSubscriptionsRunDocument, { branchId, date })}
      onDone={({ ordered, failed }) => void message.info(t.ordered(ordered ?? 0, failed ?? 0), 6)}
    >
      {t.orderNow}
    </ActionButton>
  );
  return count > 0 && <Alert type="info" showIcon title={t.toCome(count)} action={order} />;
}

function PrepList({ meal, bySlot }: { meal: MealInput; bySlot: boolean }) {
  const { id: branchId } = useBranch();
  const { time, dateTime } = useFormat();
  const live = useLive(PrepListLiveDocument, { branchId, meal });
  // On paper, this is all that says how old the counts are.
  const receivedAt = useMemo(() => live.data && new Date().toISOString(), [live.data]);
  return (
    <Loaded query={live}>
      {({ prepListUpdated: { dishes, slots, subscriptionsToCome } }) => (
        <>
          {receivedAt && <span className="muted">{t.asOf(dateTime(receivedAt))}</span>}
          <SubscriptionsToCome count={subscriptionsToCome} date={meal.date} />
          {dishes.length === 0 ? (
            <div className="panel">
              <Nothing text={t.empty} />
            </div>
          ) : (
            <Dishes title={t.whole} dishes={dishes} />
          )}
          {bySlot && slots.some(({ slotId }) => slotId) && (
            <div className="prep-slots">
              {slots.map(({ slotId, from, dishes }) => (
                <Dishes key={`${slotId} ${from}`} title={from ? time(from) : t.noSlot} dishes={dishes} />
              ))}
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

export default function PrepPage() {
  const branch = useBranch();
  const { query, meal, picker } = useChosenMeal();
  const [bySlot, setBySlot] = useState(true);
  return (
    <Page
      title={t.title}
      intro={meal && `${branch.name} · ${mealName(meal)}`}
      actions={
        <Button type="primary" icon={<PrinterOutlined aria-hidden />} onClick={() => print()}>
          {words.print}
        </Button>
      }
      filters={
        <>
          {picker}
          <Checkbox checked={bySlot} onChange={({ target }) => setBySlot(target.checked)}>
            {t.bySlot}
          </Checkbox>
        </>
      }
    >
      <Loaded query={query}>{() => meal && <PrepList key={mealName(meal)} meal={meal} bySlot={bySlot} />}</Loaded>
    </Page>
  );
}
