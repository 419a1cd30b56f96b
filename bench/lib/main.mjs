// Started by ../run inside the work folder: installs, seeds, measures and reports.
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { install } from "./install.mjs";
import { measure } from "./measure.mjs";
import { readOptions } from "./options.mjs";
import { throwIfInterrupted } from "./processes.mjs";
import { report } from "./report.mjs";
import { SYSTEMS } from "./systems.mjs";

const options = readOptions();
const startedAt = new Date();
const resultsFile = resolve(`results-${startedAt.toISOString().replace(/:|\.\d+/g, "")}.jsonl`);
const cleanUps = [];
const defer = (cleanUp) => cleanUps.unshift(cleanUp);

/** Seeds every system before any is measured, so that the runs of a scenario can be adjacent. */
async function openSystems() {
  const scratch = resolve(mkdtempSync("scratch-"));
  defer(() => rmSync(scratch, { recursive: true }));
  const opened = [];
  for (const name of options.systems) {
    const system = await SYSTEMS[name].load();
    if (!options.scenarios.some((scenario) => scenario in system.requests)) continue;
    console.error(`seeding ${name}`);
    const folder = mkdtempSync(`${scratch}/${name}-`);
    opened.push({ name, ...system, ...(await system.open({ defer, folder, opened })) });
  }
  if (!opened.length) throw new Error("none of these systems takes part in any of these scenarios");
  return opened;
}

async function measureAll(systems) {
  const results = [];
  for (const scenario of options.scenarios) {
    const entrants = systems.filter((system) => scenario in system.requests);
    for (let round = 1; round <= options.rounds; round++) {
      // Every other round runs backwards, so that a steady drift favours no system.
      for (const system of round % 2 ? entrants : entrants.toReversed()) {
        const failed = (error) => ({ ok: false, error: error.message });
        const figures = await measure(system, scenario, options.overrides).catch(failed);
        throwIfInterrupted();
        const result = { system: system.name, scenario, round, ...figures };
        results.push(result);
        appendFileSync(resultsFile, `${JSON.stringify(result)}\n`);
        console.error(JSON.stringify(result));
      }
    }
  }
  return results;
}

function complain(error) {
  console.error(error.message);
  process.exitCode = 2;
}

try {
  for (const folder of [".", "drivers", ...options.systems.map((name) => SYSTEMS[name].folder)]) await install(folder);
  if (!options.installOnly) {
    const systems = await openSystems();
    const results = await measureAll(systems);
    console.error(`The JSON lines are in ${resultsFile}\n`);
    console.log(report(results, { ...options, startedAt, systems }));
    if (!results.every((result) => result.ok)) process.exitCode = 1;
  }
} catch (error) {
  complain(error);
} finally {
  for (const cleanUp of cleanUps) await Promise.resolve().then(cleanUp).catch(complain);
}
