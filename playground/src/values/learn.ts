import { branchManager, type Demo } from "../api/demo";
import type { Variables } from "../api/request";
import { at, listAt, type Result, rootFields, textAt } from "../api/result";

/** What is known before anything has run, by the name of the variable that it fills. */
export function firstValues(demo: Demo | undefined): Variables {
  const manager = branchManager(demo);
  return present({
    branchId: demo?.branchId,
    restaurantId: demo?.restaurantId,
    username: manager?.username,
    password: manager?.password,
    idempotencyKey: freshKey(),
  });
}

/** What a successful operation hands on to those that follow. */
export function valuesFrom(sent: Variables, result: Result): Variables {
  const inPayload = (...path: string[]) =>
    rootFields(result)
      .map((payload) => textAt(payload, ...path))
      .find(Boolean);
  const menu = at(result.data, "menu");
  const [date, period] = ["date", "period"].map((field) => textAt(menu, "meal", field));
  return present({
    branchId: sent.branchId,
    meal: date && period && { date, period },
    itemId: firstPlainItem(menu),
    orderId: inPayload("order", "id"),
    pickupCode: inPayload("order", "pickupCode"),
    paymentId: inPayload("payment", "id"),
    // Only a success uses a key up: after a failure, the retry must carry the same one.
    idempotencyKey: sent.idempotencyKey && freshKey(),
  });
}

/** The first item that can be ordered without choosing an option. */
function firstPlainItem(menu: unknown): string | undefined {
  const entry = listAt(menu, "sections")
    .flatMap((section) => listAt(section, "entries"))
    .filter((entry) => !at(entry, "soldOut"))
    .find((entry) => listAt(entry, "item", "optionGroups").every((group) => !at(group, "minChoices")));
  return textAt(entry, "item", "id");
}

// `crypto.randomUUID` is missing on plain HTTP, which is how a LAN reaches the server.
function freshKey(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}

function present(values: Variables): Variables {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value));
}
