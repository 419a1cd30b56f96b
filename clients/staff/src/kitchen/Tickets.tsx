import { useState } from "react";
import { labels, texts } from "../shared/i18n";
import { useStore } from "../shared/store";
import { now } from "../wall/clock";
import { PAGE, pageOf, type Slot } from "./arrange";
import { targetMinutes } from "./preferences";
import { advance, stepForAll } from "./steps";
import { TicketCard } from "./TicketCard";
import { once, useKeys } from "./taps";
import type { Step, Ticket } from "./ticket";
import { dueAt } from "./timing";
import { useColumns } from "./useColumns";
import { busy } from "./work";

const t = texts({
  count: [(count: number) => `${count} orders`, (count: number) => `${count} 单`],
  group: [
    (code: string, place: number, size: number) => `Group ${code} · ${place}/${size}`,
    (code: string, place: number, size: number) => `拼单 ${code} · ${place}/${size}`,
  ],
  pages: ["Pages", "分页"],
  earlier: ["Previous", "上一页"],
  later: ["Next", "下一页"],
  page: [(page: number, of: number) => `Page ${page} of ${of}`, (page: number, of: number) => `第 ${page} / ${of} 页`],
});

const allLabels = labels<Step>({
  CONFIRM: ["Accept all", "全部接单"],
  MARK_READY: ["All ready", "全部出餐"],
  DISPATCH: ["Send all out", "全部配送"],
  COMPLETE: ["All handed over", "全部已取"],
});

const across = (columns: number) => ({ gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` });

/** A name for a group that cannot be mistaken for a pickup code. */
function lettersOf(id: string): string {
  const hash = [...id].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 673, 0);
  return String.fromCharCode(65 + Math.floor(hash / 26), 65 + (hash % 26));
}

interface Props {
  slots: Slot[];
  station: string;
  timeZone: string;
  mayHandle: boolean;
}

export function Tickets({ slots, station, timeZone, mayHandle }: Props) {
  const [asked, setPage] = useState(0);
  const [columns, ref] = useColumns();
  const time = useStore(now);
  const target = useStore(targetMinutes);
  const working = useStore(busy);
  const pages = Math.ceil(slots.reduce((sum, slot) => sum + slot.tickets.length, 0) / PAGE);
  const page = Math.min(asked, pages - 1);
  if (page !== asked) setPage(page);
  const turn = (by: number) => setPage(Math.max(0, Math.min(page + by, pages - 1)));
  const shown = pageOf(slots, page);
  const keyed = shown.flatMap(({ tickets }) => tickets).slice(0, 9);
  const advanceSlot = (slot: Slot) => advance(slot.tickets, station, slot.batch);

  function allButton(tickets: Ticket[], action: () => unknown, key?: string) {
    const next = stepForAll(tickets);
    if (!next || tickets.length < 2) return null;
    return (
      <button type="button" disabled={next.fitting.some(({ id }) => working.has(id))} onClick={once(action)}>
        {allLabels[next.step]} ({next.fitting.length}){key && <kbd aria-hidden>{key}</kbd>}
      </button>
    );
  }

  function groupBand(slot: Slot, ticket: Ticket) {
    const id = ticket.groupOrderId;
    const members = id && slot.groups.get(id);
    if (!members) return undefined;
    const place = members.indexOf(ticket) + 1;
    return (
      <div className="group">
        {t.group(lettersOf(id), place, members.length)}
        {place === 1 && allButton(members, () => advance(members, station, slot.batch))}
      </div>
    );
  }

  useKeys({
    ...Object.fromEntries(keyed.map((ticket, index) => [index + 1, () => advance([ticket], station)])),
    s: () => shown[0] && advanceSlot(shown[0].slot),
    arrowleft: () => turn(-1),
    arrowright: () => turn(1),
  });

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and has no button for someone who may only look */}
      <div className="slots" key={page} ref={ref} tabIndex={0} style={across(columns)}>
        {shown.map(({ slot, tickets }, index) => (
          <section
            key={slot.key}
            className="slot"
            aria-label={slot.title}
            style={{ gridColumn: `span ${Math.min(tickets.length, columns)}` }}
          >
            <header>
              <h2>{slot.title}</h2>
              {slot.tickets.length > 1 && <span>{t.count(slot.tickets.length)}</span>}
              {allButton(slot.tickets, () => advanceSlot(slot), index === 0 ? "S" : undefined)}
            </header>
            <div className="tickets" style={across(Math.min(tickets.length, columns))}>
              {tickets.map((ticket) => (
                <TicketCard
                  key={ticket.id}
                  ticket={ticket}
                  station={station}
                  due={dueAt(ticket, slot.opensAt, target)}
                  now={time}
                  timeZone={timeZone}
                  hotkey={keyed.indexOf(ticket) + 1}
                  busy={working.has(ticket.id)}
                  mayHandle={mayHandle}
                  band={groupBand(slot, ticket)}
                />
              ))}
            </div>
          </section>
        ))}
      </div>
      {pages > 1 && (
        <nav className="pager" aria-label={t.pages}>
          <button type="button" disabled={page === 0} onClick={() => turn(-1)}>
            {t.earlier}
          </button>
          {t.page(page + 1, pages)}
          <button type="button" disabled={page === pages - 1} onClick={() => turn(1)}>
            {t.later}
          </button>
        </nav>
      )}
    </>
  );
}
