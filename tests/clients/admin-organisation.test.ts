import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { openBranch, staffToken } from "./support/branch";
import { choose, confirm, fill, press, row, submit } from "./support/forms";
import { overHttp, run } from "./support/http";
import { serverForFile } from "./support/server";
import { ADMIN, formItem, seriousFindings, staffPagesForFile } from "./support/staff";

const server = serverForFile("serve");
const open = staffPagesForFile(server);
beforeAll(() => server.restart({ CANTEEN_PRINTER_NETWORKS: "127.0.0.1" }));

test("a restaurant applies, is approved, and opens its first branch", async () => {
  const owner = { Username: "riverside", Password: "a long enough password" };
  const { page, complaints } = await open("/admin/");
  await page.getByRole("link", { name: "Apply to open a restaurant" }).click();
  await fill(page, {
    "Restaurant's name": "Riverside",
    "Your name": "Front desk",
    Phone: "021 5555 0100",
    "Manager's username": owner.Username,
    "Manager's password": "short",
  });
  await press(page, "Send application");
  await formItem(page, "Manager's password").locator(".ant-form-item-explain-error").waitFor();
  await fill(page, { "Manager's password": owner.Password });
  await press(page, "Send application");
  await page.getByRole("heading", { name: "Application sent" }).waitFor();

  const platform = await open("/admin/applications", { as: ADMIN });
  await confirm(row(platform.page, "Riverside"), "Approve");
  await platform.page.getByText("No applications here.").waitFor();

  await page.goto(`${server.origin}/admin/branches`);
  await fill(page, owner);
  await press(page, "Sign in");
  await press(page, "New branch");
  await submit(page, { Name: "Quay", "Manager's username": "quay", "Manager's password": "another long password" });
  await page.getByRole("switch", { name: "Taking orders: Quay" }).click();
  await row(page, "Quay").getByText("Closed").waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  expect([...complaints, ...platform.complaints]).toEqual([]);
});

test("each tab of a branch's settings saves its own, and keeps what was typed in another", async () => {
  const branch = await openBranch(server);
  const { page, complaints } = await open("/admin/settings?tab=hours", { as: branch.manager });
  const tab = page.getByRole("tabpanel");
  const show = async (name: string) => {
    await page.getByRole("tab", { name }).click();
    await page.getByRole("tabpanel", { name }).waitFor();
  };
  const saves = async (fields: string, expected: object) => {
    await press(tab, "Save");
    const query = `query ($id: ID!) { branch(id: $id) { ${fields} } }`;
    await expect.poll(() => run(overHttp(server), query, { id: branch.id })).toEqual(expected);
  };

  await choose(tab, "Meal", "Lunch");
  for (const [label, time] of Object.entries({ Opens: "11:00", Closes: "13:30", "Order by": "17:00" })) {
    await fill(tab, { [label]: time });
    await page.getByRole("heading", { name: "Branch settings" }).click();
    await page.locator(".ant-picker-dropdown:visible").waitFor({ state: "detached" });
  }
  await choose(tab, "Order by: day", "the day before");
  await tab.getByLabel("Sunday").uncheck();
  expect(await seriousFindings(page)).toEqual([]);

  await show("Paying");
  await fill(tab, { "Minutes to pay before an order is cancelled": "10" });
  await saves("paymentTimeoutSeconds", { paymentTimeoutSeconds: 600 });

  await show("Hours");
  const weekdays = ["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY"];
  await saves("mealHours { period opensAt closesAt weekdays orderCutoff { daysBefore at } }", {
    mealHours: [
      { period: "LUNCH", opensAt: "11:00", closesAt: "13:30", weekdays, orderCutoff: { daysBefore: 1, at: "17:00" } },
    ],
  });

  await show("Ordering");
  await fill(tab, { "Packaging fee for each portion": "1.5" });
  await saves("packagingFee paymentTimeoutSeconds", { packagingFee: 150, paymentTimeoutSeconds: 600 });

  await show("Delivery");
  await tab.getByLabel("Deliver to an address").check();
  await tab.getByLabel("Only within a distance").check();
  await fill(tab, { "Delivery fee": "3", Latitude: "31.2", Longitude: "121.5", "Radius, in metres": "2000" });
  await saves("delivery { fee area { radiusMetres } }", { delivery: { fee: 300, area: { radiusMetres: 2000 } } });
  await tab.getByLabel("Deliver to an address").uncheck();
  await saves("delivery { fee }", { delivery: null });

  await show("Planning");
  await tab.getByLabel("made overnight").check();
  await fill(tab, { "Lunch: dishes": "6", "Lunch: set meals": "" });
  await saves("planSizes { period dishes setmeals }", { planSizes: [{ period: "LUNCH", dishes: 6, setmeals: 0 }] });
  expect(complaints).toEqual([]);
});

test("a manager makes a role and a cook, resets the cook's password, signs them out and disables them", async () => {
  const { manager } = await openBranch(server);
  const { page, complaints } = await open("/admin/roles", { as: manager });
  const dialog = page.getByRole("dialog");
  await press(page, "New role");
  await press(dialog, "Cook");
  await submit(page, {});
  await row(page, "Cook").getByText("Manage stock").waitFor();

  await page.getByRole("link", { name: "Employees" }).click();
  await press(page, "New employee");
  await choose(dialog, "Roles", "Cook");
  await submit(page, { Username: "wok", Password: "a first password", Name: "Wok station" });
  const cook = row(page, "Wok station");
  await cook.getByText("Cook", { exact: true }).waitFor();

  await press(cook, "Reset password");
  await press(dialog, "Reset password");
  const token = await staffToken(server, { username: "wok", password: await dialog.locator("code").innerText() });
  await dialog.getByText("Close", { exact: true }).click();
  await press(cook, "Sign-ins");
  await press(dialog, "End");
  await dialog.getByText("Not signed in anywhere.").waitFor();
  await expect
    .poll(async () => (await overHttp(server, token)("{ staffViewer { id } }")).data)
    .toEqual({ staffViewer: null });
  await press(dialog, "Close");

  await confirm(cook, "Disable");
  await cook.getByText("Disabled").waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  expect(complaints).toEqual([]);
});

test("a printer is added and prints a test ticket", async () => {
  let printed = "";
  const printer = createServer((socket) =>
    socket.on("data", (bytes) => {
      printed += bytes;
    }),
  ).listen(0, "127.0.0.1");
  onTestFinished(() => void printer.close());
  await once(printer, "listening");

  const { page, complaints } = await open("/admin/printers", { as: (await openBranch(server)).manager });
  await press(page, "New printer");
  await fill(page, { Name: "Pass", "IP address": "not an address" });
  await press(page, "Save");
  await formItem(page, "IP address").locator(".ant-form-item-explain-error").waitFor();
  await submit(page, { "IP address": `127.0.0.1:${(printer.address() as AddressInfo).port}` });
  await press(page, "Print a test");
  await expect.poll(() => printed).toMatch(/test/i);
  expect(complaints).toEqual([]);
});

test("head office connects WeChat Pay and a mini-program, and sets its ready message", async () => {
  const { id } = await openBranch(server);
  const { page, complaints } = await open("/admin/payment-accounts", { as: ADMIN, placeId: id });
  const newKeys = () =>
    generateKeyPairSync("rsa", {
      modulusLength: 2048,
      publicKeyEncoding: { type: "spki", format: "pem" },
      privateKeyEncoding: { type: "pkcs8", format: "pem" },
    });
  const pay = page.getByRole("region", { name: "WeChat Pay" });
  const privateKey = "Private key (apiclient_key.pem)";
  await press(pay, "Connect");
  await fill(page, {
    "Merchant number": "1900000109",
    "Linked AppID": "wx1234567890abcdef",
    "API certificate's serial number": "5157F09EFDC096DE15EBE81A47057A7232F1B8E1",
    "APIv3 key": "k".repeat(32),
    [privateKey]: "not a key",
    "WeChat Pay's public key ID, or certificate serial": "PUB_KEY_ID_01",
    "That public key or certificate": newKeys().publicKey,
  });
  await press(page, "Save");
  await formItem(page, privateKey).locator(".ant-form-item-explain-error").waitFor();
  await submit(page, { [privateKey]: newKeys().privateKey });
  await pay.getByRole("switch", { name: "1900000109" }).click();
  await pay.getByText("Turned off").waitFor();

  const app = page.getByRole("region", { name: "WeChat mini-program" });
  await press(app, "Connect");
  await submit(page, { AppID: "wx1234567890abcdef", AppSecret: "0".repeat(32) });
  await press(app, "“Ready” message");
  await submit(page, { "Template ID": "template", Keyword: "character_string1" });
  await app.getByText("“Ready” message · In use").waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  expect(complaints).toEqual([]);
});
