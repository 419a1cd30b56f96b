import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { Agent } from "node:http";
import { post } from "../drivers/post.mjs";
import { range } from "../lib/data.mjs";
import { freshDatabase } from "../lib/postgres.mjs";
import { output, startCluster } from "../lib/processes.mjs";
import { requests } from "./requests.mjs";

const TALLY = `select
  (select count(*) from "order" where state = 'ArrangingPayment') as orders,
  (select count(*) from order_line) as lines,
  (select sum("stockAllocated") from stock_level) as stock`;

/** Fills each process's session cache, over connections that are dealt out in turn. */
async function prime(url, tokens, processes) {
  for (const _ of range(processes)) {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    for (const token of tokens) await post(url, '{"query":"{ activeChannel { id } }"}', { token, agent });
    agent.destroy();
  }
}

async function start(env, settings, { tokens = [] }) {
  const server = await startCluster("vendure/server.mjs", "/shop-api", env, settings);
  try {
    await prime(server.url, tokens, settings.processes);
    return server;
  } catch (error) {
    await server.stop();
    throw error;
  }
}

export default {
  // Replies take up to seconds, so the workload's 3 s and 8 s would under-count them.
  settings: { processes: 2, pool: 5, warmup: 10, seconds: 20 },
  requests,

  async open({ defer }) {
    const db = await freshDatabase(defer);
    const env = {
      NODE_ENV: "production",
      NODE_NO_WARNINGS: "1",
      VENDURE_DISABLE_TELEMETRY: "true",
      DATABASE_URL: db.url,
      SECRET: randomBytes(32).toString("hex"),
    };
    await output(process.execPath, ["vendure/seed.mjs"], { env: { ...process.env, ...env } });
    await db.query(readFileSync("vendure/copy.sql", "utf8"));
    await db.settle();
    return {
      note: db.version,
      seeded: { tokens: (await db.query("select token from session")).map((row) => row.token) },
      start: (settings, request) => start(env, settings, request),
      tally: () => db.row(TALLY),
      settle: db.settle,
    };
  },
};
