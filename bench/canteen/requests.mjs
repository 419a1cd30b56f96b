// What each scenario sends to Canteen. The fields are those asked of PostGraphile.
import { dishes, manyOrders, PAST_ORDERS, WHOLE_HISTORY, WHOLE_MENU } from "../lib/data.mjs";

const menuQuery = ({ entry = "", root = "" }) => `query ($branchId: ID!) {
  ${root}
  menu(branchId: $branchId) { sections { category { id name } entries { price soldOut ${entry} item {
    id name description imageUrl allergens
    nutrition { energyKcal proteinGrams fatGrams carbohydrateGrams sodiumMilligrams }
    optionGroups { id name options { id name priceDelta } }
  } } } }
}`;

const menu = ({ branchId }, extraFields = {}) => ({
  bodies: [{ query: menuQuery(extraFields), variables: { branchId } }],
  ...WHOLE_MENU,
});

export const HISTORY = `{ viewer { orders(first: ${PAST_ORDERS}) { nodes {
  id number status total placedAt lines { name quantity unitPrice }
} } } }`;

export const ORDER_PLACE = `mutation ($input: OrderInput!) {
  orderPlace(input: $input) { order { id number status total } userErrors { code } }
}`;

const ORDER_ENQUEUE = `mutation ($input: OrderInput!) {
  orderEnqueue(input: $input) { ticket { id status } userErrors { code } }
}`;

export const orderInput = ({ branchId, slotId, itemIds, optionIds }, lines, idempotencyKey) => ({
  branchId,
  idempotencyKey,
  pickupSlotId: slotId,
  lines: lines.map(({ dishId, optionId, quantity }) => ({
    itemId: itemIds[dishId],
    optionIds: [optionIds[optionId]],
    quantity,
  })),
});

/** For any mutation that takes an `OrderInput` as `$input`, and answers a success with `marker`. */
const ordering = (query, marker) => (seeded) => ({
  bodies: manyOrders((lines) => ({ query, variables: { input: orderInput(seeded, lines, "{{key}}") } })),
  tokens: seeded.tokens,
  marker,
});

const order = ordering(ORDER_PLACE, '"PENDING_PAYMENT"');

const fanout = (seeded) => ({
  ...order(seeded),
  subscribe: {
    query: `subscription ($branchId: ID!) {
      orderEvents(branchId: $branchId) { order { id number status total lines { name quantity } } }
    }`,
    variables: { branchId: seeded.branchId },
  },
  socketTokens: [seeded.staffToken],
  marker: '"quantity"',
  match: '"number":"([^"]+)"',
});

export const requests = {
  menu,
  // A field that depends on the caller keeps the reply out of the cache.
  "menu-uncached": (seeded) => menu(seeded, { root: "viewer { id }" }),
  history: ({ tokens }) => ({ bodies: [{ query: HISTORY }], tokens, ...WHOLE_HISTORY }),
  "menu-counts": (seeded) => ({
    ...menu(seeded, { entry: "portionsLeft" }),
    marker: '"portionsLeft"',
    count: dishes.length,
    beside: order(seeded),
  }),
  "order-alone": order,
  order,
  "order-queued": ordering(ORDER_ENQUEUE, '"status"'),
  fanout,
  sockets: fanout,
};
