import { useState } from "react";
import { texts } from "../shared/i18n";
import { SoldOut } from "./SoldOut";
import { Totals } from "./Totals";
import type { Ticket } from "./ticket";

const t = texts({ totals: ["Totals", "菜品合计"], soldOut: ["Sold out", "沽清"] });

interface Props {
  branchId: string;
  tickets: Ticket[];
  slotTitle?: string;
  station: string;
  mayStock: boolean;
}

export function SidePanel({ branchId, tickets, slotTitle, station, mayStock }: Props) {
  const [tab, setTab] = useState<keyof typeof t>("totals");
  const shown = mayStock ? tab : "totals";
  return (
    <aside className="side" aria-label={t[shown]}>
      {mayStock && (
        <header>
          {(["totals", "soldOut"] as const).map((each) => (
            <button key={each} type="button" aria-pressed={each === tab} onClick={() => setTab(each)}>
              {t[each]}
            </button>
          ))}
        </header>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div tabIndex={0}>
        {shown === "totals" ? (
          <Totals tickets={tickets} slotTitle={slotTitle} station={station} />
        ) : (
          <SoldOut branchId={branchId} station={station} />
        )}
      </div>
    </aside>
  );
}
