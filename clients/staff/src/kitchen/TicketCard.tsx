import { memo, type ReactNode } from "react";
import { labels, listOf, texts } from "../shared/i18n";
import { allergenLabels, fulfilmentLabels } from "../shared/labels";
import { formatTime } from "../shared/time";
import { advance, recall, reprint } from "./steps";
import { TicketLine } from "./TicketLine";
import { once } from "./taps";
import { linesAt, nextStep, type Step, type Ticket, waitsOnOthers } from "./ticket";
import { MINUTE, urgencyOf } from "./timing";

const t = texts({
  order: [(code: string) => `Order ${code}`, (code: string) => `${code} 号订单`],
  minutes: [(count: number) => `${count} min`, (count: number) => `${count} 分钟`],
  hours: [(count: number) => `${count} h`, (count: number) => `${count} 小时`],
  late: [(span: string) => `${span} late`, (span: string) => `超时 ${span}`],
  due: [(time: string) => `due ${time}`, (time: string) => `${time} 前出餐`],
  waiting: ["waiting", "已等待"],
  table: [(name: string) => `Table ${name}`, (name: string) => `桌号 ${name}`],
  unpaid: ["Unpaid", "未付款"],
  hurry: [(count: number) => (count > 1 ? `Hurry ×${count}` : "Hurry"), (count: number) => `催单 ×${count}`],
  tableware: [
    (sets: number) => (sets ? `Tableware ×${sets}` : "No tableware"),
    (sets: number) => (sets ? `餐具 ×${sets}` : "无需餐具"),
  ],
  allergy: [(names: string) => `Allergy: ${names}`, (names: string) => `过敏：${names}`],
  changed: [
    (names: string) => `Allergens changed since ordering: ${names}`,
    (names: string) => `下单后过敏原有变：${names}`,
  ],
  elsewhere: [(count: number) => `+${count} at other stations`, (count: number) => `另有 ${count} 项在其他档口`],
  doneHere: ["Done here", "本档完成"],
  reprint: ["Reprint", "补打小票"],
  recall: ["Back to the kitchen", "退回制作"],
});

const stepLabels = labels<Step>({
  CONFIRM: ["Accept", "接单"],
  MARK_READY: ["Ready", "出餐"],
  DISPATCH: ["Send out", "开始配送"],
  COMPLETE: ["Handed over", "已取餐"],
});

const ICONS = {
  reprint: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  recall: "M9 4 4 9l5 5M4 9h10a6 6 0 0 1 0 12h-4",
};

function span(milliseconds: number): string {
  const minutes = Math.max(0, Math.floor(milliseconds / MINUTE));
  return minutes < 120 ? t.minutes(minutes) : t.hours(Math.floor(minutes / 60));
}

interface Props {
  ticket: Ticket;
  station: string;
  due: number;
  now: number;
  timeZone: string;
  /** 0 for none. */
  hotkey: number;
  busy: boolean;
  mayHandle: boolean;
  band?: ReactNode;
}

export const TicketCard = memo(({ ticket, station, due, now, timeZone, hotkey, busy, mayHandle, band }: Props) => {
  const code = ticket.pickupCode ?? "";
  const urgency = ticket.status === "READY" ? "ready" : urgencyOf(ticket, due, now);
  const lateBy = span(Math.max(now - due, MINUTE));
  const lines = linesAt(ticket, station);
  const allergens = (ticket.dinerAllergens ?? []).map((allergen) => allergenLabels[allergen]);
  const step = nextStep(ticket);
  const iconButton = (name: keyof typeof ICONS, action: (ticket: Ticket) => unknown) => (
    <button type="button" aria-label={t[name]} title={t[name]} disabled={busy} onClick={once(() => action(ticket))}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[name]} />
      </svg>
    </button>
  );

  return (
    <article className="ticket" aria-label={t.order(code)} data-urgency={urgency}>
      <header>
        <h3>{code}</h3>
        <p>
          <b>{span(now - (ticket.readyAt ?? ticket.releasedAt))}</b>
          {urgency === "ready" ? t.waiting : urgency === "late" ? t.late(lateBy) : t.due(formatTime(due, timeZone))}
        </p>
      </header>
      {band}
      <p className="facts">
        <b data-fulfilment={ticket.fulfilment}>
          {ticket.table ? t.table(ticket.table.name) : fulfilmentLabels[ticket.fulfilment]}
        </b>
        {ticket.reminders > 0 && urgency !== "ready" && <b className="hurry">{t.hurry(ticket.reminders)}</b>}
        {ticket.amountDue > 0 && <b className="unpaid">{t.unpaid}</b>}
        {ticket.tableware !== null && <b>{t.tableware(ticket.tableware)}</b>}
        {ticket.dinerName}
      </p>
      {allergens.length > 0 && <p className="danger">{t.allergy(listOf(allergens))}</p>}
      <ul>
        {lines.map((line) => (
          <TicketLine key={line.id} ticket={ticket} line={line} />
        ))}
      </ul>
      {lines.length < ticket.lines.length && <p className="facts">{t.elsewhere(ticket.lines.length - lines.length)}</p>}
      {ticket.allergensChanged.length > 0 && <p className="danger">{t.changed(listOf(ticket.allergensChanged))}</p>}
      {ticket.note && <p className="note">{ticket.note}</p>}
      <footer>
        {step && (
          <button type="button" data-step={step} disabled={busy} onClick={once(() => advance([ticket], station))}>
            {step === "MARK_READY" && waitsOnOthers(ticket, station) ? t.doneHere : stepLabels[step]}
            {hotkey > 0 && <kbd aria-hidden>{hotkey}</kbd>}
          </button>
        )}
        {ticket.actions.includes("RECALL") && iconButton("recall", recall)}
        {mayHandle && iconButton("reprint", reprint)}
      </footer>
    </article>
  );
});
