import { useGraphiQL } from "@graphiql/react";
import { valuesFor } from "../values/fill";
import { useKnownValues } from "../values/known";

const SOURCES: Record<string, string> = { itemId: "Menu", orderId: "PlaceOrder", paymentId: "StartPayment" };

/** Tells whoever skipped ahead where a blank variable comes from. */
export function Prerequisite() {
  const operations = useGraphiQL((state) => state.operations);
  const values = valuesFor(operations ?? [], useKnownValues());
  const blank = Object.keys(SOURCES).find((name) => values[name] === "");
  if (!blank) return null;
  return (
    <p role="note">
      Run <strong>{SOURCES[blank]}</strong> first to fill in <code>{blank}</code>, or type one.
    </p>
  );
}
