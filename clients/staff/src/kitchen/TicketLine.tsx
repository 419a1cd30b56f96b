import { listOf, texts } from "../shared/i18n";
import { toggleLine } from "./steps";
import { once } from "./taps";
import { type Line, portionsOf, type Ticket } from "./ticket";

const t = texts({
  refunded: [(count: number) => `${count} refunded`, (count: number) => `已退 ${count} 份`],
});

export function TicketLine({ ticket, line }: { ticket: Ticket; line: Line }) {
  const portions = portionsOf(line);
  const ofParts = new Set(line.parts.flatMap(({ name, optionNames }) => [name, ...optionNames]));
  const options = line.optionNames.filter((name) => !ofParts.has(name));
  const struck = portions === 0 || (line.done && ticket.status !== "READY");
  const content = (
    <>
      <b className={portions > 1 ? "portions several" : "portions"}>{portions}</b>
      <span className="what">
        <span className="name">{line.name}</span>
        {options.length > 0 && <em>{listOf(options)}</em>}
        {line.parts.map(({ name, quantity, optionNames }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line's parts never change, and two may be the same dish
          <span key={index} className="part">
            {quantity * portions} × {name} {optionNames.length > 0 && <em>{listOf(optionNames)}</em>}
          </span>
        ))}
        {line.refundedQuantity > 0 && <strong>{t.refunded(line.refundedQuantity)}</strong>}
      </span>
    </>
  );
  return (
    <li className={struck ? "struck" : undefined}>
      {portions > 0 && ticket.actions.includes("TICK_LINE") ? (
        <button type="button" className="line" aria-pressed={line.done} onClick={once(() => toggleLine(ticket, line))}>
          {content}
        </button>
      ) : (
        <div className="line">{content}</div>
      )}
    </li>
  );
}
