import { randomBytes } from "node:crypto";
import jwt from "jsonwebtoken";
import { DINERS, range } from "../lib/data.mjs";
import { startCluster } from "../lib/processes.mjs";
import { seededDatabase } from "../pgbench/database.mjs";
import { requests } from "./requests.mjs";

export default {
  settings: { processes: 2, pool: 4 },
  requests,

  async open({ defer }) {
    const { url, ...store } = await seededDatabase(defer);
    const env = { GRAPHILE_ENV: "production", DATABASE_URL: url, SECRET: randomBytes(32).toString("hex") };
    const tokens = range(DINERS).map((id) => jwt.sign({ sub: String(id) }, env.SECRET, { expiresIn: "1d" }));
    const start = (settings) => startCluster("postgraphile/server.mjs", "/graphql", env, settings);
    return { ...store, seeded: { tokens }, start };
  },
};
