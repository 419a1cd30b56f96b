import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { KitchenScreen } from "./support/kitchen";
import { menuOf, phonesForFile } from "./support/phone";
import { Canteen } from "./support/phone-canteen";
import { serverForFile } from "./support/server";
import { seriousFindings, staffPagesForFile } from "./support/staff";

const server = serverForFile("serve");
const open = phonesForFile();
const openStaffPage = staffPagesForFile(server);

test("four taps lead from a table's code to a paid order, which the kitchen takes through to its handover", async () => {
  const canteen = await Canteen.open(server, { tableMode: "SCAN_OPENS" });
  const { page: screen } = await openStaffPage("/kitchen", { as: canteen.branch.manager });
  const kitchen = await new KitchenScreen(screen).loaded();
  const phone = await open(await canteen.table("A1"));

  await phone.checkOutLaksa();
  await phone.payWithPlayMoney();
  await phone.sees("Paid · Play money");
  expect(phone.taps).toBe(4);
  await phone.page.getByRole("img", { name: "QR code to show at the counter" }).waitFor();
  const code = await phone.group("Pickup code").getByText(/^\d+$/).innerText();

  await kitchen.ticket(code).getByText("A1").waitFor();
  await kitchen.accept(code);
  await phone.seesHeading("Being prepared");
  await kitchen.markReady(code);
  await phone.seesHeading("Ready");
  await kitchen.handOver(code);
  await phone.seesHeading("Completed");
  expect(phone.complaints).toEqual([]);
});

test("axe finds nothing serious on the way to an order, or on any tab", async () => {
  const canteen = await Canteen.open(server);
  await canteen.member(5000);
  const phone = await open(menuOf(canteen));
  const findings: string[] = [];
  const check = async (landmark: string) => {
    await phone.sees(landmark);
    findings.push(...(await seriousFindings(phone.page)));
  };
  await phone.signIn();
  await check("Wallet statement");
  await phone.openTab("Menu");
  await phone.tap(/^Laksa/);
  await phone.tap("Add ¥18");
  await phone.sheet.waitFor({ state: "detached" });
  await check("Check out");
  await phone.tap("Check out");
  await check("Tableware");
  await phone.tap("Pay ¥18");
  await check("Pickup code");
  await phone.tap("Back");
  for (const [tab, landmark] of Object.entries({ Orders: "Code ", Weekly: "Set up", Nutrition: "Set targets" })) {
    await phone.openTab(tab);
    await check(landmark);
  }
  expect(findings).toEqual([]);
});

test("the first load is at most 200 kB gzipped, and has no inline script", async () => {
  const phone = await open(menuOf(await Canteen.open(server)));
  await phone.sees("Laksa");
  const files = await phone.page.evaluate(() =>
    performance.getEntriesByType("resource").flatMap(({ name }) => (name.endsWith("/graphql") ? [] : name)),
  );
  const sizes = [server.origin, ...files].map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length);

  expect(files).not.toEqual([]);
  for (const file of files) expect(new URL(file).pathname).toMatch(/^\/app\/assets\/.+\.[0-9a-f]{10}\.(js|css)$/);
  expect((await Promise.all(sizes)).reduce((total, size) => total + size)).toBeLessThanOrEqual(200_000);
  expect(await phone.page.locator("script:not([src])").count()).toBe(0);
  expect(phone.complaints).toEqual([]);
});

test("a party shares a table by its code, sees each other's orders, and one of them pays for all", async () => {
  const canteen = await Canteen.open(server, { tableMode: "SCAN_OPENS", payLater: ["DINE_IN"] });
  const link = await canteen.table("B2");
  const host = await open(link);
  await host.tap("Table B2");
  const code = await host
    .group("Table code")
    .getByText(/^\w{6}$/)
    .innerText();

  const friend = await open(link);
  await friend.fill("Table code", "WRONG1");
  await friend.tap("Join the table");
  await friend.page.getByRole("alert").waitFor();
  await friend.fill("Table code", code.toLowerCase());
  await friend.tap("Join the table");
  await friend.checkOutLaksa();
  await friend.tap(/^At the counter/);
  await friend.tap("Place order ¥18");
  await friend.seesHeading("Sent to the kitchen");

  await host.sees("Laksa", host.group("Someone at your table"));
  await host.tap("Pay for the table");
  await host.tap("Confirm payment");
  await host.sees("Payment received");
  await friend.sees("Paid · Play money");
  expect(await canteen.orders()).toMatchObject([{ amountDue: 0, table: { name: "B2" } }]);
  expect([...host.complaints, ...friend.complaints]).toEqual([]);
});

test("a code that is no table's says so, and a link to no page leads home", async () => {
  const phone = await open(`${server.origin}/t/retired`);
  await phone.seesHeading("This code is not a table's");
  const lost = await open(`${server.origin}/#/nowhere`);
  await lost.page.waitForURL(/#\/menu$/);
});

test("options and a set meal's choices are priced by the server, and reach the kitchen", async () => {
  const canteen = await Canteen.open(server);
  const options = [{ name: "Mild" }, { name: "Fiery", priceDelta: 150 }];
  const optionGroups = [{ name: "Heat", minChoices: 1, maxChoices: 1, options }];
  const curry = await canteen.item("dish", "Curry", 2000, { optionGroups });
  const [tea, juice] = [await canteen.item("dish", "Tea", 300), await canteen.item("dish", "Juice", 600)];
  const parts = [{ dishId: curry }, { name: "Drink", dishId: tea, alternatives: [{ dishId: juice, surcharge: 200 }] }];
  await canteen.item("setmeal", "Curry set", 2100, { parts });
  const phone = await open(menuOf(canteen));

  await phone.fill("Search dishes", "curry");
  await phone.group("Laksa").waitFor({ state: "detached" });
  await phone.tap("Choose: Curry set");
  await phone.tap("Fiery +¥1.50");
  await phone.tap("Juice +¥2");
  await phone.tap("Add ¥24.50");
  await phone.tap("Choose: Curry");
  await phone.tap("Add ¥20");
  await phone.tap("Check out");
  await phone.tap(/^Curry Mild/);
  await phone.tap("Fiery +¥1.50");
  await phone.tap("More: Curry", phone.sheet);
  await phone.tap("Update ¥43");
  await phone.tap("Pay ¥67.50");
  await phone.seesHeading("Waiting for payment");

  expect((await canteen.orders())[0]?.lines).toEqual([
    { name: "Curry set", quantity: 1, optionNames: expect.arrayContaining(["Fiery", "Juice"]) },
    { name: "Curry", quantity: 2, optionNames: ["Fiery"] },
  ]);
  expect(phone.complaints).toEqual([]);
});

test("a pickup is paid at the second try, moved, cancelled with a refund, and ordered again", async () => {
  const canteen = await Canteen.open(server);
  const [, later] = [await canteen.slot("18:00", "18:30"), await canteen.slot("19:00", "19:30")];
  const phone = await open(menuOf(canteen));
  await phone.tap("Today · All day");
  await phone.tap("Tomorrow");
  await phone.tap(/^All day/);
  await phone.checkOutLaksa();
  await phone.tap(/^18:00–18:30/);
  await phone.fill("Note for the kitchen", "<b>No</b> coriander");
  await phone.tap("None");
  await phone.tap("Pay ¥18");
  await phone.tap("Pretend that it failed");
  await phone.sees("The payment did not go through.");
  await phone.sees(/^1[45]:\d\d$/, phone.page.getByRole("timer"));
  await phone.payWithPlayMoney();

  await phone.sees("Pickup tomorrow 18:00–18:30");
  await phone.sees("<b>No</b> coriander");
  await phone.tap("Remind");
  await phone.sees("You reminded the kitchen");
  await phone.tap("Change time");
  await phone.tap(/^19:00–19:30/);
  await phone.tap("Save");
  await phone.sees("Pickup tomorrow 19:00–19:30");
  expect(await canteen.orders()).toMatchObject([{ tableware: 0, pickupWindow: { slotId: later } }]);

  await phone.tap("Cancel");
  await phone.tap("Cancel the order");
  await phone.sees("Refunded · Play money");
  await phone.page.goBack();
  await phone.openTab("Orders");
  await phone.sees("Cancelled");
  await phone.tap("Order again");
  await phone.button("Pay ¥18").waitFor();
  expect(phone.complaints).toEqual([]);
});

test("a delivery needs the minimum and an address in range, and a refusal keeps what was typed", async () => {
  const centre = { latitude: 31.23, longitude: 121.47 };
  const delivery = { fee: 300, minimum: 3000, leadMinutes: 30, area: { centre, radiusMetres: 1000 } };
  const canteen = await Canteen.open(server, { delivery });
  const phone = await open(menuOf(canteen));
  await phone.page.context().grantPermissions(["geolocation"]);
  await phone.page.context().setGeolocation(centre);
  await phone.checkOutLaksa();
  await phone.tap("Delivery");
  await phone.sees("Delivery starts at ¥30.");
  await phone.tap("More: Laksa");
  await phone.fill("Note for the kitchen", "Ring twice");
  await phone.sees("Add an address to deliver to.");

  await phone.tap("New address");
  await phone.fill("Address", "Tower 2, floor 9");
  await phone.fill("Contact", "Reception");
  await phone.fill("Phone", "none");
  await phone.tap("Save");
  await phone.page.getByRole("textbox", { name: "Phone" }).and(phone.page.locator("[aria-invalid=true]")).waitFor();
  await phone.fill("Phone", "021 5555 0100");
  await phone.tap("Save");
  await phone.sees("No location");
  await phone.tap("Pay ¥39");
  await phone.page.getByRole("alert").waitFor();

  await phone.tap(/^Tower 2/);
  await phone.tap(/^Use where I am now/);
  await phone.sees("31.2300, 121.4700");
  await phone.tap("Save");
  await phone.payWithPlayMoney();
  await phone.seesHeading("Sent to the kitchen");
  expect(await canteen.orders()).toMatchObject([
    { fulfilment: "DELIVERY", total: 3900, note: "Ring twice", address: expect.stringContaining("Tower 2, floor 9") },
  ]);
});

test("a keyboard alone can order, and a sheet holds the focus and gives it back", async () => {
  const canteen = await Canteen.open(server);
  const phone = await open(menuOf(canteen));
  const { keyboard } = phone.page;
  const focused = (name: string | RegExp) => phone.button(name).evaluate((button) => button === document.activeElement);
  const press = async (name: string | RegExp) => {
    await phone.button(name).and(phone.page.locator(":not([aria-disabled=true])")).waitFor();
    for (let tabs = 0; !(await focused(name)); tabs++) {
      expect(tabs, `Tab never reached ${name}`).toBeLessThan(40);
      await keyboard.press("Tab");
    }
    await keyboard.press("Enter");
  };

  await press(/^Laksa/);
  await phone.button("Add ¥18").waitFor();
  await keyboard.press("Tab");
  expect(await focused("Close")).toBe(true);
  await keyboard.press("Escape");
  await expect.poll(() => focused(/^Laksa/)).toBe(true);
  for (const name of ["Add: Laksa", "Check out", "Pay ¥18", "Confirm payment"]) await press(name);
  await phone.seesHeading("Sent to the kitchen");
});

test("Chinese is kept across a reload, and the server's refusals follow it", async () => {
  const canteen = await Canteen.open(server);
  const phone = await open(menuOf(canteen));
  await phone.tap("Add: Laksa");
  await phone.tap("中文");
  await phone.button("去结算").waitFor();
  await phone.page.reload();
  await phone.tap("去结算");
  await canteen.sellOut();
  await phone.sees(/售罄/, phone.group("Laksa"));
  expect(await phone.page.locator("html").getAttribute("lang")).toBe("zh-CN");
});
