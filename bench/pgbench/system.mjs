// PostgreSQL alone: pgbench calls the order function, one transaction for each order.
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { percentile, readLines } from "../drivers/common.mjs";
import { output } from "../lib/processes.mjs";
import { seededDatabase } from "./database.mjs";

async function pgbench(url, connections, seconds) {
  const logs = mkdtempSync("pgbench-");
  try {
    const report = await output("pgbench", [
      "--no-vacuum",
      "--protocol=prepared",
      "--file=pgbench/order.pgbench",
      `--client=${connections}`,
      `--time=${seconds}`,
      "--log",
      `--log-prefix=${logs}/log`,
      url,
    ]);
    const latencies = readdirSync(logs)
      .flatMap((name) => readLines(`${logs}/${name}`))
      .map((line) => line.split(" ")[2] / 1000)
      .filter(Number.isFinite)
      .sort((a, b) => a - b);
    return {
      perSecond: Number(report.match(/tps = (\d+\.\d)/)[1]),
      p50Ms: percentile(latencies, 0.5),
      p99Ms: percentile(latencies, 0.99),
      successes: latencies.length,
      failures: Number(report.match(/failed transactions: (\d+)/)[1]),
    };
  } finally {
    rmSync(logs, { recursive: true });
  }
}

async function drive(url, { pool, warmup, seconds }) {
  const warm = await pgbench(url, pool, warmup);
  const measured = await pgbench(url, pool, seconds);
  return {
    ok: measured.successes > 0 && measured.failures + warm.failures === 0,
    ...measured,
    connections: pool,
    seconds,
    warmupSeconds: warmup,
    warmupSuccesses: warm.successes,
  };
}

export default {
  // Every order waits for the hot dish's row, so more connections only add contention.
  settings: { pool: 2 },
  requests: { order: () => ({}) },

  async open({ defer }) {
    const { url, ...store } = await seededDatabase(defer);
    return { ...store, drive: (settings) => drive(url, settings) };
  },
};
