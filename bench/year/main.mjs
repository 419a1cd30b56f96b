// Started by `../run year [sqlite]`: times reports, exports and subscriptions after a year of trade.
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { call } from "../canteen/client.mjs";
import { HISTORY, requests } from "../canteen/requests.mjs";
import { peakRssKb, percentile, round } from "../drivers/common.mjs";
import { install } from "../lib/install.mjs";
import { measure } from "../lib/measure.mjs";
import { copyOfProgram, output, startProgram } from "../lib/processes.mjs";
import { DAY_MS, DAYS, dateAt, MEMBERS, ORDERS_A_DAY, seedYear } from "./seed.mjs";

const ROUNDS = 3;
const cleanUps = [];
const defer = (cleanUp) => cleanUps.unshift(cleanUp);
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const pick = (values) => values[Math.floor(Math.random() * values.length)];

/** The milliseconds of each call, one after another, in ascending order. */
async function timings(work, goesOn) {
  const times = [];
  while (goesOn(times.length)) {
    const began = performance.now();
    await work();
    times.push(performance.now() - began);
  }
  return times.sort((a, b) => a - b);
}

const median = async (work, count) => percentile(await timings(work, (done) => done < count), 0.5);

function mustEqual(what, actual, expected) {
  if (actual !== expected) throw new Error(`${what}: ${actual}, and not ${expected}`);
}

async function timeReports({ url, pids }, { admin, branchId, restaurantId, began }, unit) {
  const days = `from: "${dateAt(began)}" to: "${dateAt(Date.now())}"`;
  const ask = (place, selection) => call(url, admin, `{ reports(${place}) { ${selection} } }`);
  const [branch, all] = [`branchId: "${branchId}"`, `restaurantId: "${restaurantId}"`];
  const sales = "days { date paidOrders received refunded net }";
  const everything = `${sales} total { orders newDiners } topItems { name portions amount } waste { name unsold }
    byMeal { net } byHour { net } byMethod { net }`;
  mustEqual("orders", (await ask(all, `sales(${days}) { ${everything} }`)).sales.total.orders, DAYS * ORDERS_A_DAY);
  const statement = (month) => () =>
    call(
      url,
      admin,
      `{ monthlyStatement(${all} month: "${month}") { departments { amounts { closing } } members { nodes { name } } } }`,
    );
  for (const [name, work] of [
    ["a year's sales by day, one branch", () => ask(branch, `sales(${days}) { ${sales} }`)],
    ["the same with items, waste, meals, hours and methods", () => ask(branch, `sales(${days}) { ${everything} }`)],
    ["a year's sales by day, five branches", () => ask(all, `sales(${days}) { ${sales} }`)],
    ["the same with all the rest", () => ask(all, `sales(${days}) { ${everything} }`)],
    ["a year's closes, one branch", () => ask(branch, `closes(${days}) { date methods { method balance } }`)],
    ["the workbench, five branches", () => ask(all, "workbench { figures { net } ordersByStatus { count } }")],
    ["a closed month's statement", statement(dateAt(began + 100 * DAY_MS))],
    ["this month's statement", statement(dateAt(Date.now()))],
  ]) {
    const millis = await median(work, 21);
    row(name, `${millis} ms`, `${round(millis / unit)} units`);
  }
  for (const format of ["CSV", "XLSX"]) {
    const [link, before] = [await ask(all, `export(kind: ORDERS format: ${format} ${days}) { url }`), peakRssKb(pids)];
    const fetched = async () => {
      const reply = await fetch(new URL(link.export.url, url));
      mustEqual("status", reply.status, 200);
      await reply.arrayBuffer();
    };
    const millis = await median(fetched, 1);
    row(
      `${DAYS * ORDERS_A_DAY} orders as ${format}`,
      `${round(millis)} ms`,
      `peak memory +${round((peakRssKb(pids) - before) / 1024)} MB`,
    );
  }
}

/** Gives the median rate. Meanwhile one diner reads and orders without a pause. */
async function timeSubscriptions({ url }, seeded) {
  const { bodies } = requests.order(seeded);
  const order = () => {
    const { query, variables } = pick(bodies);
    return call(url, pick(seeded.tokens), query, { input: { ...variables.input, idempotencyKey: randomUUID() } });
  };
  const diner = { "an order": order, "a history": () => call(url, pick(seeded.tokens), HISTORY) };
  const watch = (goesOn) => Promise.all(Object.values(diner).map((work) => timings(work, goesOn)));
  const until = performance.now() + 3000;
  const [idle, busy, rates] = [await watch(() => performance.now() < until), [[], []], []];
  for (let day = 2; day < 2 + ROUNDS; day++) {
    let running = true;
    const run = `mutation { mealSubscriptionsRun(branchId: "${seeded.branchId}" date: "${dateAt(Date.now() + day * DAY_MS)}") { ordered } }`;
    const ordered = async () => mustEqual("ordered", (await call(url, seeded.admin, run)).ordered, MEMBERS);
    const timed = median(ordered, 1).finally(() => {
      running = false;
    });
    const [millis, meanwhile] = await Promise.all([timed, watch(() => running)]);
    rates.push((MEMBERS * 1000) / millis);
    for (const [i, times] of meanwhile.entries()) busy[i].push(...times);
  }
  for (const [i, name] of Object.keys(diner).entries()) {
    const [before, during] = [idle[i], busy[i].sort((a, b) => a - b)].map((times) => percentile(times, 0.99));
    row(
      `p99 of ${name}, idle and during subscriptions`,
      `${before} ms, ${during} ms`,
      `${round(during / before)} times`,
    );
  }
  return percentile(
    rates.sort((a, b) => a - b),
    0.5,
  );
}

try {
  await install(".");
  const folder = resolve(mkdtempSync("scratch-"));
  defer(() => rmSync(folder, { recursive: true }));
  // These need the packages that have just been installed.
  const [stores, { settingsFor }] = await Promise.all([
    import("../canteen/stores.mjs"),
    import("../canteen/system.mjs"),
  ]);
  const { env: storage, ...store } = await stores[process.argv[3] === "sqlite" ? "sqlite" : "postgres"]({
    defer,
    folder,
  });
  const env = { ...settingsFor(storage), CANTEEN_SECRET_KEY: randomUUID() };
  const [program, traveller] = ["CANTEEN_BIN", "TIME_TRAVEL_BIN"].map((name) => copyOfProgram(name, folder));
  const seeded = await seedYear(traveller, env, defer);
  await store.settle?.();
  const start = () => startProgram(program, ["serve"], env);
  const server = await start();
  defer(server.stop);

  console.log(`${store.note}\n\n| what | figure | against |\n| --- | --- | --- |`);
  const unit = await median(() => call(server.url, pick(seeded.tokens), HISTORY), 2000);
  row("the unit: a diner's last 20 orders", `${unit} ms`, "");
  await timeReports(server, seeded, unit);
  const subscribed = await timeSubscriptions(server, seeded);
  await server.stop();
  const direct = await measure({ name: "canteen", requests, seeded, start, ...store }, "order", { audited: false });
  mustEqual("direct orders went well", direct.ok, true);
  row("direct orders, unpaid", `${direct.perSecond} a second`, `p99 ${direct.p99Ms} ms`);
  row(`${MEMBERS} subscriptions, paid`, `${subscribed} a second`, `${round(subscribed / direct.perSecond, 2)} of that`);
  console.error(await output(program, ["audit"], { env }));
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
