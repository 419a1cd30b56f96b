// What each scenario sends to Vendure.
import { manyOrders, WHOLE_HISTORY, WHOLE_MENU } from "../lib/data.mjs";

const MENU = `{ collections { items { id name productVariants { items {
  id name price stockLevel
  customFields {
    description imageUrl allergens
    nutrition { energyKcal proteinGrams fatGrams carbohydrateGrams sodiumMilligrams }
    choiceGroups { id name } choices { id groupId name priceDelta }
  }
} } } } }`;

const HISTORY = `{ activeCustomer { orders(options: { take: 20, sort: { id: DESC } }) { items {
  id code state total orderPlacedAt lines { productVariant { name } quantity unitPrice }
} } } }`;

// A whole checkout is one request with two mutations, which Vendure runs as two transactions.
const checkout = (lines) => ({
  query: `mutation ($lines: [AddItemInput!]!) {
    addItemsToOrder(inputs: $lines) { errorResults { ... on ErrorResult { errorCode } } }
    transitionOrderToState(state: "ArrangingPayment") {
      ... on Order { id code state total }
      ... on ErrorResult { errorCode message }
    }
  }`,
  variables: {
    lines: lines.map(({ dishId, optionId, quantity }) => ({
      productVariantId: dishId,
      quantity,
      customFields: { optionId },
    })),
  },
});

export const requests = {
  menu: () => ({ bodies: [{ query: MENU }], ...WHOLE_MENU }),
  history: ({ tokens }) => ({ bodies: [{ query: HISTORY }], tokens, ...WHOLE_HISTORY }),
  order: ({ tokens }) => ({
    bodies: manyOrders(checkout),
    tokens,
    marker: '"state":"ArrangingPayment"',
    settings: { pool: 2, seconds: 30 },
  }),
};
