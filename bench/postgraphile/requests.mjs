// What each scenario sends to PostGraphile.
import { manyOrders, WHOLE_HISTORY, WHOLE_MENU } from "../lib/data.mjs";

const MENU = `{ allCategoriesList { id: rowId name dishes {
  id: rowId name description price imageUrl soldOut allergens
  nutrition { energyKcal proteinGrams fatGrams carbohydrateGrams sodiumMilligrams }
  optionGroups { id: rowId name options { id: rowId name priceDelta } }
} } }`;

const HISTORY = "{ myLastOrders { id: rowId number status total placedAt lines { name quantity unitPrice } } }";

const ORDER = `mutation ($key: UUID!, $lines: [ItemInput!]!) {
  placeOrder(slotId: 1, key: $key, lines: $lines) { id: rowId number status total }
}`;

const menu = () => ({ bodies: [{ query: MENU }], ...WHOLE_MENU });

const placing = (tokens) => ({
  bodies: manyOrders((lines) => ({ query: ORDER, variables: { key: "{{key}}", lines } })),
  tokens,
});

const order = ({ tokens }) => ({ ...placing(tokens), marker: '"AWAITING_PAYMENT"', settings: { processes: 1 } });

export const requests = {
  menu,
  // Its one menu is run again beside each of Canteen's, so that every ratio is of adjacent runs.
  "menu-uncached": menu,
  "menu-counts": menu,
  history: ({ tokens }) => ({ bodies: [{ query: HISTORY }], tokens, ...WHOLE_HISTORY }),
  "order-alone": order,
  order,
  "order-queued": order,
  fanout: ({ tokens }) => ({
    ...placing(tokens),
    subscribe: { query: "subscription { orderPlaced { id number status total lines { name quantity } } }" },
    marker: '"quantity"',
    match: '"number":(\\d+)',
  }),
};
