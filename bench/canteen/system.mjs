import { randomBytes } from "node:crypto";
import { post } from "../drivers/post.mjs";
import { copyOfProgram, output, startProgram } from "../lib/processes.mjs";
import { requests } from "./requests.mjs";
import { seed } from "./seed.mjs";
import { postgres, sqlite } from "./stores.mjs";

/** The menu's request and its reply, for the bare handler to repeat. */
async function sampleMenu(url, seeded) {
  const request = requests.menu(seeded);
  return { request, reply: (await post(url, JSON.stringify(request.bodies[0]))).text };
}

/** Nothing is inherited, so that every other setting has its default. */
export const settingsFor = (storage) => ({
  ...storage,
  CANTEEN_LISTEN: "127.0.0.1:0",
  CANTEEN_ADMIN_PASSWORD: randomBytes(16).toString("hex"),
  CANTEEN_RATE_LIMITS: "off",
  CANTEEN_SANDBOX_PAYMENTS: "true",
});

async function open(context, openStore) {
  const program = copyOfProgram("CANTEEN_BIN", context.folder);
  const { env: storage, ...store } = await openStore(context);
  const env = settingsFor(storage);
  const start = () => startProgram(program, ["serve"], env);
  const audit = () =>
    output(program, ["audit"], { env }).then(
      () => true,
      (error) => {
        console.error(error.message.slice(0, 2000));
        return false;
      },
    );

  const server = await start();
  try {
    const seeded = await seed(server.url, env.CANTEEN_ADMIN_PASSWORD);
    await store.settle?.();
    return { ...store, seeded, start, audit, menuSample: await sampleMenu(server.url, seeded) };
  } finally {
    await server.stop();
  }
}

export const onPostgres = { requests, open: (context) => open(context, postgres) };
export const onSqlite = { requests, open: (context) => open(context, sqlite) };
