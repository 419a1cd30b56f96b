// The database of each system that runs on PostgreSQL. All are set up alike.
import { randomBytes } from "node:crypto";
import { userInfo } from "node:os";
import pg from "pg";

function serverUrl() {
  const url = new URL(process.env.BENCH_DATABASE_URL || `postgres://${userInfo().username}@127.0.0.1:5432/postgres`);
  // Some clients use TLS wherever it is offered and others do not, which would skew the comparison.
  if (!url.searchParams.has("sslmode")) url.searchParams.set("sslmode", "disable");
  return url;
}

/** Connects only while there is work, so that no connection sits beside the measured ones. */
async function session(url, use) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return await use(client);
  } finally {
    await client.end();
  }
}

const query = (url, sql) => session(url, async (client) => (await client.query(sql)).rows);

/** A new, empty database, which is dropped when the benchmark ends. */
export async function freshDatabase(defer) {
  const name = `bench_${randomBytes(6).toString("hex")}`;
  const admin = serverUrl().href;
  const url = Object.assign(serverUrl(), { pathname: name }).href;
  await query(admin, `create database ${name} encoding 'UTF8' template template0`);
  defer(() => query(admin, `drop database ${name} with (force)`));
  await query(admin, `alter database ${name} set jit = off; alter database ${name} set random_page_cost = 1.1`);

  const row = async (sql) => (await query(url, sql))[0];
  const show = async (setting) => (await row(`show ${setting}`))[setting];
  for (const setting of ["fsync", "synchronous_commit"]) {
    if ((await show(setting)) !== "on") throw new Error(`the workload needs ${setting} = on`);
  }
  return {
    url,
    version: `PostgreSQL ${(await show("server_version")).split(" ")[0]}`,
    session: (use) => session(url, use),
    query: (sql) => query(url, sql),
    row,
    settle: () => query(url, "vacuum analyze"),
  };
}
