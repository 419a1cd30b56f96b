// Creates the schema, the menu, one diner and one order through Vendure's own services.
// copy.sql multiplies the last two.
import vendure from "@vendure/core";
import { categories, dishes, randomLines, STOCK } from "../lib/data.mjs";
import { config } from "./config.mjs";

const app = await vendure.bootstrap({
  ...config,
  dbConnectionOptions: { ...config.dbConnectionOptions, synchronize: true },
});
await app.get(vendure.Populator).populateInitialData({
  defaultLanguage: "en",
  defaultZone: "Asia",
  countries: [{ code: "CN", name: "China", zone: "Asia" }],
  taxRates: [{ name: "None", percentage: 0 }],
  shippingMethods: [],
  paymentMethods: [],
  collections: [],
});
const ctx = await app.get(vendure.RequestContextService).create({ apiType: "admin" });
const translated = (name, slug, description = "") => [{ languageCode: "en", name, slug, description }];

for (const { id, name, description, price, imageUrl, allergens, nutrition, optionGroups } of dishes) {
  const product = await app.get(vendure.ProductService).create(ctx, {
    translations: translated(name, `dish-${id}`, description),
  });
  const [variant] = await app.get(vendure.ProductVariantService).create(ctx, [
    {
      productId: product.id,
      sku: `dish-${id}`,
      price,
      stockOnHand: STOCK,
      trackInventory: "TRUE",
      translations: [{ languageCode: "en", name }],
      customFields: {
        description,
        imageUrl,
        allergens,
        nutrition,
        choiceGroups: optionGroups.map((group) => ({ id: group.id, name: group.name })),
        choices: optionGroups.flatMap((group) => group.options.map((option) => ({ ...option, groupId: group.id }))),
      },
    },
  ]);
  if (variant.id !== id) throw new Error(`dish ${id} became variant ${variant.id}`);
}

// Membership is written directly; normally a background job derives it from filters.
const { rawConnection } = app.get(vendure.TransactionalConnection);
for (const { id, name } of categories) {
  const collection = await app.get(vendure.CollectionService).create(ctx, {
    filters: [],
    translations: translated(name, `category-${id}`),
  });
  await rawConnection
    .createQueryBuilder()
    .relation(vendure.Collection, "productVariants")
    .of(collection.id)
    .add(dishes.filter((dish) => dish.categoryId === id).map((dish) => dish.id));
}

const customer = await app
  .get(vendure.CustomerService)
  .create(ctx, { firstName: "Diner", lastName: "One", emailAddress: "diner-1@example.com" }, process.env.SECRET);
const user = await app.get(vendure.UserService).getUserById(ctx, customer.user.id);
await app.get(vendure.SessionService).createNewAuthenticatedSession(ctx, user, "native", undefined, "shop");

const orders = app.get(vendure.OrderService);
const order = await orders.create(ctx, user.id);
await orders.addItemsToOrder(
  ctx,
  order.id,
  randomLines().map(({ dishId, optionId, quantity }) => ({
    productVariantId: dishId,
    quantity,
    customFields: { optionId },
  })),
);
const placed = await orders.transitionToState(ctx, order.id, "ArrangingPayment");
if (placed.state !== "ArrangingPayment") throw new Error(JSON.stringify(placed));
process.exit(0);
