// Small helpers shared by the load drivers. Process figures come from /proc (Linux).
import { readFileSync } from "node:fs";

const MS_PER_TICK = 10; // USER_HZ is 100 on Linux

export const round = (value, digits = 1) => Number(value.toFixed(digits));

export const readLines = (file) => readFileSync(file, "utf8").split("\n").filter(Boolean);

/** Nearest-rank percentile of ascending values; null when there are none. */
export const percentile = (sorted, fraction) =>
  sorted.length ? round(sorted[Math.ceil(sorted.length * fraction) - 1], 2) : null;

/** The drivers put load on this machine only. */
export function loopback(url) {
  if (!["127.0.0.1", "localhost", "[::1]"].includes(new URL(url).hostname)) {
    throw new Error(`not a loopback address: ${url}`);
  }
  return url;
}

const sum = (pids, read) => pids.reduce((total, pid) => total + read(pid), 0);

const statusKb = (field) => (pid) =>
  Number(readFileSync(`/proc/${pid}/status`, "utf8").match(`${field}:\\s+(\\d+)`)[1]);

export const rssKb = (pids) => sum(pids, statusKb("VmRSS"));

export const peakRssKb = (pids) => sum(pids, statusKb("VmHWM"));

/** User plus system time of all threads, in steps of 10 ms. */
export const cpuMs = (pids) =>
  sum(pids, (pid) => {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return (Number(fields[11]) + Number(fields[12])) * MS_PER_TICK;
  });
