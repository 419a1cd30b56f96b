import { LINES } from "./data.mjs";

/**
 * Runs `load` and checks what it left in the store: every order that was answered, at most `inFlight` more, and
 * for each of them its lines, its stock and one of whatever else the system counts.
 */
export async function audited(system, inFlight, load) {
  const before = await system.tally();
  const result = await load();
  const after = await system.tally();
  const stored = Object.fromEntries(Object.keys(after).map((key) => [key, after[key] - before[key]]));
  const { lines, stock, ...perOrder } = stored;
  const answered = result.beside ?? result;
  const unanswered = stored.orders - answered.successes - answered.warmupSuccesses;
  const consistent =
    unanswered >= 0 &&
    unanswered <= inFlight &&
    [lines, stock].every((count) => count === stored.orders * LINES) &&
    Object.values(perOrder).every((count) => count === stored.orders);
  const ownAudit = await system.audit?.();
  await system.settle?.();
  return { ...result, ok: result.ok && consistent && ownAudit !== false, stored, consistent, ownAudit };
}
