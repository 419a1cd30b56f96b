import type { Route } from "playwright-core";
import { expect, test } from "vitest";
import { menuOf, type Phone, phonesForFile } from "./support/phone";
import { Canteen } from "./support/phone-canteen";
import { serverForFile } from "./support/server";

const server = serverForFile("serve");
const open = phonesForFile();

const IN_DOUBT = "We have not heard back about your order";

async function atCheckout(): Promise<{ canteen: Canteen; phone: Phone }> {
  const canteen = await Canteen.open(server);
  const phone = await open(menuOf(canteen));
  await phone.checkOutLaksa();
  return { canteen, phone };
}

/** Hands `meddle` each request that runs the operation. */
async function intercept({ page }: Phone, name: string, meddle: (route: Route) => Promise<void>): Promise<void> {
  await page.route("**/graphql", (route) =>
    route.request().postDataJSON().operationName === name ? meddle(route) : route.fallback(),
  );
}

/** The server does the work, and the phone never hears. */
async function loseReply(route: Route): Promise<void> {
  const response = await route.fetch();
  if ((await response.text()).includes("PERSISTED_QUERY_NOT_FOUND")) await route.fulfill({ response });
  else await route.abort();
}

test("a double tap makes one order", async () => {
  const { canteen, phone } = await atCheckout();
  const keys = new Set<string>();
  await intercept(phone, "OrderEnqueue", (route) => {
    keys.add(route.request().postDataJSON().variables.input.idempotencyKey);
    return route.continue();
  });
  await phone.button("Pay ¥18").click({ trial: true });
  await phone.button("Pay ¥18").evaluate((button: HTMLElement) => [button.click(), button.click()]);
  await phone.seesHeading("Waiting for payment");
  expect(keys.size).toBe(1);
  expect(await canteen.orders()).toHaveLength(1);
});

test("with the network down the order waits, and goes by itself when it is back", async () => {
  const { canteen, phone } = await atCheckout();
  await phone.page.context().setOffline(true);
  await phone.tap("Pay ¥18");
  await phone.seesHeading(IN_DOUBT);
  expect(await canteen.orders()).toEqual([]);

  await phone.page.context().setOffline(false);
  await phone.tap("Confirm payment");
  await phone.seesHeading("Sent to the kitchen");
  expect(await canteen.orders()).toMatchObject([{ amountDue: 0 }]);
});

test("a lost reply, and then a reload with a refilled cart, still end in the one order", async () => {
  const { canteen, phone } = await atCheckout();
  await intercept(phone, "OrderEnqueue", loseReply);
  await phone.tap("Pay ¥18");
  await phone.seesHeading(IN_DOUBT);
  expect(await canteen.orders()).toHaveLength(1);

  await phone.page.unrouteAll();
  await phone.tap("Back");
  await phone.page.reload();
  await phone.tap("Add: Laksa");
  await phone.tap("Check out");
  await phone.tap("Try again");
  await phone.tap("Confirm payment");
  await phone.seesHeading("Sent to the kitchen");
  expect(await canteen.orders()).toMatchObject([{ amountDue: 0 }]);
});

test("the menu leads back to a paid order whose reply was lost", async () => {
  const canteen = await Canteen.open(server);
  await canteen.member(5000);
  const phone = await open(menuOf(canteen));
  await phone.signIn();
  await phone.openTab("Menu");
  await phone.checkOutLaksa();
  await intercept(phone, "OrderEnqueue", loseReply);
  await phone.tap("Pay ¥18");
  await phone.seesHeading(IN_DOUBT);
  await phone.tap("Back");
  await phone.page.reload();

  await phone.tap(/^Your last order may have gone through/);
  await phone.seesHeading(IN_DOUBT);
  await phone.page.unrouteAll();
  await phone.page.evaluate(() => window.dispatchEvent(new Event("online")));
  await phone.sees("Paid · Wallet");
  expect(await canteen.orders()).toHaveLength(1);
});

test("a top-up keeps its key through a lost reply and a request to slow down", async () => {
  const canteen = await Canteen.open(server);
  await canteen.member(100);
  const phone = await open(menuOf(canteen));
  await phone.signIn();
  await phone.tap("Top up");
  const keys = new Set<string>();
  let answer = loseReply;
  await intercept(phone, "TopUp", (route) => {
    keys.add(route.request().postDataJSON().variables.input.idempotencyKey);
    return answer(route);
  });
  await phone.tap("Pay ¥100");
  await phone.sees("No connection");
  answer = (route) =>
    route.fulfill({ json: { errors: [{ message: "Slow down", extensions: { code: "RATE_LIMITED" } }] } });
  await phone.tap("Pay ¥100");
  await phone.sees("Slow down");
  answer = (route) => route.continue();
  await phone.payWithPlayMoney();
  await phone.sees("¥101", phone.group("Cash"));
  expect(keys.size).toBe(1);
});

test("what a member saves as their sign-in ends is not given to the guest who follows", async () => {
  const canteen = await Canteen.open(server);
  await canteen.member(100);
  const phone = await open(menuOf(canteen));
  await phone.signIn();
  await phone.tap(/^Name/);
  await phone.fill("Your name", "Seven");
  const senders = new Set<string | undefined>();
  await intercept(phone, "ProfileUpdate", (route) => {
    const headers = route.request().headers();
    senders.add(headers.authorization);
    return route.continue(senders.size === 1 ? { headers: { ...headers, authorization: "Bearer ended" } } : {});
  });
  await phone.tap("Save");
  await phone.sees("You have been signed out.");
  await phone.seesHeading("Guest");
  expect(senders.size).toBe(1);
});

test.for(["UNTRACKED", "SCAN_OPENS"])("a guest whose token has ended is seated by a scan: %s", async (tableMode) => {
  const canteen = await Canteen.open(server, { tableMode });
  const phone = await open(`${server.origin}/#/branches`);
  const ended = { data: { token: "ended", way: "guest", renewAt: 0 } };
  await phone.page.evaluate((session) => localStorage.setItem("canteen.session", session), JSON.stringify(ended));
  const signedIn = phone.page.waitForResponse((response) => !!response.request().postData()?.includes("GuestSignIn"));
  await phone.page.goto(await canteen.table("A1"));
  await signedIn;
  await phone.checkOutLaksa();
  await phone.payWithPlayMoney();
  await phone.sees("We will bring it to Table A1");
});

test("a queued ticket is followed to its order", async () => {
  const { canteen, phone } = await atCheckout();
  // Without RabbitMQ a ticket comes back decided, so the reply is made to look as it would from a queue.
  await intercept(phone, "OrderEnqueue", async (route) => {
    const json = await (await route.fetch()).json();
    if (json.data) Object.assign(json.data.result.ticket, { status: "QUEUED", order: null });
    await route.fulfill({ json });
  });
  await phone.payWithPlayMoney();
  await phone.seesHeading("Sent to the kitchen");
  expect(await canteen.orders()).toHaveLength(1);
});

test("a price that changes under the diner's thumb is refused, and explained at its line", async () => {
  const { canteen, phone } = await atCheckout();
  await phone.fill("Note for the kitchen", "Extra lime");
  await intercept(phone, "OrderEnqueue", async (route) => {
    await canteen.editLaksa({ price: 2000 });
    await route.continue();
  });
  await phone.tap("Pay ¥18");
  await phone.sees("The price has changed from ¥18 to ¥20.", phone.group("Laksa"));
  await phone.sees("The total is now ¥20. Nothing was ordered.");
  expect(await canteen.orders()).toEqual([]);

  await phone.payWithPlayMoney();
  await expect.poll(() => canteen.orders()).toMatchObject([{ total: 2000, note: "Extra lime" }]);
});

test("a dish that sells out is marked live in checkout and on the menu", async () => {
  const canteen = await Canteen.open(server);
  await canteen.item("dish", "Tea", 300);
  const phone = await open(menuOf(canteen));
  await phone.tap("Add: Tea");
  await phone.checkOutLaksa();
  await canteen.sellOut();
  await phone.sees(/sold out/i, phone.group("Laksa"));
  expect(await phone.button("Pay ¥3").isDisabled()).toBe(true);

  await phone.tap("Remove");
  await phone.payWithPlayMoney();
  await phone.seesHeading("Sent to the kitchen");
  await phone.tap("Back");
  await phone.sees("Sold out", phone.group("Laksa"));
  expect(await canteen.orders()).toMatchObject([{ lines: [{ name: "Tea" }] }]);
});

test("the menu is live again after the server restarts, and a token is renewed before it ends", async () => {
  const canteen = await Canteen.open(server);
  const phone = await open(menuOf(canteen));
  await phone.tap("Add: Laksa");
  await phone.button(/^Cart 1 /).waitFor();
  await server.stop();
  await phone.sees("Reconnecting…");
  await server.start();
  await canteen.editLaksa({ price: 1900 });
  await phone.sees("¥19", phone.group("Laksa"));

  await phone.page.evaluate(() => {
    const saved = JSON.parse(localStorage.getItem("canteen.session") ?? "");
    localStorage.setItem("canteen.session", JSON.stringify({ data: { ...saved.data, renewAt: 0 } }));
  });
  const renewal = phone.page.waitForResponse((response) => !!response.request().postData()?.includes("TokenRenew"));
  await phone.page.reload();
  await renewal;
  await phone.button(/^Cart 1 /).waitFor();
});
