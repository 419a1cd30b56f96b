#!/usr/bin/env node
// HTTP load driver for any GraphQL server on loopback: a warm-up, then a measured run of
// `wrk -t1` with check.lua. Needs wrk and Node 20 or newer, and no packages.
//
//   node http.mjs --url http://127.0.0.1:4000/graphql --bodies bodies.jsonl --marker TEXT [options]
//
//   --bodies FILE   JSON request bodies, one a line, picked at random; {{key}} becomes a fresh UUID
//   --marker TEXT   must appear in every reply exactly --count times (default 1)
//   --tokens FILE   bearer tokens, one a line
//   --pids A,B      the server's processes, for the CPU and memory figures and to wait, after
//                   each wrk run, until the server has finished the requests left in flight
//   --beside-bodies FILE, --beside-marker TEXT, --beside-rate N, --beside-tokens FILE
//                   a second load of N requests a second, for as long as wrk runs. It fails if it
//                   falls a tenth behind. The server's CPU figure then includes its work
//   --connections N (32)   --warmup SECONDS (3)   --seconds SECONDS (8)
//
// Prints one JSON line. Exits 1 if any request failed, warm-up included, or none succeeded.
import { execFile } from "node:child_process";
import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { cpuMs, loopback, peakRssKb, readLines, round } from "./common.mjs";
import { steady } from "./steady.mjs";

const DEFAULTS = { count: "1", connections: "32", warmup: "3", seconds: "8" };
const BESIDE = ["beside-bodies", "beside-marker", "beside-rate", "beside-tokens"];
const NAMES = ["url", "bodies", "marker", "tokens", "pids", ...BESIDE, ...Object.keys(DEFAULTS)];
const options = Object.fromEntries(NAMES.map((name) => [name, { type: "string" }]));
const args = { ...DEFAULTS, ...parseArgs({ options }).values };
if (!args.url || !args.bodies || !args.marker) {
  console.error("--url, --bodies and --marker are required; see the top of this file");
  process.exit(2);
}
const pids = args.pids?.split(",") ?? [];

async function wrk(seconds) {
  const { stdout, stderr } = await promisify(execFile)(
    "wrk",
    [
      "-t1",
      `-c${args.connections}`,
      `-d${seconds}s`,
      "--timeout",
      "30s",
      "-s",
      fileURLToPath(new URL("check.lua", import.meta.url)),
      loopback(args.url),
      "--",
      args.bodies,
      args.marker,
      args.count,
      String(randomInt(2 ** 31)),
      ...(args.tokens ? [args.tokens] : []),
    ],
    { encoding: "utf8", timeout: (Number(seconds) + 30) * 1000 },
  );
  process.stderr.write(stderr);
  return JSON.parse(stdout.trim().split("\n").at(-1));
}

const besideLoad = args["beside-bodies"] && {
  url: args.url,
  bodies: readLines(args["beside-bodies"]),
  tokens: args["beside-tokens"] ? readLines(args["beside-tokens"]) : [],
  marker: args["beside-marker"],
  rate: Number(args["beside-rate"]),
};

const load = (seconds) => Promise.all([wrk(seconds), besideLoad && steady({ ...besideLoad, seconds })]);

/** Waits, for 30 s at most, until the server uses no more than 4% of a core. */
async function drain() {
  for (let tries = 0; tries < 60; tries++) {
    const before = cpuMs(pids);
    await sleep(500);
    if (cpuMs(pids) - before <= 20) return;
  }
}

const [warmup, besideWarmup] = await load(args.warmup);
await drain();
const cpuBefore = cpuMs(pids);
const [measured, beside] = await load(args.seconds);
const serverCpuMs = cpuMs(pids) - cpuBefore;
await drain();

const besideOk =
  !beside || (beside.failures + besideWarmup.failures === 0 && beside.perSecond >= besideLoad.rate * 0.9);
const ok = besideOk && measured.successes > 0 && measured.failures + warmup.failures === 0;
console.log(
  JSON.stringify({
    ok,
    ...measured,
    ...(pids.length && {
      rssMb: round(peakRssKb(pids) / 1024),
      cpuUs: round((serverCpuMs * 1000) / measured.successes),
    }),
    connections: Number(args.connections),
    seconds: Number(args.seconds),
    warmupSeconds: Number(args.warmup),
    warmupSuccesses: warmup.successes,
    warmupFailures: warmup.failures,
    ...(beside && { beside: { ...beside, warmupSuccesses: besideWarmup.successes } }),
  }),
);
process.exit(ok ? 0 : 1);
