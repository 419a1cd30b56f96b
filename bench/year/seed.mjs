// A year of trade at five branches, and 10,000 members with subscriptions, through the API of a server that travels in time.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { call } from "../canteen/client.mjs";
import { ORDER_PLACE, orderInput } from "../canteen/requests.mjs";
import { create, createMenu, mapAtOnce, REFUSAL, signIn } from "../canteen/seed.mjs";
import { PAST_ORDERS, randomLines, range, STOCK } from "../lib/data.mjs";
import { startProgram } from "../lib/processes.mjs";

export const [MEMBERS, BRANCHES, DAYS, ORDERS_A_DAY] = [10_000, 5, 364, 150];
export const DAY_MS = 86_400_000;
export const dateAt = (millis) => new Date(millis).toISOString().slice(0, 10);
/** Those who have a full page of history. */
const REGULARS = Math.floor((DAYS * ORDERS_A_DAY) / PAST_ORDERS);

const mutate = (url, token, field, args, selection = "") =>
  call(url, token, `mutation { ${field}(${args}) { ${selection} ${REFUSAL} } }`);

/** Signing in through a stand-in for WeChat spares 20,000 password hashes. */
async function startWechat(defer) {
  const wechat = createServer((request, reply) => {
    reply.end(JSON.stringify({ openid: new URL(request.url, "http://wechat").searchParams.get("js_code") }));
  });
  await once(wechat.listen(0, "127.0.0.1"), "listening");
  defer(() => wechat.close());
  return `http://127.0.0.1:${wechat.address().port}`;
}

async function enrol(url, owner, restaurantId, n) {
  const input = { memberNumber: `${n}`, name: `Member ${n}`, department: `Department ${n % 40}` };
  const member = await create(url, owner, "member", { restaurantId }, input);
  const reset = await mutate(url, owner, "memberPasswordReset", `id: "${member.id}"`, "member { activationCode }");
  const at = `restaurantId: "${restaurantId}"`;
  const { token } = await mutate(url, null, "wechatSignIn", `${at} code: "${n}"`, "token");
  await mutate(url, token, "memberLink", `${at} memberNumber: "${n}" activationCode: "${reset.member.activationCode}"`);
  const credit = `input: { memberId: "${member.id}" fund: CASH amount: 1000000 idempotencyKey: "${n}" }`;
  await mutate(url, owner, "walletCredit", credit);
  return token;
}

export async function seedYear(program, env, defer) {
  const began = Date.now() - DAYS * DAY_MS;
  const forYears = { CANTEEN_STAFF_TOKEN_SECONDS: 366 * 86_400, CANTEEN_DINER_TOKEN_SECONDS: 366 * 86_400 };
  const settings = { ...env, ...forYears, CANTEEN_WECHAT_URL: await startWechat(defer) };
  const { url, tell, stop } = await startProgram(program, ["serve"], settings, began);
  defer(stop);
  const managed = (name) => ({ name, manager: { username: name, password: env.CANTEEN_ADMIN_PASSWORD } });
  const admin = await signIn(url, "admin", env.CANTEEN_ADMIN_PASSWORD);
  const restaurantId = (await create(url, admin, "restaurant", {}, managed("owner"))).id;
  const app = `credentials: { wechatMiniProgram: { appId: "wx1", secret: "secret" } }`;
  await mutate(url, admin, "merchantCreate", `restaurantId: "${restaurantId}" ${app}`);
  const branches = await mapAtOnce(range(BRANCHES), async (n) => {
    const input = { ...managed(`branch-${n}`), timeZone: "UTC", autoConfirm: true, maxUnpaidOrders: STOCK };
    const branchId = (await create(url, admin, "branch", { restaurantId }, input)).id;
    return { branchId, ...(await createMenu(url, { branchId, staffToken: admin })) };
  });
  const tokens = await mapAtOnce(range(MEMBERS), (n) => enrol(url, admin, restaurantId, n));

  for (const day of range(DAYS)) {
    await mapAtOnce(range(ORDERS_A_DAY), (n) => {
      const input = { ...orderInput(branches[n % BRANCHES], randomLines(), randomUUID()), payFromWallet: true };
      return call(url, tokens[(day * ORDERS_A_DAY + n) % REGULARS], ORDER_PLACE, { input });
    });
    await tell(began + day * DAY_MS);
  }
  const terms = `branchId: "${branches[0].branchId}" idempotencyKey: "meals" periods: [ALL_DAY] maxPrice: 3000
    startDate: "${dateAt(Date.now() + 2 * DAY_MS)}" weekdays: [MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY]`;
  await mapAtOnce(tokens, (token) => mutate(url, token, "mealSubscriptionCreate", `input: { ${terms} }`));
  await stop();
  return { restaurantId, admin, began, ...branches[0], tokens: tokens.slice(0, REGULARS) };
}
