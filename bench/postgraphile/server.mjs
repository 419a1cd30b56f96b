import { createSecretKey } from "node:crypto";
import { createServer } from "node:http";
import jwt from "jsonwebtoken";
import pg from "pg";
import { postgraphile } from "postgraphile";
import { TYPES } from "postgraphile/@dataplan/pg";
import { makePgService } from "postgraphile/adaptors/pg";
import { constant, context, lambda, listen, SafeError } from "postgraphile/grafast";
import { grafserv } from "postgraphile/grafserv/node";
import { PostGraphileAmberPreset } from "postgraphile/presets/amber";
import { extendSchema, jsonPgSmartTags } from "postgraphile/utils";

const key = createSecretKey(Buffer.from(process.env.SECRET));

function dinerIdOf({ node, ws }) {
  const header = ws?.connectionParams?.authorization ?? node?.req.headers.authorization;
  return header && Number(jwt.verify(header.replace("Bearer ", ""), key, { algorithms: ["HS256"] }).sub);
}

function signedIn(dinerId) {
  if (!dinerId) throw new SafeError("Sign in first");
  return dinerId;
}

const $dinerId = () => lambda(context().get("dinerId"), signedIn, true);

// Only the menu is reachable from the root; the generated relations get the workload's names.
const hidden = { tags: { behavior: "-*" } };
const notAtRoot = { tags: { behavior: "-query:resource:list" } };
const listedAs = (name) => ({ tags: { foreignSimpleFieldName: name } });
const Tags = jsonPgSmartTags({
  version: 1,
  config: {
    class: {
      diner: hidden,
      slot: hidden,
      stock: hidden,
      slot_capacity: hidden,
      outbox: hidden,
      dish: notAtRoot,
      option_group: notAtRoot,
      option: notAtRoot,
      orders: notAtRoot,
      order_line: notAtRoot,
    },
    constraint: {
      dish_category_id_fkey: listedAs("dishes"),
      option_group_dish_id_fkey: listedAs("optionGroups"),
      option_option_group_id_fkey: listedAs("options"),
      order_line_order_id_fkey: listedAs("lines"),
      order_line_dish_id_fkey: hidden,
      order_line_option_id_fkey: hidden,
    },
    procedure: { place_order: { tags: { behavior: "-mutationField" } } },
  },
});

// The diner reaches SQL as a parameter, not through pgSettings and row-level security. Each
// request is then one statement, and no row lock is held across a round trip to Node.
const Canteen = extendSchema(
  ({
    input: {
      pgRegistry: { pgResources },
    },
  }) => ({
    typeDefs: /* GraphQL */ `
    input ItemInput { dishId: Int!, optionId: Int!, quantity: Int! }
    type OrderEvent { id: Int!, number: Int!, status: String!, total: Int!, lines: [OrderEventLine!]! }
    type OrderEventLine { name: String!, quantity: Int! }
    extend type Query { myLastOrders: [Order!]! }
    extend type Mutation { placeOrder(slotId: Int!, key: UUID!, lines: [ItemInput!]!): Order }
    extend type Subscription { orderPlaced: OrderEvent }
  `,
    objects: {
      Query: {
        plans: {
          myLastOrders() {
            const $orders = pgResources.orders.find({ diner_id: $dinerId() });
            $orders.orderBy({ attribute: "id", direction: "DESC" });
            $orders.setFirst(constant(20));
            return $orders;
          },
        },
      },
      Mutation: {
        plans: {
          placeOrder: (_, args) =>
            pgResources.place_order.execute(
              [
                { step: $dinerId(), pgCodec: TYPES.int },
                { step: args.getRaw("slotId"), pgCodec: TYPES.int },
                { step: args.getRaw("key"), pgCodec: TYPES.uuid },
                { step: args.getRaw("lines"), pgCodec: TYPES.jsonb },
              ],
              "mutation",
            ),
        },
      },
      Subscription: {
        plans: {
          orderPlaced: {
            // The notification carries the whole order, so a delivery costs no query.
            subscribePlan: () =>
              listen(
                context().get("pgSubscriber"),
                lambda($dinerId(), () => "order_placed", true),
                ($payload) => lambda($payload, (payload) => JSON.parse(payload), true),
              ),
            plan: ($event) => $event,
          },
        },
      },
    },
  }),
);

const pool = new pg.Pool({
  connectionString: process.env.DATABASE_URL,
  max: Number(process.env.POOL_SIZE),
  idleTimeoutMillis: 0,
});
const instance = postgraphile({
  extends: [PostGraphileAmberPreset],
  plugins: [Tags, Canteen],
  disablePlugins: ["NodePlugin"],
  pgServices: [makePgService({ pool, schemas: ["canteen"], pubsub: true })],
  schema: { defaultBehavior: "-insert -update -delete -query:resource:single -connection +list" },
  grafast: { context: (request) => ({ dinerId: dinerIdOf(request) }) },
  grafserv: { graphiql: false, websockets: true },
});

await instance.getSchema();
const server = createServer();
await instance.createServ(grafserv).addTo(server);
server.listen(0, "127.0.0.1");
