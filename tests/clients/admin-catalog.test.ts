import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { openBranch, REFUSALS, staffToken } from "./support/branch";
import { attach, expectText, finish, managing } from "./support/catalog";
import { choose, confirm, press } from "./support/forms";
import { overHttp, run } from "./support/http";
import { serverForFile } from "./support/server";
import { ADMIN, formItem, seriousFindings, staffPagesForFile } from "./support/staff";

const server = serverForFile("serve");
const open = staffPagesForFile(server);

test("a dish named like markup stays text, and an edit loses nothing of it", async () => {
  const branch = await openBranch(server);
  const { page, complaints } = await open("/admin/dishes", { as: branch.manager });
  const name = "<img src=x onerror=document.title='broken'>";
  await press(page, "New dish");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name", { exact: true }).fill(name);
  await dialog.getByLabel("Price").fill("12.5");
  await attach(dialog, "dish.png", await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 40 } }));
  await dialog.getByRole("img", { name: "Picture" }).waitFor();
  await dialog.getByLabel("Peanuts").check();
  await dialog.getByLabel("Energy (kcal)").fill("480");
  await press(dialog, "Add a group of options");
  await dialog.getByLabel("What is chosen").fill("Extras");
  await dialog.getByLabel("Option", { exact: true }).fill("Egg");
  await dialog.getByLabel("Surcharge").fill("2");
  await press(dialog, "Nutrition");
  await dialog.getByLabel("Protein (g)").last().fill("6");
  await dialog.getByLabel("At least").fill("3");
  await press(dialog, "Save");
  await dialog.locator(".form-card .ant-form-item-explain-error").waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await dialog.getByLabel("At least").fill("0");
  await finish(dialog);

  await press(page, name);
  await dialog.getByLabel("Price").fill("13");
  await finish(dialog);
  await expectText(page.getByRole("row").last(), /<img src=x.*13\.00.*Peanuts/s);
  const { nodes } = await managing(server, branch).read<{ nodes: unknown[] }>(`dishes(branchId: $id) { nodes {
    name imageUrl allergens nutrition { energyKcal fatGrams }
    optionGroups { options { name priceDelta nutrition { proteinGrams } } }
  } }`);
  expect(nodes[1]).toEqual({
    name,
    imageUrl: expect.stringMatching(/^\//),
    allergens: ["PEANUTS"],
    nutrition: { energyKcal: 480, fatGrams: null },
    optionGroups: [{ options: [{ name: "Egg", priceDelta: 200, nutrition: { proteinGrams: 6 } }] }],
  });
  expect(await page.locator("img[src=x]").count()).toBe(0);
  expect(await page.title()).toBe("Dishes · Canteen");
  expect(await seriousFindings(page)).toEqual([]);
  expect(complaints).toEqual([]);
});

test("a set meal offers an alternative, and editing it while its dishes are stopped does not stop it", async () => {
  const branch = await openBranch(server);
  const api = managing(server, branch);
  const ids = JSON.stringify([branch.dishId, await api.addDish("Rice")]);
  const { page, complaints } = await open("/admin/setmeals", { as: branch.manager });
  await press(page, "New set meal");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name", { exact: true }).fill("Lunch set");
  await dialog.getByLabel("Price").fill("20");
  await choose(dialog, "Dish", "Laksa");
  await press(dialog, "Offer an alternative");
  await choose(dialog, "Or instead", "Rice");
  await dialog.getByLabel("Surcharge").fill("3");
  await finish(dialog);
  await page.getByText("Laksa / Rice").waitFor();

  await api.change(`itemsSetOnSale(branchId: $id, ids: ${ids}, onSale: false)`);
  await page.reload();
  await page.getByText("Laksa (stopped) / Rice (stopped)").waitFor();
  await press(page, "Edit");
  await dialog.getByLabel("Heading").fill("Main");
  await finish(dialog);
  await api.change(`itemsSetOnSale(branchId: $id, ids: ${ids}, onSale: true)`);
  expect(await api.read("setmeals(branchId: $id) { nodes { onSale parts { name choices { surcharge } } } }")).toEqual({
    nodes: [{ onSale: true, parts: [{ name: "Main", choices: [{ surcharge: 0 }, { surcharge: 300 }] }] }],
  });
  expect(complaints).toEqual([]);
});

test("dishes are imported after a preview, reordered, exported, stopped and deleted together", async () => {
  const { manager } = await openBranch(server);
  const { page, complaints } = await open("/admin/dishes", { as: manager });
  const names = () => page.locator(".item-name").allInnerTexts();
  await press(page, "Import");
  const dialog = page.getByRole("dialog");
  await attach(dialog, "dishes.csv", "Category,Name,Price\nNoodles,Udon,dear\n");
  await expectText(dialog, /cannot be imported.*Row 2, column C \(Price\)/s);
  await attach(dialog, "dishes.csv", "Category,Name,Price\nNoodles,Udon,9\nDrinks,Tea,2\n");
  await dialog.getByText("New categories: Drinks").waitFor();
  expect(await names()).toEqual(["Laksa"]);
  await press(dialog, "Import");
  await dialog.getByText("Close", { exact: true }).click();

  await choose(page, "Every category", "Noodles");
  await press(page, "Move Udon up");
  await expect.poll(names).toEqual(["Udon", "Laksa"]);
  await press(page, "Export");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "CSV" }).click(),
  ]);
  expect(await readFile(await file.path(), "utf8")).toMatch(/Udon.*Laksa.*Tea/s);
  await page.getByRole("row", { name: "Laksa" }).dragTo(page.getByRole("row", { name: "Udon" }));
  await expect.poll(names).toEqual(["Laksa", "Udon"]);

  await page.getByRole("checkbox", { name: "Select all" }).check();
  await press(page, "Stop selling");
  await page.getByRole("switch", { name: "On sale: Udon", checked: false }).waitFor();
  await confirm(page.locator(".bulk-bar"), "Delete");
  await page.getByText("Nothing matches.").waitFor();
  expect(complaints).toEqual([]);
});

test("head office copies a dish to another branch, and later sends it a new price", async () => {
  const branch = await openBranch(server);
  const api = managing(server, branch);
  const { restaurant } = await api.read<{ restaurant: { id: string } }>("branch(id: $id) { restaurant { id } }");
  const admin = overHttp(server, await staffToken(server, ADMIN));
  const { created } = await run<{ created: { id: string } }>(
    admin,
    `mutation ($id: ID!, $input: BranchInput!) {
      branchCreate(restaurantId: $id, input: $input) { created: branch { id } ${REFUSALS} }
    }`,
    { id: restaurant.id, input: { name: "West Wing", manager: { username: "west", password: "a long password" } } },
  );
  const copies = () => run(admin, "query ($id: ID!) { dishes(branchId: $id) { nodes { name price } } }", created);

  const { page, complaints } = await open("/admin/dishes", { as: ADMIN, placeId: branch.id });
  const dialog = page.getByRole("dialog");
  await page.getByLabel("Select Laksa").check();
  await press(page, "Copy to branches");
  await dialog.getByLabel("West Wing").check();
  await finish(dialog, "Copy");
  expect(await copies()).toEqual({ nodes: [{ name: "Laksa", price: 1800 }] });

  await run(admin, `mutation ($id: ID!) { dishUpdate(id: $id, input: { price: 2000 }) { ${REFUSALS} } }`, {
    id: branch.dishId,
  });
  await press(page, "Update the copies");
  await dialog.getByLabel("Prices too").check();
  await finish(dialog, "Confirm");
  expect(await copies()).toEqual({ nodes: [{ name: "Laksa", price: 2000 }] });
  expect(complaints).toEqual([]);
});

test("a stock count that a sale has overtaken is refused once, and the history has what staff did", async () => {
  const branch = await openBranch(server);
  const { page, complaints } = await open("/admin/stock", { as: branch.manager });
  const dialog = page.getByRole("dialog");
  await press(page, "Change");
  await dialog.getByLabel("Portions").fill("30");
  await finish(dialog);

  await press(page, "Change");
  await dialog.getByText("Say how many are left").click();
  await dialog.getByLabel("Portions").fill("20");
  await dialog.getByLabel("Reason").fill("Dropped a tray");
  await managing(server, branch).sell(2);
  await press(dialog, "Save");
  await dialog.getByText("· 28 left").waitFor();
  await formItem(dialog, "Portions").locator(".ant-form-item-explain-error").waitFor();
  await finish(dialog);

  await page.getByRole("switch").click();
  await page.getByRole("row").getByText("Sold out", { exact: true }).waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await page.getByRole("button", { name: "History" }).first().click();
  await expectText(dialog, /Marked sold out.*Dropped a tray\s+28 → 20.*Unlimited → 30/s);
  expect(complaints).toEqual([]);
});
