// Measures one scenario on a fresh server, using the generic drivers. The drivers' input
// files stay in requests/ of the work folder, as examples for pointing them elsewhere.
import { mkdirSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { audited } from "./audit.mjs";
import { output } from "./processes.mjs";
import { SCENARIOS } from "./scenarios.mjs";

const TIMING = { warmup: 3, seconds: 8 };
const QUIET_MS = 1000;

/** Returns a function that writes one value a line and gives the file's path; nothing, for no values. */
const filesOf = (prefix) => (name, values) => {
  if (!values) return undefined;
  const path = `requests/${prefix}-${name}`;
  const lines = values.map((value) => (typeof value === "string" ? value : JSON.stringify(value)));
  mkdirSync("requests", { recursive: true });
  writeFileSync(path, `${lines.join("\n")}\n`, { mode: 0o600 });
  return path;
};

const FLAGS = {
  http: ({ connections, warmup, seconds, ordersPerSecond }, { bodies, count, beside }, file) => ({
    connections,
    warmup,
    seconds,
    count,
    bodies: file("bodies.jsonl", bodies),
    ...(beside && {
      "beside-rate": ordersPerSecond,
      "beside-marker": beside.marker,
      "beside-bodies": file("beside-bodies.jsonl", beside.bodies),
      "beside-tokens": file("beside-tokens.txt", beside.tokens),
    }),
  }),
  fanout: ({ sockets, events, interval, warmup }, { bodies, subscribe, socketTokens, match }, file) => ({
    sockets,
    events,
    interval,
    match,
    warmup: Math.ceil((warmup * 1000) / interval),
    subscribe: file("subscribe.json", [subscribe]),
    mutate: file("mutate.json", bodies.slice(0, 1)),
    "socket-tokens": file("socket-tokens.txt", socketTokens),
  }),
};

async function drive(driver, flags) {
  const args = Object.entries(flags)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `--${name}=${value}`);
  return JSON.parse(await output(process.execPath, [`drivers/${driver}.mjs`, ...args], { mayFail: true }));
}

/** A queued order counts only once it is placed, so the time that the queue takes to empty is part of the run. */
async function drained(system, { successes }, { seconds }) {
  if (!system.lastEvent) return {};
  const began = performance.now();
  let [last, movedAt] = [await system.lastEvent(), began];
  while (performance.now() - movedAt < QUIET_MS) {
    await sleep(20);
    const now = await system.lastEvent();
    if (now !== last) [last, movedAt] = [now, performance.now()];
  }
  const drainSeconds = (movedAt - began) / 1000;
  return { drainSeconds, perSecond: successes / (seconds + drainSeconds) };
}

async function driveServer(system, scenario, request, settings) {
  const file = filesOf(`${system.name}-${scenario}`);
  const server = await system.start(settings, request);
  try {
    const result = await drive(settings.driver, {
      url: server.url,
      pids: server.pids.join(),
      marker: request.marker,
      tokens: file("tokens.txt", request.tokens),
      ...FLAGS[settings.driver](settings, request, file),
    });
    return { ...result, ...(settings.queued && (await drained(system, result, settings))), ...server.tuning };
  } finally {
    await server.stop();
  }
}

export async function measure(system, scenario, overrides) {
  const request = system.requests[scenario](system.seeded);
  const settings = { ...TIMING, ...SCENARIOS[scenario], ...system.settings, ...request.settings, ...overrides };
  const load = () => system.drive?.(settings) ?? driveServer(system, scenario, request, settings);
  if (request.beside) return audited(system, 0, load);
  // wrk ends both the warm-up and the measured run with a request in flight on each connection.
  if (settings.audited) return audited(system, system.drive ? 0 : 2 * settings.connections, load);
  return load();
}
