import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import type { Route } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { dinerToken, openBranch, REFUSALS } from "./support/branch";
import { buy, remind } from "./support/diner";
import { overHttp, run } from "./support/http";
import { KitchenScreen } from "./support/kitchen";
import { serverForFile } from "./support/server";
import { ADMIN, seriousFindings, staffPagesForFile } from "./support/staff";
import { BackOfHouse, type Placed } from "./support/tickets";

const server = serverForFile("serve");
const open = staffPagesForFile(server);

async function openKitchen({ branch }: BackOfHouse, as = branch.manager) {
  const visit = await open("/kitchen", { as });
  return { ...visit, kitchen: await new KitchenScreen(visit.page).loaded() };
}

test("a cook signs in, chooses a branch, and takes an order that arrives live through to its handover", async () => {
  const house = await BackOfHouse.open(server, { name: "North Hall" });
  await openBranch(server);
  const { page, complaints } = await open("/kitchen");
  await page.getByLabel("Username").fill(ADMIN.username);
  await page.getByLabel("Password").fill("not the password");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText(/wrong/i).waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await page.getByLabel("Password").fill(ADMIN.password);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "North Hall" }).click();
  const kitchen = await new KitchenScreen(page).loaded();
  expect(await kitchen.codes()).toEqual([]);

  const order = await house.order({ note: "No coriander" });
  await kitchen.ticket(order.pickupCode).getByText("No coriander").waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await kitchen.accept(order.pickupCode);
  await kitchen.markReady(order.pickupCode);
  await kitchen.handOver(order.pickupCode);
  expect(await house.status(order)).toBe("COMPLETED");

  await page.getByRole("button", { name: `Undo ${order.pickupCode}` }).click();
  await expect.poll(() => house.status(order)).toBe("READY");
  await page.reload();
  await page.getByRole("button", { name: "To hand over 1" }).waitFor();
  await page.getByRole("button", { name: "Settings" }).click();
  expect(await seriousFindings(page)).toEqual([]);
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Username").waitFor();
  expect(complaints).toEqual([]);
});

test("a ticket warns of what its diner must avoid", async () => {
  const house = await BackOfHouse.open(server);
  const diner = overHttp(server, await dinerToken(server));
  await run(diner, `mutation { dietUpdate(input: { allergens: [PEANUTS, SESAME] }) { ${REFUSALS} } }`);
  await buy(diner, house.branch);
  await house.order();
  const { page, kitchen, complaints } = await openKitchen(house);

  await kitchen.tickets.first().getByText("Allergy: Peanuts, Sesame").waitFor();
  expect(await page.getByText("Allergy").count()).toBe(1);
  expect(await seriousFindings(page)).toEqual([]);
  expect(complaints).toEqual([]);
});

test("markup in a dish's name, a station or a note stays text", async () => {
  const markup = "<img src=x onerror=document.title='run'>";
  const house = await BackOfHouse.open(server);
  const itemId = await house.dish(markup, markup);
  const { pickupCode } = await house.order({ lines: [{ itemId }], note: markup });
  const { page, kitchen, complaints } = await openKitchen(house);

  expect(await kitchen.ticket(pickupCode).getByText(markup, { exact: true }).count()).toBe(2);
  await page.getByLabel("Station").selectOption(markup);
  await page.getByRole("complementary").getByText(markup).waitFor();
  await page.getByRole("button", { name: "Sold out" }).click();
  await page.getByRole("complementary").getByRole("button", { name: markup }).waitFor();
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.title()).toBe("Kitchen · East Wing");
  expect(complaints).toEqual([]);
});

test("a station finishes only its own lines, the last tick readies the order, and undo keeps the other's", async () => {
  const house = await BackOfHouse.open(server, { autoConfirm: true });
  const [noodles, tea] = [await house.dish("Chow mein", "Wok"), await house.dish("Tea", "Drinks")];
  const both = await house.order({ lines: [{ itemId: noodles, quantity: 2 }, { itemId: tea }] });
  const drink = await house.order({ lines: [{ itemId: tea, quantity: 3 }] });
  const { page, kitchen, complaints } = await openKitchen(house);
  const totals = () => page.getByRole("complementary").getByRole("listitem").allTextContents();
  expect(await totals()).toEqual(["4 Tea", "2 Chow mein"]);

  await page.getByLabel("Station").selectOption("Wok");
  await expect.poll(totals).toEqual(["2 Chow mein"]);
  expect(await kitchen.codes()).toEqual([both.pickupCode]);
  await kitchen.button(both.pickupCode, "Done here").click();
  await page.getByText("Nothing to make").waitFor();
  expect(await house.status(both)).toBe("CONFIRMED");

  await page.getByLabel("Station").selectOption("All stations");
  await kitchen.ticket(both.pickupCode).getByRole("button", { name: "Tea" }).click();
  await expect.poll(() => kitchen.codes()).toEqual([drink.pickupCode]);
  expect(await house.status(both)).toBe("READY");

  await page.getByRole("button", { name: "Undo" }).click();
  await expect
    .poll(() => house.read(both, "status lines { done }"))
    .toEqual({ status: "CONFIRMED", lines: [{ done: true }, { done: false }] });
  await kitchen.ticket(both.pickupCode).getByRole("button", { name: "Chow mein", pressed: true }).waitFor();
  expect(complaints).toEqual([]);
});

test("keys advance a ticket or a slot, and undo leaves alone what someone else has since handed over", async () => {
  const house = await BackOfHouse.open(server, { autoConfirm: true });
  const [first, second, third] = [await house.order(), await house.order(), await house.order()];
  const { page, kitchen, complaints } = await openKitchen(house);

  await page.keyboard.press("2");
  await expect.poll(() => kitchen.codes()).toEqual([first.pickupCode, third.pickupCode]);
  await page.keyboard.press("s");
  await page.getByRole("button", { name: "Undo 2 orders" }).waitFor();
  await house.step("orderComplete", third);
  await page.keyboard.press("u");

  await page.getByText(`${third.pickupCode} has moved on since`).waitFor();
  const statuses = await Promise.all([first, second, third].map((order) => house.status(order)));
  expect(statuses).toEqual(["CONFIRMED", "READY", "COMPLETED"]);
  await expect.poll(() => kitchen.codes()).toEqual([first.pickupCode]);
  expect(complaints).toEqual([]);
});

test("a double tap does not also advance the ticket that moves under the finger", async () => {
  const house = await BackOfHouse.open(server, { autoConfirm: true });
  const [first, second, third] = [await house.order(), await house.order(), await house.order()];
  const { page, kitchen } = await openKitchen(house);

  await kitchen.markReady(first.pickupCode);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect(await kitchen.button(second.pickupCode, "Ready").evaluate((button) => button.matches(":hover"))).toBe(true);
  await kitchen.markReady(third.pickupCode);
  expect(await house.status(second)).toBe("CONFIRMED");
});

test("tickets are sorted into slots, and a whole slot is advanced without touching another", async () => {
  const house = await BackOfHouse.open(server, { autoConfirm: true });
  const walkUp = await house.order();
  const slot = { period: "ALL_DAY", startsAt: "00:00", endsAt: "00:00", capacity: 9 };
  const pickupSlotId = await house.create("pickupSlotCreate", "branchId", "PickupSlotInput", "pickupSlot", slot);
  const booked = [await house.order({ pickupSlotId }), await house.order({ pickupSlotId })];
  const late = await house.order();
  const { page, kitchen, complaints } = await openKitchen(house);
  const codes = (orders: Placed[]) => orders.map(({ pickupCode }) => pickupCode);
  expect(await kitchen.codes()).toEqual(codes([walkUp, late, ...booked]));

  await page.getByRole("region", { name: "All day" }).getByRole("button", { name: "All ready (2)" }).click();
  await page.getByRole("button", { name: "Undo 2 orders" }).click();
  await page.getByRole("button", { name: "To make 4" }).waitFor();
  await page.getByRole("region", { name: "00:00–00:00" }).getByRole("button", { name: "All ready (2)" }).click();
  await expect.poll(() => kitchen.codes()).toEqual(codes([walkUp, late]));
  expect(complaints).toEqual([]);
});

test("readying a whole slot spares an order that the cook has not seen", async () => {
  const house = await BackOfHouse.open(server, { autoConfirm: true });
  await Promise.all([house.order(), house.order()]);
  const { page, kitchen } = await openKitchen(house);
  const held = new Promise<Route>((resolve) => {
    void page.route("**/graphql", (route) =>
      route.request().postDataJSON().operationName === "KitchenAdvance" ? resolve(route) : route.fallback(),
    );
  });
  await page.getByRole("button", { name: "All ready (2)" }).click();
  const request = await held;
  const unseen = await house.order();
  await request.fallback();
  await expect.poll(() => kitchen.codes()).toEqual([unseen.pickupCode]);
  await page.getByRole("button", { name: "To hand over 2" }).waitFor();
});

test("a group's orders are marked as one, and readied with one tap", async () => {
  const house = await BackOfHouse.open(server, { autoConfirm: true, payAtCounter: true, payLater: ["PICKUP"] });
  const [leader, friend] = [overHttp(server, await dinerToken(server)), overHttp(server, await dinerToken(server))];
  const lines = [{ itemId: house.branch.dishId }];
  const deadline = new Date(Date.now() + 120_000).toISOString();
  const { groupOrder } = await run<{ groupOrder: { id: string; inviteCode: string } }>(
    leader,
    `mutation ($input: GroupOrderInput!) { groupOrderCreate(input: $input) { groupOrder { id inviteCode } ${REFUSALS} } }`,
    { input: { branchId: house.branch.id, idempotencyKey: randomUUID(), deadline, maxMembers: 5, lines } },
  );
  await run(friend, `mutation ($input: GroupOrderJoinInput!) { groupOrderJoin(input: $input) { ${REFUSALS} } }`, {
    input: { inviteCode: groupOrder.inviteCode, lines },
  });
  await run(leader, `mutation ($id: ID!) { groupOrderClose(id: $id) { ${REFUSALS} } }`, { id: groupOrder.id });
  const alone = await house.order();
  const { page, kitchen, complaints } = await openKitchen(house);

  expect(await kitchen.tickets.filter({ hasText: /Group \w+ · [12]\/2/ }).count()).toBe(2);
  expect(await seriousFindings(page)).toEqual([]);
  await kitchen.tickets.getByRole("button", { name: "All ready (2)" }).click();
  await expect.poll(() => kitchen.codes()).toEqual([alone.pickupCode]);
  expect(complaints).toEqual([]);
});

test("one tap sells a dish out, and another puts it back", async () => {
  const house = await BackOfHouse.open(server);
  const { page, complaints } = await openKitchen(house);
  const diner = overHttp(server, await dinerToken(server));
  const menu = () =>
    run(diner, "query ($id: ID!) { menu(branchId: $id) { sections { entries { soldOut } } } }", {
      id: house.branch.id,
    });
  await page.getByRole("button", { name: "Sold out" }).click();

  for (const soldOut of [true, false]) {
    await page.getByRole("button", { name: /^Laksa/ }).click();
    await page.getByRole("button", { name: /^Laksa/, pressed: soldOut }).waitFor();
    expect(await menu()).toEqual({ sections: [{ entries: [{ soldOut }] }] });
    expect(await seriousFindings(page)).toEqual([]);
  }
  expect(complaints).toEqual([]);
});

test("a ticket turns amber and then red as it waits", async () => {
  const house = await BackOfHouse.open(server);
  const { pickupCode } = await house.order();
  const { page, kitchen } = await openKitchen(house);
  const urgency = () => kitchen.ticket(pickupCode).getAttribute("data-urgency");
  expect(await urgency()).toBe("calm");

  // The screen takes its time from the server, whatever its own clock says.
  for (const [minutes, expected] of [
    [11, "soon"],
    [16, "late"],
  ] as const) {
    const date = new Date(Date.now() + minutes * 60_000).toUTCString();
    await page.route(/\/kitchen$/, (route) =>
      route.request().method() === "HEAD" ? route.fulfill({ headers: { date } }) : route.continue(),
    );
    await page.reload();
    await expect.poll(urgency).toBe(expected);
    expect(await seriousFindings(page)).toEqual([]);
  }
  await kitchen
    .ticket(pickupCode)
    .getByText(/min late/)
    .waitFor();
});

test("blocked sound is warned of, a rush rings once, and a reminder and a cancellation each sound their own", async () => {
  const house = await BackOfHouse.open(server);
  const { page, kitchen, complaints } = await openKitchen(house);
  // Playwright's own scripts count as a touch, so the test stands in for a browser that has had none.
  await page.addInitScript(`
    window.notes = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { notes.push(this.type); start.call(this, at); };
    let touched = false;
    Object.defineProperty(AudioContext.prototype, "state", { get: () => (touched ? "running" : "suspended") });
    AudioContext.prototype.resume = async function () { touched = true; this.dispatchEvent(new Event("statechange")); };
  `);
  await page.clock.install();
  await page.reload();
  await kitchen.loaded();
  const warning = page.getByRole("button", { name: "The browser is blocking sound" });
  await warning.click();
  await warning.waitFor({ state: "detached" });
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 9000));
  const heard = () => page.evaluate<string[]>("notes.splice(0)");
  const chime = ["triangle", "triangle", "triangle"];

  const diner = overHttp(server, await dinerToken(server));
  const id = await buy(diner, house.branch);
  const unwanted = await house.order();
  await house.orders(4);
  await expect.poll(() => kitchen.tickets.count()).toBe(6);
  expect(await heard()).toEqual(chime);

  await remind(diner, id);
  await house.step("orderCancel", unwanted);
  await kitchen.tickets.first().getByText("Hurry").waitFor();
  await page.getByText(`${unwanted.pickupCode} was cancelled`).waitFor();
  await page.clock.runFor(4000);
  const notes = await heard();
  expect(notes.filter((wave) => wave === "triangle")).toEqual(chime);
  expect(new Set(notes)).toEqual(new Set(["triangle", "square", "sawtooth"]));
  expect(complaints).toEqual([]);
});

test("someone who may only view orders gets nothing to press", async () => {
  const house = await BackOfHouse.open(server);
  const role = { name: "Watcher", permissions: ["VIEW_ORDERS"] };
  const roleIds = [await house.create("roleCreate", "branchId", "RoleInput", "role", role)];
  const watcher = { username: "watcher", password: randomUUID() };
  const input = { ...watcher, roleIds, mustChangePassword: false };
  await house.create("employeeCreate", "branchId", "EmployeeInput", "employee", input);
  await house.order();
  const { page, kitchen, complaints } = await openKitchen(house, watcher);

  expect(await kitchen.tickets.count()).toBe(1);
  expect(await page.getByRole("main").getByRole("button").count()).toBe(0);
  expect(await page.getByRole("button", { name: "Sold out" }).count()).toBe(0);
  expect(complaints).toEqual([]);
});

test("a ticket is printed again", async () => {
  let paper = "";
  const printer = createServer((socket) => socket.on("data", (bytes) => (paper += bytes)).on("error", () => {}));
  await once(printer.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void printer.close());
  await server.restart({ CANTEEN_PRINTER_NETWORKS: "127.0.0.1" });
  const house = await BackOfHouse.open(server);
  const address = `127.0.0.1:${(printer.address() as AddressInfo).port}`;
  await house.create("printerCreate", "branchId", "PrinterInput", "printer", { name: "Pass", address });
  const { pickupCode } = await house.order();
  const { page, kitchen, complaints } = await openKitchen(house);
  const printed = () => paper.split("Laksa").length - 1;
  await expect.poll(printed).toBe(1);

  await kitchen.button(pickupCode, "Reprint").click();
  await page.getByText(`${pickupCode} was sent to the printer`).waitFor();
  await expect.poll(printed).toBe(2);
  expect(complaints).toEqual([]);
});
