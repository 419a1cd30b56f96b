import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { type Branch, dinerToken, openBranch, REFUSALS } from "./support/branch";
import { buy } from "./support/diner";
import { choose, confirm, fill, press, row, submit } from "./support/forms";
import { overHttp, run } from "./support/http";
import { serverForFile } from "./support/server";
import { formItem, loseNextAnswer, seriousFindings, staffPagesForFile } from "./support/staff";
import { enrol, goTo, scan, sell } from "./support/trade";

const server = serverForFile("serve");
const open = staffPagesForFile(server);

const shows = (page: Page, text: RegExp) => expect.poll(() => page.getByRole("main").innerText()).toMatch(text);
const focused = (page: Page, label: string) => page.getByLabel(label).and(page.locator(":focus")).waitFor();

async function openCounter(branch: Branch) {
  const visit = await open("/admin/counter", { as: branch.manager });
  await focused(visit.page, "Type a dish");
  return visit;
}

async function swipe(page: Page, amount: string): Promise<void> {
  await scan(page, amount);
  await scan(page, "0042");
  await page.locator("[type=submit]:focus").waitFor();
  await page.keyboard.press("Enter");
}

/** Tea, small or large, and a set of the branch's dish or tea. */
async function addChoices(branch: Branch): Promise<void> {
  const manager = overHttp(server, branch.managerToken);
  const { categoryId } = await run<{ categoryId: string }>(manager, `{ dish(id: "${branch.dishId}") { categoryId } }`);
  const sizes = { name: "Size", minChoices: 1, options: [{ name: "Small" }, { name: "Large", priceDelta: 200 }] };
  const { dish } = await run<{ dish: { id: string } }>(
    manager,
    `mutation ($id: ID!, $input: DishInput!) { dishCreate(branchId: $id, input: $input) { dish { id } ${REFUSALS} } }`,
    { id: branch.id, input: { categoryId, name: "Tea", price: 500, optionGroups: [sizes] } },
  );
  const parts = [{ name: "Main", dishId: branch.dishId, alternatives: [{ dishId: dish.id, surcharge: 100 }] }];
  await run(
    manager,
    `mutation ($id: ID!, $input: SetmealInput!) { setmealCreate(branchId: $id, input: $input) { ${REFUSALS} } }`,
    {
      id: branch.id,
      input: { categoryId, name: "Combo", price: 2000, parts },
    },
  );
}

test("a cashier sells options and a set meal for cash, with the keyboard alone", async () => {
  const branch = await openBranch(server);
  await addChoices(branch);
  const { page, complaints } = await openCounter(branch);
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };

  await scan(page, "nonsense");
  await page.getByText("is no dish, badge or pay code").waitFor();
  await scan(page, "3*lak");
  await keys("-");
  await scan(page, "tea");
  await focused(page, "Small");
  await keys("ArrowDown", "Enter");
  await focused(page, "Type a dish");
  await scan(page, "combo");
  await focused(page, "Laksa");
  await keys("ArrowDown");
  await page.getByLabel("Large").waitFor();
  await keys("Tab", "ArrowDown", "Enter");
  await focused(page, "Type a dish");
  await keys("F8");
  await focused(page, "Cash received");
  await scan(page, "6");
  await page.getByText("That is less than is due.").waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await keys("Backspace");
  await scan(page, "100");

  await shows(page, /Paid\s+¥66\.00\s+Change\s+¥34\.00\s+2.×.Laksa, 1.×.Tea \(Large\), 1.×.Combo \(.*Large/);
  await focused(page, "Type a dish");
  expect(await seriousFindings(page)).toEqual([]);
  expect(complaints).toEqual([]);
});

test("a sale whose answer is lost is made once", async () => {
  const branch = await openBranch(server);
  const { page } = await openCounter(branch);
  await loseNextAnswer(page, "CounterOrderPlace");
  await scan(page, "laksa");
  await scan(page, "a slip of the hand");
  await page.getByText("is no dish, badge or pay code").waitFor();
  await page.keyboard.press("F8");
  await press(page, "Mark as paid");
  await page.getByText("The server cannot be reached").waitFor();
  await submit(page, {}, "Mark as paid");
  const orders = await run(
    overHttp(server, branch.managerToken),
    `{ orders(branchId: "${branch.id}") { totalCount } }`,
  );
  expect(orders).toEqual({ totalCount: 1 });
});

test("a badge pays for dishes and collects them, as does an order's QR code", async () => {
  const branch = await openBranch(server);
  const manager = overHttp(server, branch.managerToken);
  await run(manager, `mutation { branchUpdate(id: "${branch.id}", input: { autoConfirm: true }) { ${REFUSALS} } }`);
  await enrol(server, branch);
  const { page, complaints } = await openCounter(branch);

  // A click leaves the focus on the dish, which the reader's Enter must not press again.
  await page.getByRole("button", { name: "Laksa" }).click();
  await scan(page, "0042");
  await page.keyboard.press("F9");
  await shows(page, /Paid\s+¥16\.20/);
  await scan(page, "laksa");
  await scan(page, "0042");
  await page.keyboard.press("F8");
  await page.getByRole("dialog").getByText("¥16.20").waitFor();
  expect(await run(manager, `{ orders(branchId: "${branch.id}") { totalCount } }`)).toEqual({ totalCount: 1 });
  await submit(page, { "Cash received": "20" }, "Mark as paid");
  await shows(page, /Change\s+¥3\.80/);

  const { collectCode } = await sell(server, branch, { quantity: 4 });
  await page.keyboard.press("F7");
  await focused(page, "Pickup code");
  await scan(page, collectCode);
  await shows(page, /4.×.Laksa/);
  await scan(page, collectCode);
  await page.locator(".ant-alert-error").waitFor();
  await page.keyboard.press("Tab");
  await scan(page, "0042");
  await expect.poll(() => page.locator(".ant-alert-success").count()).toBe(2);
  expect(complaints).toEqual([]);
});

test("a badge is topped up and charged an amount, but no more than it holds", async () => {
  const branch = await openBranch(server);
  await enrol(server, branch);
  const { page, complaints } = await openCounter(branch);
  await page.keyboard.press("F3");
  await page.getByRole("heading", { name: "Take cash, and put it in a wallet" }).waitFor();
  await swipe(page, "20");
  await page.getByText("Topped up ¥20.00 for Member 42").waitFor();
  await page.keyboard.press("F2");
  await page.getByRole("heading", { name: "Take an amount from a wallet" }).waitFor();
  await swipe(page, "500");
  await page.getByText("Cash ¥120.00").waitFor();
  await page.getByText("There is not enough in the wallet.").waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await page.getByLabel("Amount", { exact: true }).clear();
  await swipe(page, "3.80");
  await page.getByText("Charged ¥3.80 to Member 42").waitFor();
  expect(complaints).toEqual([]);
});

test("a charge whose answer is lost is reported, and does not hold up the next", async () => {
  const branch = await openBranch(server);
  await enrol(server, branch);
  const { page } = await openCounter(branch);
  await page.keyboard.press("F2");
  await focused(page, "Amount");
  await loseNextAnswer(page, "CounterCharge");
  await swipe(page, "10");
  await page.getByText("The server cannot be reached").waitFor();
  await fill(page, { Amount: "7" });
  await press(page, "Charge");
  await page.getByText("The earlier attempt went through").waitFor();
  await page.getByLabel("Amount", { exact: true }).clear();
  await swipe(page, "7");
  await page.getByText("Charged ¥7.00").waitFor();
  await scan(page, "1");
  await scan(page, "0042");
  await page.getByText("Cash ¥83.00").waitFor();
});

test("orders arrive without a reload, and are found, paid and rejected", async () => {
  const branch = await openBranch(server);
  const { page, complaints } = await open("/admin/orders", { as: branch.manager });
  await page.getByText("No orders yet.").waitFor();
  await buy(overHttp(server, await dinerToken(server)), branch);
  await sell(server, branch, { quantity: 2, paidInCash: false });
  await page.getByRole("tab", { name: "All 2" }).waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  await press(row(page, "¥36.00 to pay"), "Take cash");
  await submit(page, { "Cash received": "50" }, "Mark as paid");
  await page.getByText("Paid. Change: ¥14.00").waitFor();
  await page.getByRole("searchbox").fill("1");
  await page.keyboard.press("Enter");
  await page.getByRole("tab", { name: "All 1" }).waitFor();
  await page.getByRole("link", { name: "001" }).click();
  await press(page, "Reject");
  await submit(page, { Reason: "Out of <b>noodles</b>" }, "Reject");
  await shows(page, /“Out of <b>noodles<\/b>”.*Money returned/s);
  await press(page, "Back");
  await page.getByRole("tab", { name: "All 1" }).waitFor();
  expect(complaints).toEqual([]);
});

test("an order is refunded by line and by amount, and its cash is handed back", async () => {
  const branch = await openBranch(server);
  const order = await sell(server, branch, { quantity: 3 });
  const { page, complaints } = await open(`/admin/orders/${order.id}`, { as: branch.manager });
  await press(page, "Confirm");
  await page.getByLabel("Made: Laksa").click();
  await press(page, "Take back last step");
  await page.getByRole("heading", { name: "Preparing" }).waitFor();

  await press(page, "Refund");
  await submit(page, { Laksa: "2", Reason: "Spilled" }, "Refund");
  await row(page, "Laksa").getByText("2 refunded").waitFor();
  await press(page, "Refund");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("An amount").check();
  await fill(dialog, { Amount: "18.01", Reason: "Late" });
  await press(dialog, "Refund");
  await formItem(dialog, "Amount").locator(".ant-form-item-explain-error").waitFor();
  await submit(page, { Amount: "5" }, "Refund");
  await shows(page, /Refunded\s+-¥41\.00/);
  expect(await seriousFindings(page)).toEqual([]);

  await goTo(page, "Refunds");
  await page.getByRole("heading", { name: "Cash to hand back" }).waitFor();
  await confirm(row(page, "¥36.00"), "Hand back");
  await row(page, "¥36.00").waitFor({ state: "detached" });
  await confirm(row(page, "¥5.00"), "Hand back");
  await page.getByText("No cash is owed.").waitFor();
  expect(complaints).toEqual([]);
});

test("a delivery that is to be paid later is sent out, handed over and written off", async () => {
  const branch = await openBranch(server);
  const manager = overHttp(server, branch.managerToken);
  await run(manager, `mutation { branchUpdate(id: "${branch.id}", input: { payLater: [DELIVERY] }) { ${REFUSALS} } }`);
  const { page, complaints } = await openCounter(branch);
  await scan(page, "laksa");
  await page.getByText("Delivery", { exact: true }).click();
  await fill(page, { Address: "Room 301", Phone: "021 5555 0100" });
  await press(page, "Pay later");
  await page.getByRole("link", { name: "001" }).click();
  await page.getByText("Room 301").waitFor();
  for (const action of ["Confirm", "Send out", "Hand over", "Write off"]) await press(page, action);
  await submit(page, { Reason: "Nobody paid" }, "Write off");
  await shows(page, /Written off\s+“Nobody paid”/);
  expect(complaints).toEqual([]);
});

test("a pickup moves to another slot", async () => {
  const branch = await openBranch(server);
  const manager = overHttp(server, branch.managerToken);
  const lunch = `{ period: ALL_DAY, startsAt: "12:00", endsAt: "13:00", capacity: 5 }`;
  await run(
    manager,
    `mutation { pickupSlotsGenerate(branchId: "${branch.id}", input: ${lunch}, everyMinutes: 30) { ${REFUSALS} } }`,
  );
  // Days ahead, so that no slot has passed at whatever hour this runs.
  const meal = { date: new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10), period: "ALL_DAY" };
  const { order } = await run<{ order: { id: string } }>(
    overHttp(server, await dinerToken(server)),
    `mutation ($input: OrderInput!) { orderPlace(input: $input) { order { id } ${REFUSALS} } }`,
    { input: { branchId: branch.id, meal, lines: [{ itemId: branch.dishId }], idempotencyKey: "order" } },
  );
  const { page, complaints } = await open(`/admin/orders/${order.id}`, { as: branch.manager });
  await press(page, "Change slot");
  await choose(page.getByRole("dialog"), "Pickup slot", "12:30–13:00 · 5 left");
  await submit(page, {});
  await shows(page, /Pickup slot\s+12:30–13:00/);
  expect(complaints).toEqual([]);
});
