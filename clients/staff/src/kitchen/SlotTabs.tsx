import { texts } from "../shared/i18n";
import { useStore } from "../shared/store";
import { words } from "../shared/words";
import { now } from "../wall/clock";
import type { Slot } from "./arrange";
import { targetMinutes } from "./preferences";
import { dueAt } from "./timing";

const t = texts({
  slots: ["Slots", "时段"],
  late: [(count: number) => `${count} late`, (count: number) => `${count} 单超时`],
});
const LISTED = 48;

interface Props {
  slots: Slot[];
  chosen?: Slot;
  choose(key: string | undefined): void;
}

/** A late ticket may be far down the queue, out of sight. */
function Late({ slot: { tickets, opensAt } }: { slot: Slot }) {
  const time = useStore(now);
  const target = useStore(targetMinutes);
  const late = tickets.filter((ticket) => ticket.status !== "READY" && dueAt(ticket, opensAt, target) <= time);
  return late.length > 0 && <span className="late">{t.late(late.length)}</span>;
}

export function SlotTabs({ slots, chosen, choose }: Props) {
  if (slots.length < 2 && !chosen) return null;
  return (
    <nav className="slot-tabs" aria-label={t.slots}>
      <button type="button" aria-pressed={!chosen} onClick={() => choose(undefined)}>
        {words.all}
      </button>
      {slots.slice(0, LISTED).map((slot) => (
        <button key={slot.key} type="button" aria-pressed={slot === chosen} onClick={() => choose(slot.key)}>
          {slot.title} <b>{slot.tickets.length}</b> <Late slot={slot} />
        </button>
      ))}
    </nav>
  );
}
