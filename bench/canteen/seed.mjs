// Puts the workload's data into a new Canteen, through its public API.
import { randomUUID } from "node:crypto";
import { categories, DINERS, dishes, optionsOf, PAST_ORDERS, randomLines, range, STOCK } from "../lib/data.mjs";
import { call } from "./client.mjs";
import { ORDER_PLACE, orderInput } from "./requests.mjs";

const AT_ONCE = 64;
const WEEK_SECONDS = 7 * 24 * 3600;
export const REFUSAL = "userErrors { code message field }";

/** Maps with a bounded number of calls in flight, keeping the order. */
export async function mapAtOnce(values, map) {
  const results = [];
  const entries = values.entries();
  const work = async () => {
    for (const [index, value] of entries) results[index] = await map(value);
  };
  await Promise.all(range(AT_ONCE).map(work));
  return results;
}

export async function signIn(url, username, password) {
  const query = `mutation ($username: String!, $password: String!) {
    staffSignIn(username: $username, password: $password) { token ${REFUSAL} }
  }`;
  return (await call(url, null, query, { username, password })).token;
}

/** Calls `<kind>Create` and returns the new record. `owner` is its arguments apart from the input. */
export async function create(url, token, kind, owner, input, fields = "id") {
  const ids = Object.entries(owner).map(([name, id]) => `${name}: "${id}"`);
  const query = `mutation ($input: ${kind[0].toUpperCase()}${kind.slice(1)}Input!) {
    ${kind}Create(${ids} input: $input) { ${kind} { ${fields} } ${REFUSAL} }
  }`;
  return (await call(url, token, query, { input }))[kind];
}

async function createBranch(url, password) {
  const admin = await signIn(url, "admin", password);
  const managed = (name) => ({ name, manager: { username: name, password } });
  const restaurant = await create(url, admin, "restaurant", {}, managed("restaurant"));
  // The measured orders are never paid: none may be refused for that, nor expire during a run.
  const input = { ...managed("branch"), maxUnpaidOrders: STOCK, paymentTimeoutSeconds: WEEK_SECONDS };
  const branch = await create(url, admin, "branch", { restaurantId: restaurant.id }, input);
  return { branchId: branch.id, staffToken: await signIn(url, "branch", password) };
}

/** Returns the server's ids, by the workload's. */
export async function createMenu(url, { branchId, staffToken }) {
  const add = (kind, input, fields) => create(url, staffToken, kind, { branchId }, input, fields);
  const [categoryIds, itemIds, optionIds] = [{}, {}, {}];
  for (const { id, name } of categories) categoryIds[id] = (await add("category", { name })).id;
  for (const { id, ...dish } of dishes) {
    const optionGroups = dish.optionGroups.map((group) => ({
      name: group.name,
      options: group.options.map(({ name, priceDelta }) => ({ name, priceDelta })),
    }));
    const input = { ...dish, categoryId: categoryIds[dish.categoryId], optionGroups, stock: { portions: STOCK } };
    const created = await add("dish", input, "id optionGroups { options { id } }");
    itemIds[id] = created.id;
    for (const [index, option] of optionsOf(dish).entries()) optionIds[option.id] = optionsOf(created)[index].id;
  }
  const slot = await add("pickupSlot", { period: "ALL_DAY", startsAt: "00:00", endsAt: "00:00", capacity: STOCK });
  return { itemIds, optionIds, slotId: slot.id };
}

const PAY = `mutation ($id: ID!, $key: String!) {
  paymentStart(input: { orderId: $id, method: SANDBOX, idempotencyKey: $key }) { payment { id } ${REFUSAL} }
}`;
const SETTLE = `mutation ($id: ID!) { sandboxPaymentSettle(paymentId: $id, outcome: SUCCEEDED) { ${REFUSAL} } }`;
const HAND_OVER = `mutation ($id: ID!) { orderConfirm(id: $id) { ${REFUSAL} } orderComplete(id: $id) { ${REFUSAL} } }`;

/** Paid for and collected, as the peers' past orders are. */
async function createPastOrder(url, seeded, token) {
  const { order } = await call(url, token, ORDER_PLACE, { input: orderInput(seeded, randomLines(), randomUUID()) });
  const { payment } = await call(url, token, PAY, { id: order.id, key: randomUUID() });
  await call(url, token, SETTLE, { id: payment.id });
  await call(url, seeded.staffToken, HAND_OVER, { id: order.id });
}

export async function seed(url, adminPassword) {
  const branch = await createBranch(url, adminPassword);
  const menu = await createMenu(url, branch);
  const guest = async () => (await call(url, null, `mutation { guestSignIn { token ${REFUSAL} } }`)).token;
  const seeded = { ...branch, ...menu, tokens: await mapAtOnce(range(DINERS), guest) };
  // Diners take turns, so that each one's orders are spread over the table, as they would be after 20 days.
  const turns = range(PAST_ORDERS).flatMap(() => seeded.tokens);
  await mapAtOnce(turns, (token) => createPastOrder(url, seeded, token));
  return seeded;
}
