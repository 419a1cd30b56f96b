// Turns the results into Markdown: the set-up, the figures, and each goal met or missed.
import { availableParallelism, cpus, totalmem } from "node:os";
import { GOALS } from "./goals.mjs";
import { SCENARIOS } from "./scenarios.mjs";
import { OURS } from "./systems.mjs";

const FIGURES = {
  perSecond: "per second",
  p50Ms: "median ms",
  p99Ms: "p99 ms",
  cpuUs: "CPU µs each",
  rssMb: "peak MB",
  drainSeconds: "s to drain",
  replyBytes: "reply bytes",
  sockets: "sockets held",
  kbPerIdleSocket: "kB per idle socket",
};

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const show = (value) =>
  Number.isFinite(value)
    ? value.toLocaleString("en-US", value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 })
    : "";

const table = (head, rows) => [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");

const allOk = (runs) => runs.every((run) => run.ok);

function setUp(results, { startedAt, systems, rounds, overrides }) {
  const changed = Object.entries(overrides).map(([key, value]) => `${key} ${value}`);
  const flowing = results.some((result) => result.beside);
  return [
    `Date: ${startedAt.toISOString().slice(0, 16).replace("T", " ")} UTC`,
    `Machine: ${cpus()[0].model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB`,
    `Node ${process.versions.node}`,
    ...systems.filter(({ note }) => note).map(({ name, note }) => `${name}: ${note}`),
    rounds > 1 ? `Medians of ${rounds} rounds; a ratio is the median of the rounds' ratios` : "One round",
    flowing && `menu-counts: ${SCENARIOS["menu-counts"].ordersPerSecond} orders a second flow, for Canteen alone`,
    changed.length && `Changed settings: ${changed.join(", ")}`,
  ]
    .filter(Boolean)
    .map((line) => `- ${line}`)
    .join("\n");
}

function figures(results) {
  const groups = Map.groupBy(results, ({ scenario, system }) => `${scenario} ${system}`);
  const rows = [...groups.values()].map((runs) => [
    runs[0].scenario,
    runs[0].system,
    ...Object.keys(FIGURES).map((figure) => show(median(runs.map((run) => run[figure] ?? Number.NaN)))),
    allOk(runs) ? "passed" : "**FAILED**",
  ]);
  return table(["scenario", "system", ...Object.values(FIGURES), "checks"], rows);
}

function verdict({ scenario, figure, against, atLeast, atMost }, system, results) {
  const runsOf = (name) => results.filter((result) => result.scenario === scenario && result.system === name);
  const [ours, theirs] = [runsOf(system), runsOf(against)];
  if (!ours.length || (against && !theirs.length)) return "not run";
  if (!allOk([...ours, ...theirs])) return "**checks failed**";
  const value = median(ours.map((run, round) => run[figure] / (against ? theirs[round][figure] : 1)));
  const text = show(value) + (against ? "×" : "");
  if (!atLeast && !atMost) return text;
  return `${text} ${(atLeast ? value >= atLeast : value <= atMost) ? "met" : "**missed**"}`;
}

function wanted({ against, atLeast, atMost }) {
  if (!atLeast && !atMost) return "none";
  return `${atLeast ? "≥" : "≤"} ${show(atLeast ?? atMost)}${against ? "×" : ""}`;
}

function goals(results) {
  const ran = (key, value) => results.some((result) => result[key] === value);
  const ours = OURS.filter((system) => ran("system", system));
  if (!ours.length) return "Canteen was not run.";
  const rows = GOALS.filter((goal) => ran("scenario", goal.scenario)).map((goal) => [
    goal.scenario,
    FIGURES[goal.figure],
    goal.against ?? "",
    wanted(goal),
    ...ours.map((system) => verdict(goal, system, results)),
  ]);
  return table(["scenario", "figure", "against", "goal", ...ours], rows);
}

export const report = (results, run) =>
  [setUp(results, run), "### Figures", figures(results), "### Goals", goals(results)].join("\n\n");
