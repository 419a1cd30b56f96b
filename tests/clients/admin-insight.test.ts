import { readFile } from "node:fs/promises";
import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { openBranch, REFUSALS } from "./support/branch";
import { choose, press, row } from "./support/forms";
import { overHttp, run } from "./support/http";
import { serverForFile } from "./support/server";
import { ADMIN, seriousFindings, staffPagesForFile } from "./support/staff";
import { asAdmin, enrol, goTo, restaurantOf, sell } from "./support/trade";

const server = serverForFile("serve");
const open = staffPagesForFile(server);

const panel = (page: Page, name: string) => page.getByRole("region", { name });

async function exported(within: Locator): Promise<string> {
  const page = within.page();
  await press(within, "Export");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "CSV" }).click(),
  ]);
  return readFile(await download.path(), "utf8");
}

test("the workbench and the bell follow a sale as it happens", async () => {
  const branch = await openBranch(server);
  await run(
    overHttp(server, branch.managerToken),
    `mutation { dishUpdate(id: "${branch.dishId}", input: { stock: { portions: 7 } }) { ${REFUSALS} } }`,
  );
  const { page, complaints } = await open("/admin/", { as: branch.manager });
  await page.getByRole("link", { name: "To confirm 0" }).waitFor();
  await sell(server, branch, { quantity: 3 });
  await page.getByRole("link", { name: "To confirm 1" }).waitFor();
  await panel(page, "Best sellers").getByText("3 sold").waitFor();

  await press(page, "Inbox, 1 unread");
  const message = panel(page, "Inbox").getByRole("link", { name: /Laksa/ });
  await message.waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await message.click();
  await page.waitForURL("**/admin/stock");
  await press(page, "Inbox, 0 unread");
  await page.getByRole("link", { name: "See all" }).click();
  await page.getByRole("main").getByRole("link", { name: /Laksa/ }).waitFor();
  await page.getByLabel("Unread only").check();
  await page.getByText("No messages").waitFor();
  expect(complaints).toEqual([]);
});

test("head office reads and exports sales, the daily close and the month", async () => {
  const branch = await openBranch(server);
  await enrol(server, branch);
  await sell(server, branch, { quantity: 2 });
  await run(
    await asAdmin(server),
    `mutation ($id: ID!, $input: BranchInput!) { branchCreate(restaurantId: $id, input: $input) { ${REFUSALS} } }`,
    { id: await restaurantOf(server, branch), input: { name: "West Wing", manager: { ...ADMIN, username: "west" } } },
  );
  const { page, complaints } = await open("/admin/sales", { as: ADMIN, placeId: branch.id });
  await panel(page, "Best sellers").getByText("2 sold").waitFor();
  expect(await exported(panel(page, "Best sellers"))).toMatch(/Laksa,2,36/);
  expect(await seriousFindings(page)).toEqual([]);

  await goTo(page, "Daily close");
  await row(page, "Cash").getByText("¥136.00").waitFor();
  await choose(page, "Branch", "West Wing");
  await row(page, "Still open").getByText("No money moved").waitFor();
  await page.getByText("All branches").click();
  await row(page, "Cash").getByText("¥136.00").waitFor();

  await goTo(page, "Monthly statements");
  await row(panel(page, "By member"), "Member 42").getByText("¥100.00").first().waitFor();
  expect(await exported(panel(page, "By department"))).toMatch(/Design,.*100/);
  expect(await seriousFindings(page)).toEqual([]);
  await goTo(page, "Parked jobs");
  await page.getByText("Nothing is parked.").waitFor();
  expect(complaints).toEqual([]);
});

test("the audit log shows a price before and after, and narrows to one record", async () => {
  const branch = await openBranch(server);
  await run(
    overHttp(server, branch.managerToken),
    `mutation { dishUpdate(id: "${branch.dishId}", input: { price: 1950 }) { ${REFUSALS} } }`,
  );
  const { page, complaints } = await open("/admin/audit-log", { as: branch.manager, language: "zh-CN" });
  await row(page, "Noodles").waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await press(row(page, "¥18.00 → ¥19.50"), "Laksa");
  await expect.poll(() => page.getByRole("cell", { name: /^(新增|修改)$/ }).allInnerTexts()).toEqual(["修改", "新增"]);
  expect(complaints).toEqual([]);
});
