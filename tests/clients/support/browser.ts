import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, onTestFinished } from "vitest";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program))).find(existsSync);
  const found = process.env.CANTEEN_CHROMIUM ?? onPath;
  if (!found) throw new Error("Install Chromium, or set CANTEEN_CHROMIUM to its path.");
  return found;
}

export interface Visit {
  page: Page;
  /** Console errors, uncaught exceptions, and requests to any other host. */
  complaints: string[];
}

/** Runs Chromium for the calling file. The function returned opens a URL as a first-time visitor. */
export function browserForFile(): (url: string, options?: BrowserContextOptions) => Promise<Visit> {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
  });
  afterAll(() => browser?.close());

  return async (url, options) => {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
    onTestFinished(() => context.close());
    const page = await context.newPage();
    const complaints: string[] = [];
    const noteIfOutside = (target: string) => {
      const { protocol, host } = new URL(target);
      if (/^(http|ws)/.test(protocol) && host !== new URL(url).host) complaints.push(`outside request: ${target}`);
    };
    context.on("request", (request) => noteIfOutside(request.url()));
    page.on("websocket", (socket) => noteIfOutside(socket.url()));
    page.on("pageerror", (error) => complaints.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (message.type() === "error") complaints.push(`${message.text()} at ${message.location().url}`);
    });
    await page.goto(url);
    return { page, complaints };
  };
}
