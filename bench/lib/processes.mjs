// Child processes. Each is stopped by its own pid, at the latest when the harness exits.
import { spawn } from "node:child_process";
import cluster from "node:cluster";
import { once } from "node:events";
import { copyFileSync, existsSync } from "node:fs";
import { basename } from "node:path";
import { createInterface } from "node:readline";

const START_MS = 120_000;
const STOP_MS = 15_000;

const running = new Set();
let interrupted = false;

function track(child) {
  running.add(child);
  child.once("exit", () => running.delete(child));
  if (interrupted) child.kill("SIGKILL");
  return child;
}

// A signal makes the step in progress fail, so that the usual clean-up runs.
for (const event of ["exit", "SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(event, () => {
    interrupted = true;
    for (const child of running) child.kill("SIGKILL");
  });
}

export function throwIfInterrupted() {
  if (interrupted) throw new Error("interrupted");
}

const launch = (command, args, options) =>
  track(spawn(command, args.map(String), { stdio: ["ignore", "pipe", "inherit"], ...options }));

/** Runs a command to its end, for ten minutes at most, and returns its standard output. */
export async function output(command, args, { mayFail = false, ...options } = {}) {
  const child = launch(command, args, { timeout: 600_000, killSignal: "SIGKILL", ...options });
  let text = "";
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    text += chunk;
  });
  const [code] = await once(child, "close");
  if (code !== 0 && !(mayFail && text)) throw new Error(`${command} failed (${code})\n${text}`);
  return text;
}

async function stop(child) {
  if (!running.has(child)) return;
  const timer = setTimeout(() => child.kill("SIGKILL"), STOP_MS);
  child.kill("SIGTERM");
  await once(child, "exit");
  clearTimeout(timer);
}

/** The server that `children` make up, once `watch` has called back with its address. */
async function serverOf(name, children, watch) {
  const stopAll = () => Promise.all(children.map(stop));
  try {
    const url = await new Promise((resolve, reject) => {
      for (const child of children) child.once("error", reject).once("exit", () => reject(new Error(`${name} exited`)));
      setTimeout(() => reject(new Error(`${name} did not start in time`)), START_MS).unref();
      watch(resolve);
    });
    return { url, pids: children.map((child) => child.pid), stop: stopAll };
  } catch (error) {
    await stopAll();
    throw error;
  }
}

/**
 * Starts the processes of a Node server that listens on port 0 of 127.0.0.1. This process
 * is their cluster primary: it deals out new connections and takes no part in requests.
 */
export async function startCluster(script, path, env, { processes, pool }) {
  cluster.setupPrimary({ exec: script, args: [], stdio: ["ignore", 2, 2, "ipc"] });
  const fork = () => cluster.fork({ NODE_ENV: "production", POOL_SIZE: pool, ...env });
  const workers = Array.from({ length: processes }, fork);
  const children = workers.map((worker) => track(worker.process));
  const server = await serverOf(script, children, (ready) => {
    let starting = processes;
    for (const worker of workers) {
      worker.once("listening", ({ port }) => --starting === 0 && ready(`http://127.0.0.1:${port}${path}`));
    }
  });
  return { ...server, tuning: { processes, pool } };
}

/** Starts a program that prints its GraphQL address when it is ready. `tell` sends it a line, and waits for one. */
export async function startProgram(program, args, env, firstLine) {
  const child = launch(program, args, { env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout);
  if (firstLine) child.stdin.write(`${firstLine}\n`);
  const tell = (line) => {
    child.stdin.write(`${line}\n`);
    return once(lines, "line", { signal: AbortSignal.timeout(START_MS) });
  };
  const server = await serverOf(program, [child], (ready) => {
    lines.on("line", (line) => {
      const address = line.match(/http:\/\/127\.0\.0\.1:\d+\/graphql/);
      if (address) ready(address[0]);
    });
  });
  return { ...server, tell };
}

/** A copy of the program that `variable` names, so that a rebuild cannot change it in mid-run. */
export function copyOfProgram(variable, folder) {
  const program = process.env[variable];
  if (!existsSync(program)) {
    throw new Error(`${program} is missing: run \`cargo build --release --bins --examples\`, or set ${variable}`);
  }
  const copy = `${folder}/${basename(program)}`;
  copyFileSync(program, copy);
  return copy;
}
