// One POST at a time, for the loads that wrk cannot make.
import { once } from "node:events";
import { Agent, request } from "node:http";
import { text as readText } from "node:stream/consumers";
import { loopback } from "./common.mjs";

const shared = new Agent({ keepAlive: true, maxSockets: 64, timeout: 4000 });

/** `ok` is a status of 200 and no GraphQL errors. */
export async function post(url, body, { token, agent = shared, timeout = 30_000 } = {}) {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const sent = request(loopback(url), { method: "POST", agent, headers, timeout });
  sent.on("timeout", () => sent.destroy(new Error(`no reply within ${timeout} ms`)));
  const [reply] = await once(sent.end(body), "response");
  const text = await readText(reply);
  return { ok: reply.statusCode === 200 && !text.includes('"errors"'), text };
}
