import { useDeferredValue, useEffect, useMemo, useState } from "react";
import type { Permission } from "../schema.graphql";
import { texts } from "../shared/i18n";
import { useStore } from "../shared/store";
import { words } from "../shared/words";
import { useFeed } from "../wall/follow";
import { FeedWarning } from "../wall/status";
import { Notices, SoundWarning } from "./alerts";
import { slotsOf } from "./arrange";
import type { KitchenBranchFragment } from "./gate.graphql";
import * as preferences from "./preferences";
import { queue, takeUpdate } from "./queue";
import { KitchenQueueDocument } from "./queue.graphql";
import { Settings } from "./Settings";
import { SidePanel } from "./SidePanel";
import { SlotTabs } from "./SlotTabs";
import { Tickets } from "./Tickets";
import { TopBar } from "./TopBar";
import { concerns, type Lane, laneOf } from "./ticket";
import { deeds } from "./undo";

const t = texts({
  making: ["Nothing to make. New orders appear here by themselves.", "暂无待制作的订单，新订单会自动显示。"],
  ready: ["Nothing is waiting to be handed over.", "暂无待取餐的订单。"],
  notFound: ["No ticket here has that code.", "此处没有该取餐码的订单。"],
});

interface Props {
  branch: KitchenBranchFragment;
  permissions: Permission[];
  hasOthers: boolean;
}

function forgetBranch(): void {
  queue.set(undefined);
  deeds.set([]);
}

export function Kitchen({ branch, permissions, hasOthers }: Props) {
  const feed = useFeed(KitchenQueueDocument, branch.id, takeUpdate);
  useEffect(() => forgetBranch, []);
  // Deferred, so that a burst of updates is sorted and drawn once.
  const held = useDeferredValue(useStore(queue));
  const station = useStore(preferences.station);
  const [lane, setLane] = useState<Lane>("making");
  const [code, setCode] = useState("");
  const [slotKey, setSlotKey] = useState<string>();

  const lanes = useMemo(() => {
    const own = [...(held?.values() ?? [])].filter((ticket) => concerns(ticket, station));
    const inLane = (which: Lane) => own.filter((ticket) => laneOf(ticket) === which);
    return { making: inLane("making"), ready: inLane("ready") };
  }, [held, station]);
  const wanted = code.trim().toUpperCase();
  const slots = useMemo(() => {
    const found = wanted ? lanes[lane].filter(({ pickupCode }) => pickupCode?.includes(wanted)) : lanes[lane];
    return slotsOf(found, branch);
  }, [lanes, lane, wanted, branch]);

  const chosen = slots.find(({ key }) => key === slotKey);
  // Forgotten once it is empty, or its next ticket would hide all the others.
  if (slotKey && !chosen) setSlotKey(undefined);
  const shown = chosen ? [chosen] : slots;

  return (
    <div className="kitchen">
      <TopBar branch={branch} lanes={lanes} lane={lane} setLane={setLane} code={code} setCode={setCode}>
        <Settings branchId={branch.id} hasOthers={hasOthers} />
      </TopBar>
      <FeedWarning feed={feed} loaded={held !== undefined} />
      <SoundWarning />
      <div className="floor">
        <main>
          <SlotTabs slots={slots} chosen={chosen} choose={setSlotKey} />
          {slots.length === 0 ? (
            <p className="nothing">{held ? t[wanted ? "notFound" : lane] : words.loading}</p>
          ) : (
            <Tickets
              key={`${lane} ${station} ${slotKey} ${wanted}`}
              slots={shown}
              station={station}
              timeZone={branch.timeZone}
              mayHandle={permissions.includes("HANDLE_ORDERS")}
            />
          )}
        </main>
        <SidePanel
          branchId={branch.id}
          tickets={lane === "making" && chosen ? chosen.tickets : lanes.making}
          slotTitle={lane === "making" ? chosen?.title : undefined}
          station={station}
          mayStock={permissions.includes("MANAGE_STOCK")}
        />
      </div>
      <Notices />
    </div>
  );
}
