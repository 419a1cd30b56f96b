import { expect, test } from "vitest";
import { openBranch } from "./support/branch";
import { expectText, finish, managing } from "./support/catalog";
import { choose, confirm, press } from "./support/forms";
import { serverForFile } from "./support/server";
import { formItem, seriousFindings, staffPagesForFile } from "./support/staff";

const server = serverForFile("serve");
const open = staffPagesForFile(server);

test("tables are added in a run, one gets a new code, and only the ticked codes print", async () => {
  const { manager } = await openBranch(server);
  const { page, complaints } = await open("/admin/table-codes", { as: manager });
  const dialog = page.getByRole("dialog");
  await press(page, "Add tables");
  await dialog.getByLabel("Name of the first").fill("A08");
  await dialog.getByLabel("How many").fill("3");
  await finish(dialog);
  const table = page.getByRole("region", { name: "A10" });
  await press(table, "Edit");
  await dialog.getByLabel("Name").fill("A09");
  await press(dialog, "Save");
  await expectText(formItem(dialog, "Name"), /taken|already/i);
  await finish(dialog, "Cancel");

  const code = () => table.getByRole("img").getAttribute("src");
  const printed = await code();
  await confirm(table, "New code");
  await expect.poll(code).not.toBe(printed);
  const [file] = await Promise.all([page.waitForEvent("download"), press(table, "PNG")]);
  expect(file.suggestedFilename()).toMatch(/\.png$/);
  expect(await seriousFindings(page)).toEqual([]);

  await table.getByRole("checkbox").check();
  await page.emulateMedia({ media: "print" });
  await expectText(page.locator("#root"), /^A10\s+Scan to order\s+East Wing$/);
  expect(await table.getByRole("img").evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  expect(complaints).toEqual([]);
});

test("a party is seated, moves, pays for what it ordered last as well, and leaves", async () => {
  const branch = await openBranch(server);
  const api = managing(server, branch);
  await api.change("branchUpdate(id: $id, input: { tableMode: STAFF_OPENS, payLater: [DINE_IN] })");
  await api.change('tablesCreate(branchId: $id, inputs: [{ name: "T1" }, { name: "T2" }])');
  const { page, complaints } = await open("/admin/tables", { as: branch.manager });
  const dialog = (name: string) => page.getByRole("dialog", { name });
  await page.getByRole("button", { name: "T1 Free" }).click();
  await page.getByLabel("Guests").fill("3");
  await finish(dialog("Seat a party"), "Seat a party");
  const [{ visit }] = await api.read<[{ visit: { id: string; code: string } }]>(
    "tables(branchId: $id) { visit { id code } }",
  );
  await dialog("Table T1").getByText(visit.code).waitFor();
  const order = () => api.sell(1, { paidInCash: false, more: `fulfilment: DINE_IN, visitId: "${visit.id}"` });
  await order();
  await press(page, "Move");
  await choose(page, "To this free table", "T2");
  await finish(dialog("Move"), "Move");
  const bill = dialog("Table T2");
  await expectText(bill, /1 × Laksa.*To pay\s+\S18\.00/s);
  expect(await seriousFindings(page)).toEqual([]);

  await press(bill, "Take cash");
  const cash = dialog("Take cash");
  await expectText(cash, /18\.00/);
  await order();
  await expectText(bill, /To pay\s+\S36\.00/);
  await press(cash, "Mark as paid");
  await cash.getByRole("alert").waitFor();
  await expectText(cash, /36\.00/);
  await finish(cash, "Mark as paid");
  await expectText(bill, /To pay\s+\S0\.00/);
  await confirm(bill, "Close the table");
  await page.getByRole("button", { name: "T2 To clear" }).click();
  await page.getByRole("button", { name: "T2 Free" }).waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  expect(complaints).toEqual([]);
});
