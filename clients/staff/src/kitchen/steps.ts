import type { OrderStatus } from "../schema.graphql";
import { ask } from "../shared/client";
import { texts } from "../shared/i18n";
import { mutate } from "../shared/mutate";
import { notify } from "./notices";
import { takeReply } from "./queue";
import * as api from "./steps.graphql";
import { isOpen, type Line, linesAt, nextStep, type Step, type Ticket, waitsOnOthers } from "./ticket";
import { remember } from "./undo";
import { accepted, attempt, forEach, Refused } from "./work";

const t = texts({
  many: [(count: number) => `${count} orders`, (count: number) => `${count} 单`],
  movedOn: [
    (code: string) => `${code} has moved on since, and was left as it is.`,
    (code: string) => `${code} 号的状态已变化，未撤销。`,
  ],
  reprinted: [(code: string) => `${code} was sent to the printer.`, (code: string) => `${code} 号已发送到打印机。`],
});

const requests: Record<Step, (id: string) => Promise<api.KitchenReplyFragment>> = {
  CONFIRM: (id) => mutate(api.KitchenConfirmDocument, { id }),
  MARK_READY: (id) => mutate(api.KitchenMarkReadyDocument, { id }),
  DISPATCH: (id) => mutate(api.KitchenDispatchDocument, { id }),
  COMPLETE: (id) => mutate(api.KitchenCompleteDocument, { id }),
};

interface Change {
  before: Ticket;
  leftAs?: OrderStatus;
  ticked?: Line[];
}

async function send(request: Promise<api.KitchenReplyFragment>): Promise<OrderStatus | undefined> {
  const { order } = await accepted(request);
  if (order) takeReply(order);
  return order?.status;
}

async function setLines(lines: Line[], done: boolean): Promise<OrderStatus | undefined> {
  let status: OrderStatus | undefined;
  for (const { id } of lines) status = await send(mutate(api.KitchenTickDocument, { lineId: id, done }));
  return status;
}

async function takeBack({ before, leftAs, ticked = [] }: Change): Promise<unknown> {
  // A recall goes one step back from wherever the order now is, which may be someone else's step.
  const status = (await ask(api.KitchenTicketDocument, { id: before.id })).order?.status;
  if (status === before.status) return setLines(ticked, false);
  if (status !== leftAs) throw new Refused(t.movedOn(before.pickupCode ?? ""));
  await send(mutate(api.KitchenRecallDocument, { id: before.id }));
  // It cleared every tick, other stations' too.
  const earlier = before.lines.filter(({ done }) => done);
  if (before.status === "CONFIRMED" && before.lines.some(isOpen)) await setLines(earlier, true);
}

/** The API has no way back from a confirmation or a dispatch. */
function offerUndo(step: Step, changes: Change[]): void {
  if (changes.length === 0 || step === "CONFIRM" || step === "DISPATCH") return;
  const label = changes.length === 1 ? (changes[0]?.before.pickupCode ?? "") : t.many(changes.length);
  remember(label, () => forEach(changes, takeBack));
}

/** At a station, "ready" speaks only for that station's lines. */
function movesWhole(step: Step, ticket: Ticket, station: string): boolean {
  return step !== "MARK_READY" || !waitsOnOthers(ticket, station);
}

async function take(step: Step, before: Ticket, station: string): Promise<Change> {
  if (movesWhole(step, before, station)) return { before, leftAs: await send(requests[step](before.id)) };
  const ticked = linesAt(before, station).filter(isOpen);
  return { before, ticked, leftAs: await setLines(ticked, true) };
}

/** The meal that some tickets share, which lets them take a step in one request. */
export type Batch = Pick<api.KitchenAdvanceMutationVariables, "branchId" | "meal">;

const MOST_IN_A_BATCH = 1000;

/** The step of those that are furthest behind, and those that it fits. */
export function stepForAll(tickets: Ticket[]): { step: Step; fitting: Ticket[] } | undefined {
  return (["CONFIRM", "MARK_READY", "COMPLETE", "DISPATCH"] as const)
    .map((step) => ({ step, fitting: tickets.filter((ticket) => nextStep(ticket) === step) }))
    .find(({ fitting }) => fitting.length > 0);
}

export async function advance(tickets: Ticket[], station: string, batch?: Batch): Promise<void> {
  const next = stepForAll(tickets);
  if (!next) return;
  const { step, fitting } = next;
  const changes: Change[] = [];
  const ids = fitting.map(({ id }) => id);
  await attempt(ids, async () => {
    let singly = fitting;
    if (batch && (step === "CONFIRM" || step === "MARK_READY")) {
      const whole = fitting.filter((ticket) => movesWhole(step, ticket, station));
      singly = fitting.filter((ticket) => !movesWhole(step, ticket, station));
      while (whole.length > 0) {
        const some = whole.splice(0, MOST_IN_A_BATCH);
        await accepted(mutate(api.KitchenAdvanceDocument, { ...batch, step, orderIds: some.map(({ id }) => id) }));
        changes.push(...some.map((before): Change => ({ before, leftAs: "READY" })));
      }
    }
    await forEach(singly, async (ticket) => changes.push(await take(step, ticket, station)));
  });
  offerUndo(step, changes);
}

export function toggleLine(before: Ticket, line: Line): Promise<void> {
  return attempt([line.id], async () => {
    const leftAs = await setLines([line], !line.done);
    if (!line.done) offerUndo("MARK_READY", [{ before, leftAs, ticked: [line] }]);
  });
}

export function recall({ id }: Ticket): Promise<void> {
  return attempt([id], () => send(mutate(api.KitchenRecallDocument, { id })));
}

export function reprint({ id, pickupCode }: Ticket): Promise<void> {
  return attempt([id], async () => {
    await send(mutate(api.KitchenReprintDocument, { id }));
    notify("done", t.reprinted(pickupCode ?? ""));
  });
}
