import { useQuery } from "@apollo/client/react";
import { Alert, Flex, Form, InputNumber } from "antd";
import { useState } from "react";
import { Link } from "react-router";
import { optionsOf, texts } from "../../shared/i18n";
import { mutate } from "../../shared/mutate";
import { useAction } from "../kit/actions";
import { FormDialog } from "../kit/FormDialog";
import { Page } from "../kit/Page";
import { Loaded, Nothing } from "../kit/states";
import { useFormat } from "../kit/useFormat";
import { useLive } from "../kit/useLive";
import { useBranch, useScope } from "../shell/scope";
import { t as room, stateLabels } from "./roomTexts";
import {
  RoomLiveDocument,
  RoomModeDocument,
  type RoomTableFragment as Table,
  TableClearDocument,
  TableOpenDocument,
} from "./tables.graphql";
import { VisitDrawer } from "./VisitDrawer";
import "./room.css";

const t = texts({
  title: ["Tables", "桌台"],
  untracked: [
    "This branch does not keep track of its tables: a QR code only says where to bring the order. The branch's settings can change that.",
    "本门店未启用开台管理，桌码仅用于指明送餐位置。可在门店设置中更改。",
  ],
  seat: ["Seat a party", "开台"],
  seatAt: [(table: string) => `Seat a party at ${table}`, (table: string) => `${table} 开台`],
  clear: ["Mark as cleared", "完成清台"],
});

function TableCard({ table, onOpen }: { table: Table; onOpen?(): void }) {
  const { id, name, seats, state, visit } = table;
  const { money, time } = useFormat();
  const { run, busy } = useAction();
  const press = state === "BEING_CLEARED" ? () => run(() => mutate(TableClearDocument, { id })) : onOpen;
  const party = visit && [visit.guests && room.guestCount(visit.guests), room.since(time(visit.openedAt))];
  const bill = visit && (visit.total > 0 ? `${money(visit.total)} · ${room.paid}` : room.noOrders);
  return (
    <button type="button" className="table-card" data-state={state} disabled={busy || !press} onClick={press}>
      <span className="table-head">
        <strong>{name}</strong> <span>{stateLabels[state]}</span>
      </span>{" "}
      <span>{party ? party.filter(Boolean).join(" · ") : seats && room.seatCount(seats)}</span>{" "}
      <span className="table-foot">
        {visit && (visit.amountDue > 0 ? room.due(money(visit.amountDue)) : bill)}
        {state === "FREE" && press && t.seat}
        {state === "BEING_CLEARED" && t.clear}
      </span>
    </button>
  );
}

export default function RoomPage() {
  const { id: branchId } = useBranch();
  const { can } = useScope();
  const untracked = useQuery(RoomModeDocument, { variables: { branchId } }).data?.branch?.tableMode === "UNTRACKED";
  const live = useLive(RoomLiveDocument, { branchId });
  const tables = live.data?.tablesUpdated ?? [];
  const [seating, setSeating] = useState<Table>();
  const [visitId, setVisitId] = useState<string>();
  const opener = (table: Table) => {
    const { visit } = table;
    if (visit) return () => setVisitId(visit.id);
    return untracked ? undefined : () => setSeating(table);
  };
  const tally = optionsOf(stateLabels).map(({ value, label }) => (
    <span key={value} className="table-tally" data-state={value}>
      {label} <b>{tables.filter(({ state }) => state === value).length}</b>
    </span>
  ));

  return (
    <Page title={t.title} actions={tables.length > 0 && tally}>
      {untracked && <Alert type="info" showIcon title={t.untracked} />}
      <Loaded query={live}>
        {() =>
          tables.length === 0 ? (
            <div className="panel">
              <Nothing text={room.noTables}>
                {can("MANAGE_TABLES") && <Link to="/table-codes">{room.addTables}</Link>}
              </Nothing>
            </div>
          ) : (
            [...new Set(tables.map(({ area }) => area))]
              .toSorted((a, b) => Number(b === null) - Number(a === null))
              .map((area) => (
                <Flex key={area} component="section" vertical gap={8}>
                  {area && <h2 className="room-area">{area}</h2>}
                  <div className="room">
                    {tables
                      .filter((table) => table.area === area)
                      .map((table) => (
                        <TableCard key={table.id} table={table} onOpen={opener(table)} />
                      ))}
                  </div>
                </Flex>
              ))
          )
        }
      </Loaded>
      {seating && (
        <FormDialog
          title={t.seatAt(seating.name)}
          width={380}
          submitText={t.seat}
          submit={({ guests }: { guests?: number }) => mutate(TableOpenDocument, { id: seating.id, guests })}
          done={false}
          onDone={({ visit }) => setVisitId(visit?.id)}
          onClose={() => setSeating(undefined)}
        >
          <Form.Item name="guests" label={room.guests}>
            <InputNumber min={1} precision={0} style={{ width: "100%" }} />
          </Form.Item>
        </FormDialog>
      )}
      {visitId && (
        <VisitDrawer
          id={visitId}
          freeTables={tables.filter(({ state }) => state === "FREE")}
          onClose={() => setVisitId(undefined)}
        />
      )}
    </Page>
  );
}
