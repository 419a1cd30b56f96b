import { texts } from "../shared/i18n";
import { words } from "../shared/words";
import type { Slot } from "./arrange";

const t = texts({ slots: ["Slots", "时段"] });
const LISTED = 48;

interface Props {
  slots: Slot[];
  chosen?: Slot;
  choose(key: string | undefined): void;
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
          {slot.title} <b>{slot.tickets.length}</b>
        </button>
      ))}
    </nav>
  );
}
