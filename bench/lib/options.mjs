// The command line, and the settings that the environment overrides.
import { parseArgs } from "node:util";
import { SCENARIOS } from "./scenarios.mjs";
import { SYSTEMS } from "./systems.mjs";

const USAGE = `usage: run [SYSTEM ...] [SCENARIO ...] [--without NAME]... [--rounds N] [--install]
systems:   ${Object.keys(SYSTEMS).join(" ")}
scenarios: ${Object.keys(SCENARIOS).join(" ")}`;

const FLAGS = {
  without: { type: "string", multiple: true, default: [] },
  rounds: { type: "string", default: "1" },
  install: { type: "boolean" },
  help: { type: "boolean", short: "h" },
};

function positive(name, text) {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`${name} must be a positive integer`);
  return Number(text);
}

function overrides() {
  const given = ["warmup", "seconds", "processes", "pool"]
    .map((key) => [key, `BENCH_${key.toUpperCase()}`])
    .filter(([, variable]) => process.env[variable]);
  return Object.fromEntries(given.map(([key, variable]) => [key, positive(variable, process.env[variable])]));
}

function parse() {
  const { values, positionals } = parseArgs({ options: FLAGS, allowPositionals: true });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  const known = Object.keys({ ...SYSTEMS, ...SCENARIOS });
  const unknown = [...positionals, ...values.without].find((word) => !known.includes(word));
  if (unknown) throw new Error(`unknown name: ${unknown}`);
  const chosen = (table) => {
    const named = Object.keys(table).filter((name) => positionals.includes(name));
    return (named.length ? named : Object.keys(table)).filter((name) => !values.without.includes(name));
  };
  return {
    systems: chosen(SYSTEMS),
    scenarios: chosen(SCENARIOS),
    rounds: positive("--rounds", values.rounds),
    installOnly: values.install,
    overrides: overrides(),
  };
}

export function readOptions() {
  try {
    return parse();
  } catch (error) {
    console.error(`${error.message}\n${USAGE}`);
    process.exit(2);
  }
}
