import { expect, test } from "vitest";
import { openBranch } from "./support/branch";
import { attach, expectText, finish, managing } from "./support/catalog";
import { choose, confirm, press } from "./support/forms";
import { serverForFile } from "./support/server";
import { seriousFindings, staffPagesForFile } from "./support/staff";

const server = serverForFile("serve");
const open = staffPagesForFile(server);

async function visit(path: string) {
  const branch = await openBranch(server);
  const api = managing(server, branch);
  await api.addDish("Rice");
  const { today } = await api.read<{ today: string }>("branch(id: $id) { today }");
  const { page, complaints } = await open(path, { as: branch.manager });
  return { api, dishId: branch.dishId, today, page, complaints, dialog: page.getByRole("dialog") };
}

test("a menu version is drafted, previewed, published and withdrawn", async () => {
  const { api, page, dialog, complaints } = await visit("/admin/menu-versions");
  const offered = async () => JSON.stringify(await api.read("menu(branchId: $id) { sections { entries { price } } }"));
  await press(page, "New version");
  await dialog.getByLabel("Name").fill("Winter");
  await choose(dialog, "Add a dish or set meal", "Laksa");
  await dialog.getByLabel("Price: Laksa").fill("15");
  await finish(dialog);
  await press(page, "Preview");
  await expectText(dialog, /Noodles\s+Laksa\s+\S15\.00$/);
  await finish(dialog, "Close");

  await confirm(page, "Publish");
  await page.getByText("In force", { exact: true }).waitFor();
  expect(await offered()).toContain('[{"price":1500}]');
  expect(await seriousFindings(page)).toEqual([]);
  await confirm(page, "Withdraw");
  await expect.poll(offered).toContain('[{"price":1800},{"price":500}]');
  expect(complaints).toEqual([]);
});

test("a week is imported and copied, and taking off an ordered dish shows who ordered it", async () => {
  const { api, today, page, dialog, complaints } = await visit("/admin/meal-plans");
  await press(page, "Import");
  await attach(dialog, "week.csv", `Date,Meal,Name,Portions\n${today},All day,Laksa,40\n${today},All day,Rice,60\n`);
  await dialog.getByText("Laksa ×40, Rice ×60").waitFor();
  await press(dialog, "Import");
  await dialog.getByText("Close", { exact: true }).click();
  await confirm(page, "Go by meal plans");
  await press(page, "Copy this week");
  await finish(dialog, "Copy");
  await page.locator("th[aria-current]").waitFor({ state: "detached" });
  const planned = page.getByRole("button", { name: "Rice" });
  await expectText(planned, /Laksa\s+40\s+Rice\s+60\s+100 portions/);
  expect(await seriousFindings(page)).toEqual([]);

  await api.sell(3);
  await press(page, "This week");
  await planned.click();
  await press(dialog, "Remove Laksa");
  await press(dialog, "Save");
  await dialog.getByRole("cell", { name: "Laksa ×3" }).waitFor();
  await dialog.getByLabel("Refund these lines").check();
  expect(await seriousFindings(page)).toEqual([]);
  await finish(dialog);
  expect(await planned.innerText()).not.toContain("Laksa");
  expect(await api.read("orders(branchId: $id) { nodes { status } }")).toEqual({ nodes: [{ status: "CANCELLED" }] });
  expect(complaints).toEqual([]);
});

test("orders that were kept are neither listed nor refunded when another dish is taken off", async () => {
  const { api, dishId, today, page, dialog, complaints } = await visit("/admin/meal-plans");
  const [tea, soup] = [await api.addDish("Tea"), await api.addDish("Soup")];
  const meal = `{ date: "${today}", period: ALL_DAY }`;
  await api.change("branchUpdate(id: $id, input: { mealPlanning: MANUAL })");
  const entries = [dishId, tea, soup].map((id) => `{ itemId: "${id}" }`);
  await api.change(`mealPlanSave(branchId: $id, input: { meal: ${meal}, entries: [${entries}] })`);
  await api.sell(3);
  const input = `{ branchId: $id, idempotencyKey: "tea", lines: [{ itemId: "${tea}" }] }`;
  await api.change(`counterOrderPlace(input: ${input}, counter: { paidInCash: true })`);
  await page.reload();

  for (const [name, choice] of Object.entries({ Laksa: "Keep them", Tea: "Refund these lines" })) {
    await page.getByRole("button", { name: "Soup" }).click();
    await press(dialog, `Remove ${name}`);
    await press(dialog, "Save");
    await expectText(dialog.getByRole("cell", { name: "×" }), new RegExp(`^${name} ×`));
    await dialog.getByLabel(choice).check();
    await finish(dialog);
  }
  const { nodes } = await api.read<{ nodes: unknown[] }>("orders(branchId: $id) { nodes { total amountRefunded } }");
  expect(nodes).toContainEqual({ total: 5400, amountRefunded: 0 });
  expect(nodes).toContainEqual({ total: 500, amountRefunded: 500 });
  expect(complaints).toEqual([]);
});

test("the week offers no plan for a meal that is not served", async () => {
  const { api, page } = await visit("/admin/meal-plans");
  const hours = '{ period: ALL_DAY, opensAt: "08:00", closesAt: "20:00", weekdays: [MONDAY, TUESDAY] }';
  await api.change(`branchUpdate(id: $id, input: { mealHours: [${hours}] })`);
  await press(page, "The week after");
  await expect
    .poll(() => page.locator(".plan-blank").allTextContents())
    .toEqual([" Plan", " Plan", ...Array(5).fill("Not served")]);
});

test("a meal is cut into slots, of which one is changed and one closed", async () => {
  const { api, page, dialog, complaints } = await visit("/admin/slots");
  await press(page, "Cut into slots");
  await dialog.getByLabel("Minutes each").fill("720");
  await dialog.getByLabel("Orders each").fill("25");
  await finish(dialog);
  await page.getByRole("button", { name: "Edit" }).first().click();
  await dialog.getByLabel("Orders each").fill("40");
  await finish(dialog);
  await page.getByRole("switch").last().click();
  await page.getByRole("switch", { checked: false }).waitFor();
  expect(await api.read("pickupSlots(branchId: $id) { capacity enabled }")).toEqual([
    { capacity: 40, enabled: true },
    { capacity: 25, enabled: false },
  ]);
  expect(await seriousFindings(page)).toEqual([]);
  expect(complaints).toEqual([]);
});

test("an import of holidays keeps a day that staff entered, and a bad file is refused", async () => {
  const { today, page, dialog, complaints } = await visit("/admin/calendar");
  const year = Number(today.slice(0, 4));
  const day = (label: string) => page.getByLabel(label, { exact: true });
  await day(`1 Oct ${year}`).click();
  await dialog.getByLabel("Make-up workday").check();
  await dialog.getByLabel("What for").fill("Stocktaking");
  await finish(dialog);

  await page.getByText("Import holidays").click();
  await attach(dialog, "year.json", "not JSON");
  await expect.poll(() => dialog.getByLabel("The file's text").inputValue()).toBe("not JSON");
  await press(dialog, "Import");
  await dialog.locator(".ant-form-item-explain-error").waitFor();
  const days = ["01", "02"].map((day) => ({ name: "National Day", date: `${year}-10-${day}`, isOffDay: true }));
  await dialog.getByLabel("The file's text").fill(JSON.stringify({ year, days }));
  await finish(dialog, "Import");
  await day(`2 Oct ${year}, Holiday, National Day`).waitFor();
  await day(`1 Oct ${year}, Make-up workday, Stocktaking`).waitFor();
  expect(await page.getByText(`The holidays of ${year}`).count()).toBe(0);
  expect(await seriousFindings(page)).toEqual([]);
  expect(complaints).toEqual([]);
});

test("the prep list follows the orders, and prints without the controls", async () => {
  const { api, page, complaints } = await visit("/admin/prep-list");
  await page.getByText("No order for this meal").waitFor();
  await api.sell(2);
  await api.sell(3);
  await expectText(page.getByRole("row", { name: "Laksa" }), /Laksa\s+5\s+5/);
  expect(await seriousFindings(page)).toEqual([]);

  await page.emulateMedia({ media: "print" });
  expect(await page.locator("body").innerText()).toMatch(/^Prep list\s+East Wing · .*As of.*Laksa/s);
  expect(await page.getByRole("button").count()).toBe(0);
  expect(complaints).toEqual([]);
});
