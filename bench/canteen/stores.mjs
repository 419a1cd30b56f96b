// Where Canteen keeps its data: the settings that say so, and a way to count what is there.
import { statfsSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { freshDatabase } from "../lib/postgres.mjs";

const TMPFS = 0x01021994;
const SERVICES = { Redis: "REDIS_URL", RabbitMQ: "AMQP_URL" };

const tallyOver = (linesAsJson) => `select
  (select count(*) from orders) as orders,
  (select sum(json_array_length(${linesAsJson})) from orders) as lines,
  (select count(*) from event) as events,
  (select sum(held + sold) from stock) as stock,
  (select sum(taken) from slot_use) as places`;

export async function postgres({ defer }) {
  const db = await freshDatabase(defer);
  const env = { CANTEEN_DATABASE_URL: db.url };
  const services = Object.entries(SERVICES).map(([service, variable]) => {
    const url = process.env[`BENCH_${variable}`];
    if (url) env[`CANTEEN_${variable}`] = url;
    return `${url ? "with" : "without"} ${service}`;
  });
  return {
    env,
    note: [db.version, ...services].join(", "),
    tally: () => db.row(tallyOver("lines::json")),
    lastEvent: async () => (await db.row("select max(last_event) as last from branch_log")).last,
    settle: db.settle,
  };
}

export function sqlite({ folder }) {
  if (statfsSync(folder).type === TMPFS) throw new Error("durable commits need a real disk: set BENCH_DIR");
  const data = `${folder}/data`;
  return {
    env: { CANTEEN_DATA_DIR: data },
    note: "SQLite, without Redis, without RabbitMQ",
    tally() {
      const db = new DatabaseSync(`${data}/canteen.db`, { readOnly: true });
      try {
        return db.prepare(tallyOver("lines")).get();
      } finally {
        db.close();
      }
    },
  };
}
