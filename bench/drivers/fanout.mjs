#!/usr/bin/env node
// Subscription fan-out driver for any graphql-transport-ws server on loopback.
//
// Setup: copy this folder somewhere writable and run `npm install` there (Node 20 or newer).
//
//   node fanout.mjs --url http://127.0.0.1:4000/graphql \
//     --subscribe subscribe.json --mutate mutate.json [options]
//
//   --url URL         where mutations are POSTed
//   --subscribe FILE  payload of the subscribe message: {"query": ..., "variables": ...}
//   --mutate FILE     body of the POST that causes one event; {{key}} becomes a fresh UUID
//                     and {{n}} the event's number, from 1
//   --ws-url URL      default: --url with ws://
//   --tokens FILE     bearer tokens, one a line, used in rotation by mutations and sockets
//   --socket-tokens FILE   the sockets' tokens, where they differ from the mutations'
//   --init JSON       connection_init payload; {{token}} becomes the socket's token. Default:
//                     {"authorization":"Bearer {{token}}"} with tokens, otherwise {}
//   --marker TEXT     must appear in every delivery (default: "lines", with the quotes)
//   --match REGEX     its first group, found in both the mutation's reply and the delivery,
//                     pairs the two, e.g. '"number":(\d+)'. Default: paired by arrival order
//   --pids A,B        the server's processes, for the CPU and memory figures
//   --sockets N (2000)   --events N (20)   --interval MS (250)
//   --warmup N (4)    unmeasured events sent first, and waited for
//   --settle MS (2000)   pause after subscribing, as the protocol does not confirm it
//   --timeout MS (30000) bound on connecting, on each mutation and on waiting for deliveries
//
// Events go out on schedule whether or not earlier ones have arrived. Latency runs from just
// before the POST to the arrival at a socket, so it includes this client's own reading time
// (see clientCpuUsPerDelivery). Deliveries are only stamped during the run and checked after it.
// kbPerIdleSocket is the growth in RSS from before connecting to after --settle.
//
// Prints one JSON line. Exits 1 unless every socket got every event exactly once without errors.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import WebSocket from "ws";
import { cpuMs, loopback, peakRssKb, percentile, readLines, round, rssKb } from "./common.mjs";
import { post } from "./post.mjs";

const CONNECTING_AT_ONCE = 50;
const DEFAULTS = {
  marker: '"lines"',
  sockets: "2000",
  events: "20",
  interval: "250",
  warmup: "4",
  settle: "2000",
  timeout: "30000",
};
const NAMES = ["url", "subscribe", "mutate", "ws-url", "tokens", "socket-tokens", "init", "match", "pids"];
const options = Object.fromEntries([...NAMES, ...Object.keys(DEFAULTS)].map((name) => [name, { type: "string" }]));
const args = { ...DEFAULTS, ...parseArgs({ options }).values };
if (!args.url || !args.subscribe || !args.mutate) {
  console.error("--url, --subscribe and --mutate are required; see the top of this file");
  process.exit(2);
}

const url = loopback(args.url);
const wsUrl = loopback(args["ws-url"] ?? url.replace(/^http/, "ws"));
const [sockets, events, interval, warmup, settle, timeout] = [
  "sockets",
  "events",
  "interval",
  "warmup",
  "settle",
  "timeout",
].map((name) => Number(args[name]));
const pids = args.pids?.split(",") ?? [];
const tokens = args.tokens ? readLines(args.tokens) : [];
const socketTokens = args["socket-tokens"] ? readLines(args["socket-tokens"]) : tokens;
const inTurn = (values, index) => values[index % values.length];
const init = args.init ?? (socketTokens.length ? '{"authorization":"Bearer {{token}}"}' : "{}");
const mutation = readFileSync(args.mutate, "utf8");
const subscribe = JSON.stringify({
  id: "1",
  type: "subscribe",
  payload: JSON.parse(readFileSync(args.subscribe, "utf8")),
});

let arrivals = []; // { socket, at, data }
let closedSockets = 0;

function connect(index) {
  return new Promise((resolve, reject) => {
    const ws = new WebSocket(wsUrl, "graphql-transport-ws", {
      perMessageDeflate: false,
      skipUTF8Validation: true,
    });
    let subscribed = false;
    ws.on("error", reject);
    ws.on("close", (code, reason) => {
      closedSockets++;
      reject(new Error(`socket closed before its acknowledgement: ${code} ${reason}`));
    });
    ws.on("open", () => {
      ws.send(`{"type":"connection_init","payload":${init.replaceAll("{{token}}", inTurn(socketTokens, index))}}`);
    });
    ws.on("message", (data) => {
      if (subscribed && data.includes('"next"')) {
        arrivals.push({ socket: index, at: performance.now(), data });
        return;
      }
      const { type } = JSON.parse(data);
      if (type === "connection_ack") {
        subscribed = true;
        ws.send(subscribe);
        resolve();
      } else if (type === "ping") {
        ws.send('{"type":"pong"}');
      } else if (type !== "pong") {
        throw new Error(`unexpected message: ${data}`);
      }
    });
  });
}

async function connectAll() {
  const timer = setTimeout(() => {
    throw new Error("timed out while connecting");
  }, timeout);
  let next = 0;
  await Promise.all(
    Array.from({ length: CONNECTING_AT_ONCE }, async () => {
      while (next < sockets) await connect(next++);
    }),
  );
  clearTimeout(timer);
}

async function mutate(n) {
  const body = mutation.replaceAll("{{key}}", randomUUID()).replaceAll("{{n}}", n);
  const at = performance.now();
  const { ok, text: reply } = await post(url, body, { token: inTurn(tokens, n - 1), timeout });
  if (!ok) throw new Error(`mutation failed: ${reply}`);
  return { at, reply };
}

/** Sends `count` events on schedule, waits for their deliveries and returns what was sent. */
async function publish(first, count) {
  arrivals = [];
  const sent = await Promise.all(
    Array.from({ length: count }, (_, i) => sleep(i * interval).then(() => mutate(first + i))),
  );
  const deadline = performance.now() + timeout;
  while (arrivals.length < count * sockets && performance.now() < deadline) await sleep(20);
  await sleep(interval); // room for duplicates to show
  return sent;
}

/** Latencies of the arrivals that are well formed, belong to an event and are not repeats. */
function latenciesOf(sent) {
  const pattern = args.match && new RegExp(args.match);
  const keyOf = (text) => text.match(pattern)?.[1];
  const keys = pattern && sent.map(({ reply }) => keyOf(reply));
  if (keys?.includes(undefined)) throw new Error("--match finds nothing in a mutation reply");
  const seen = Array.from({ length: sockets }, () => new Set());
  const latencies = [];
  for (const { socket, at, data } of arrivals) {
    const text = data.toString();
    const event = pattern ? keys.indexOf(keyOf(text)) : seen[socket].size;
    if (!sent[event] || seen[socket].has(event)) continue;
    seen[socket].add(event);
    if (text.includes(args.marker) && !text.includes('"errors"')) latencies.push(at - sent[event].at);
  }
  return latencies.sort((a, b) => a - b);
}

const rssBefore = rssKb(pids);
await connectAll();
await sleep(settle);
const rssIdle = rssKb(pids);

await publish(1, warmup);
const cpuBefore = cpuMs(pids);
const ownCpuBefore = process.cpuUsage();
const sent = await publish(1 + warmup, events);
const serverCpuMs = cpuMs(pids) - cpuBefore;
const ownCpu = process.cpuUsage(ownCpuBefore);

const latencies = latenciesOf(sent);
const delivered = latencies.length;
const bad = arrivals.length - delivered;
const ok = delivered === sockets * events && bad === 0 && closedSockets === 0;
if (bad) console.error(`${bad} bad deliveries; the last delivery was: ${arrivals.at(-1).data}`);
console.log(
  JSON.stringify({
    ok,
    sockets,
    events,
    delivered,
    bad,
    closedSockets,
    // Cannot exceed the offered rate, sockets / interval; lower means the server fell behind.
    perSecond: delivered && round((delivered * 1000) / Math.max(events * interval, arrivals.at(-1).at - sent[0].at)),
    p50Ms: percentile(latencies, 0.5),
    p99Ms: percentile(latencies, 0.99),
    maxMs: percentile(latencies, 1),
    replyBytes: arrivals[0]?.data.length,
    clientCpuUsPerDelivery: round((ownCpu.user + ownCpu.system) / delivered),
    ...(pids.length && {
      cpuUs: round((serverCpuMs * 1000) / delivered),
      kbPerIdleSocket: round((rssIdle - rssBefore) / sockets),
      rssMb: round(peakRssKb(pids) / 1024),
    }),
  }),
);
process.exit(ok ? 0 : 1);
