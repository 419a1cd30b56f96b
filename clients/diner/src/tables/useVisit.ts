import { useEffect } from "react";
import { type Asked, useQuery, useSubscription } from "@/api/hooks";
import { seat } from "@/branches/place";
import { VisitQuery, VisitUpdatedSubscription } from "@/generated/operations";
import type { VisitQuery as Data } from "@/generated/types";
import { useStore } from "@/lib/store";

/** The diner's party, live. Their seat follows it when staff move it, and goes when they close it. */
export function useVisit(): Asked<Data> {
  const id = useStore(seat)?.visitId;
  const query = useQuery(VisitQuery, id ? { id } : null);
  const visit = query.data?.visit;
  useSubscription(VisitUpdatedSubscription, id && visit ? { id } : null, query.put);
  useEffect(() => {
    const current = seat.get();
    if (!current || visit === undefined) return;
    if (visit === null || visit.closedAt) seat.set(null);
    else if (visit.table.name !== current.name) seat.set({ ...current, name: visit.table.name });
  }, [visit]);
  return query;
}
