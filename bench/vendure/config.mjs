import vendure from "@vendure/core";

const { configureDefaultOrderProcess, NoopLogger } = vendure;

const struct = (name, fields, list = false) => ({
  name,
  type: "struct",
  list,
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});

const awaitsPayment = (_ctx, _from, to) => to === "ArrangingPayment";

export const config = {
  logger: new NoopLogger(),
  apiOptions: { hostname: "127.0.0.1", port: 0, cors: false, introspection: false },
  authOptions: {
    tokenMethod: "bearer",
    sessionCacheTTL: 3600,
    superadminCredentials: { identifier: "superadmin", password: process.env.SECRET },
  },
  dbConnectionOptions: {
    type: "postgres",
    url: process.env.DATABASE_URL,
    logging: false,
    extra: { max: Number(process.env.POOL_SIZE ?? 10), idleTimeoutMillis: 0 },
  },
  paymentOptions: { paymentMethodHandlers: [] },
  orderOptions: {
    // Pickup needs no shipping. An order is placed, and takes stock, once it awaits payment.
    process: [configureDefaultOrderProcess({ arrangingPaymentRequiresShipping: false })],
    orderPlacedStrategy: { shouldSetAsPlaced: awaitsPayment },
    stockAllocationStrategy: { shouldAllocateStock: awaitsPayment },
    orderItemPriceCalculationStrategy: {
      calculateUnitPrice(_ctx, variant, { optionId }) {
        const option = variant.customFields.choices.find(({ id }) => id === optionId);
        if (!option) throw new Error("the option is not on the menu");
        return { price: variant.listPrice + option.priceDelta, priceIncludesTax: variant.listPriceIncludesTax };
      },
    },
  },
  customFields: {
    ProductVariant: [
      { name: "description", type: "string" },
      { name: "imageUrl", type: "string" },
      { name: "allergens", type: "string", list: true },
      struct("nutrition", {
        energyKcal: "int",
        proteinGrams: "int",
        fatGrams: "int",
        carbohydrateGrams: "int",
        sodiumMilligrams: "int",
      }),
      struct("choiceGroups", { id: "int", name: "string" }, true),
      struct("choices", { id: "int", groupId: "int", name: "string", priceDelta: "int" }, true),
    ],
    OrderLine: [{ name: "optionId", type: "int" }],
  },
};
