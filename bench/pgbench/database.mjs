// The database that pgbench and PostGraphile each get a copy of.
import { readFileSync } from "node:fs";
import { categories, DINERS, dishes, LINES, PAST_ORDERS, STOCK } from "../lib/data.mjs";
import { freshDatabase } from "../lib/postgres.mjs";

const TALLY = `select
  (select count(*) from canteen.orders) as orders,
  (select count(*) from canteen.order_line) as lines,
  (select count(*) from canteen.outbox) as events,
  (select -sum(remaining) from canteen.stock) as stock,
  (select -sum(remaining) from canteen.slot_capacity) as places`;

async function seed(db) {
  await db.query(readFileSync("pgbench/schema.sql", "utf8"));
  await db.query("begin");
  for (const { id, name } of categories) await db.query("insert into category values ($1, $2)", [id, name]);
  for (const dish of dishes) {
    await db.query("insert into dish values ($1, $2, $3, $4, $5, $6, false, $7, $8)", [
      dish.id,
      dish.categoryId,
      dish.name,
      dish.description,
      dish.price,
      dish.imageUrl,
      dish.allergens,
      `(${Object.values(dish.nutrition)})`,
    ]);
    for (const group of dish.optionGroups) {
      await db.query("insert into option_group values ($1, $2, $3)", [group.id, dish.id, group.name]);
      for (const { id, name, priceDelta } of group.options) {
        await db.query("insert into option values ($1, $2, $3, $4)", [id, group.id, name, priceDelta]);
      }
    }
  }
  // A diner's past orders are spread over the table, as they would be after 20 days.
  await db.query(`
    insert into stock select id, ${STOCK} from dish;
    insert into slot values (1);
    insert into slot_capacity values (1, ${STOCK});
    insert into diner select generate_series(1, ${DINERS});
    create temporary table past on commit drop as
      select n as order_id, position, d.id, d.id * 6 - 5 as option_id, d.name, 1 as quantity, d.price
        from generate_series(1, ${DINERS * PAST_ORDERS}) n
        cross join generate_series(1, ${LINES}) position
        join dish d on d.id = (n + n / ${DINERS} + position * 7) % ${dishes.length} + 1;
    insert into orders (diner_id, slot_id, idempotency_key, status, total, placed_at)
      select order_id % ${DINERS} + 1, 1, gen_random_uuid(), 'COLLECTED', sum(price),
             now() - (${DINERS * PAST_ORDERS} - order_id) * interval '86 seconds'
        from past group by order_id order by order_id;
    insert into order_line select * from past order by order_id, position;
    commit`);
}

export async function seededDatabase(defer) {
  const db = await freshDatabase(defer);
  await db.session(seed);
  await db.settle();
  return { url: db.url, note: db.version, tally: () => db.row(TALLY), settle: db.settle };
}
