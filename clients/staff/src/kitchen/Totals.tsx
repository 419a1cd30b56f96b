import { memo } from "react";
import { language, texts } from "../shared/i18n";
import { isOpen, linesAt, portionsOf, type Ticket } from "./ticket";

const t = texts({
  left: ["Portions to make", "待制作份数"],
  none: ["None", "暂无"],
  more: [(count: number) => `and ${count} more dishes`, (count: number) => `另有 ${count} 道菜`],
});

const LISTED = 60;
const OPTIONS = 8;

interface Total {
  portions: number;
  options: Map<string, number>;
}

/** By dish, most first. Set meals count as their dishes. */
function totalsOf(tickets: Ticket[], station: string): [string, Total][] {
  const totals = new Map<string, Total>();
  for (const line of tickets.flatMap((ticket) => linesAt(ticket, station)).filter(isOpen)) {
    for (const { name, quantity, optionNames } of line.parts.length > 0 ? line.parts : [{ ...line, quantity: 1 }]) {
      const total = totals.get(name) ?? { portions: 0, options: new Map() };
      const portions = quantity * portionsOf(line);
      total.portions += portions;
      for (const option of optionNames) total.options.set(option, (total.options.get(option) ?? 0) + portions);
      totals.set(name, total);
    }
  }
  return [...totals].sort(
    ([a, first], [b, second]) => second.portions - first.portions || a.localeCompare(b, language),
  );
}

interface Props {
  tickets: Ticket[];
  slotTitle?: string;
  station: string;
}

export const Totals = memo(({ tickets, slotTitle, station }: Props) => {
  const totals = totalsOf(tickets, station);
  return (
    <>
      <h2>{slotTitle ? `${t.left} · ${slotTitle}` : t.left}</h2>
      {totals.length === 0 && <p>{t.none}</p>}
      <ul className="totals">
        {totals.slice(0, LISTED).map(([name, { portions, options }]) => (
          <li key={name}>
            <b>{portions}</b>{" "}
            <span>
              {name}
              {[...options].slice(0, OPTIONS).map(([option, count]) => (
                <small key={option}>{`${count} × ${option}`}</small>
              ))}
              {options.size > OPTIONS && <small>…</small>}
            </span>
          </li>
        ))}
      </ul>
      {totals.length > LISTED && <p>{t.more(totals.length - LISTED)}</p>}
    </>
  );
});
