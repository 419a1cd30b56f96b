import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll } from "vitest";

export const ADMIN_PASSWORD = "a password for the tests";

const binary = process.env.CANTEEN_BIN ?? fileURLToPath(new URL("../../../target/debug/canteen", import.meta.url));

// A developer's own settings could point a test at real data.
const environment = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("CANTEEN_")));

/** The real binary, with a data folder and a port that it keeps across restarts. */
export class Server {
  origin = "http://127.0.0.1:0";
  private child?: ChildProcess;

  constructor(
    private readonly command: "demo" | "serve",
    public dataDir = "",
  ) {}

  get url(): string {
    return `${this.origin}/graphql`;
  }

  async start(settings: Record<string, string> = {}): Promise<void> {
    const child = spawn(binary, [this.command], {
      env: {
        ...environment,
        CANTEEN_DATA_DIR: this.dataDir,
        CANTEEN_LISTEN: new URL(this.origin).host,
        CANTEEN_ADMIN_PASSWORD: ADMIN_PASSWORD,
        CANTEEN_SANDBOX_PAYMENTS: "true",
        ...settings,
      },
    });
    this.child = child;
    let log = "";
    child.stderr.on("data", (chunk) => {
      log += chunk;
    });
    this.origin = await new Promise((resolve, reject) => {
      child.on("error", (cause) => reject(new Error(`Run cargo build, or set CANTEEN_BIN: ${cause.message}`)));
      child.on("close", (code) => reject(new Error(`The server ended with ${code} before it was ready:\n${log}`)));
      createInterface(child.stdout).on("line", (line) => {
        const origin = /(http:\/\/127\.0\.0\.1:\d+)\/graphql/.exec(line)?.[1];
        if (origin) resolve(origin);
      });
    });
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    const { child } = this;
    if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    await once(child, "exit");
  }

  async restart(settings?: Record<string, string>): Promise<void> {
    await this.stop();
    await this.start(settings);
  }
}

/** A server that runs for as long as the calling file's tests. */
export function serverForFile(command: "demo" | "serve"): Server {
  const server = new Server(command);
  beforeAll(async () => {
    server.dataDir = await mkdtemp(join(tmpdir(), "canteen-"));
    await server.start();
  });
  afterAll(async () => {
    await server.stop("SIGKILL");
    await rm(server.dataDir, { recursive: true, force: true });
  });
  return server;
}
