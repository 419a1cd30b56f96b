import { type ReactNode, useCallback } from "react";
import { ask } from "../shared/client";
import { texts } from "../shared/i18n";
import { useStore } from "../shared/store";
import { Clock } from "../wall/status";
import { useAsked } from "../wall/useAsked";
import type { KitchenBranchFragment } from "./gate.graphql";
import { muted, station } from "./preferences";
import { once, useKeys } from "./taps";
import { foldStation, type Lane, type Ticket } from "./ticket";
import { KitchenStationsDocument } from "./topBar.graphql";
import { deeds, undo } from "./undo";
import { busy } from "./work";

const t = texts({
  kitchen: ["Kitchen", "后厨"],
  making: ["To make", "待制作"],
  ready: ["To hand over", "待取餐"],
  station: ["Station", "档口"],
  allStations: ["All stations", "全部档口"],
  find: ["Find a code", "查找取餐码"],
  undo: ["Undo", "撤销"],
  muted: ["Sound is off", "已静音"],
});

interface Props {
  branch: KitchenBranchFragment;
  lanes: Record<Lane, Ticket[]>;
  lane: Lane;
  setLane(lane: Lane): void;
  code: string;
  setCode(code: string): void;
  children: ReactNode;
}

export function TopBar({ branch, lanes, lane, setLane, code, setCode, children }: Props) {
  const last = useStore(deeds).at(-1);
  const working = useStore(busy).size > 0;
  useKeys({ u: undo, backspace: undo, r: () => setLane(lane === "making" ? "ready" : "making") });
  return (
    <header className="top">
      <title>{`${t.kitchen} · ${branch.name}`}</title>
      <h1>{branch.name}</h1>
      {(["making", "ready"] as const).map((each) => (
        <button key={each} type="button" aria-pressed={each === lane} onClick={() => setLane(each)}>
          {t[each]} <b>{lanes[each].length}</b>
        </button>
      ))}
      <StationChoice branchId={branch.id} />
      <input
        type="search"
        inputMode="numeric"
        aria-label={t.find}
        placeholder={t.find}
        value={code}
        onChange={(event) => setCode(event.target.value)}
      />
      <button type="button" className="undo" disabled={!last || working} onClick={once(undo)}>
        {t.undo} {last?.label}
      </button>
      {useStore(muted) && (
        <button type="button" className="muted" onClick={() => muted.set(false)}>
          {t.muted}
        </button>
      )}
      {children}
      <Clock timeZone={branch.timeZone} />
    </header>
  );
}

function StationChoice({ branchId }: { branchId: string }) {
  const chosen = useStore(station);
  const { data } = useAsked(useCallback(() => ask(KitchenStationsDocument, { branchId }), [branchId]));
  const named = [...(data?.categories.map((category) => category.station) ?? []), chosen];
  const stations = new Map(named.flatMap((name) => (name ? [[foldStation(name), name]] : [])));
  if (stations.size === 0) return null;
  return (
    <select aria-label={t.station} value={chosen} onChange={(event) => station.set(event.target.value)}>
      <option value="">{t.allStations}</option>
      {[...stations.values()].map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}
