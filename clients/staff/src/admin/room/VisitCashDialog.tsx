import { useState } from "react";
import { newKey } from "../../shared/keys";
import { mutate } from "../../shared/mutate";
import { CashDialog } from "../kit/CashDialog";
import { type RoomVisitFragment, VisitCashRecordDocument } from "./visit.graphql";

export function VisitCashDialog({ visit, onClose }: { visit: RoomVisitFragment; onClose(): void }) {
  // The amount that the cashier asked for. If the party orders meanwhile, the server refuses, and says so.
  const [bill, setBill] = useState({ expectedTotal: visit.amountDue, idempotencyKey: newKey() });

  async function submit() {
    const payload = await mutate(VisitCashRecordDocument, { input: { visitId: visit.id, ...bill } });
    if (payload.userErrors.some(({ code }) => code === "PRICE_CHANGED"))
      setBill({ expectedTotal: visit.amountDue, idempotencyKey: newKey() });
    return payload;
  }

  return <CashDialog due={bill.expectedTotal} submit={submit} onClose={onClose} />;
}
