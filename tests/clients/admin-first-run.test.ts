import { expect, test } from "vitest";
import { openBranch } from "./support/branch";
import { choose, fill, press, row, submit } from "./support/forms";
import { serverForFile } from "./support/server";
import { ADMIN, seriousFindings, staffPagesForFile } from "./support/staff";
import { goTo, hireFor, sell } from "./support/trade";

const server = serverForFile("serve");
const open = staffPagesForFile(server);

test("the checklist takes an empty installation to a completed order, by clicking alone", async () => {
  const { page, complaints } = await open("/admin/");
  const step = async (name: string) => {
    await goTo(page, "Workbench");
    await press(page, name);
  };
  const manager = (name: string) => ({ "Manager's username": name, "Manager's password": "a long enough password" });
  await fill(page, { Username: ADMIN.username, Password: ADMIN.password });
  await press(page, "Sign in");
  await page.getByText("0 of 6 done").waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  await step("Add a restaurant");
  await press(page, "New restaurant");
  await submit(page, { Name: "Riverside", ...manager("owner") });
  await step("Add a branch");
  await press(page, "New branch");
  await submit(page, { Name: "Quay", ...manager("manager") });
  await step("Add a category");
  await press(page, "New category");
  await submit(page, { Name: "Noodles" });
  await step("Add a dish");
  await press(page, "New dish");
  await choose(page.getByRole("dialog"), "Category", "Noodles");
  await submit(page, { Name: "Laksa", Price: "18.50" });

  await step("Take an order");
  await page.getByRole("button", { name: "Laksa ¥18.50" }).click();
  await press(page, "Cash");
  await submit(page, {}, "Mark as paid");
  await step("Serve it");
  for (const action of ["Confirm", "Mark ready", "Hand over"]) await press(row(page, "Laksa"), action);
  await row(page, "Laksa").getByText("Completed").waitFor();

  const progress = page.waitForResponse((response) => !!response.request().postData()?.includes("WorkbenchProgress"));
  await goTo(page, "Workbench");
  await progress;
  await page.getByRole("link", { name: "Completed 1" }).waitFor();
  expect(await page.getByRole("main").innerText()).toMatch(/Turnover\s+¥18\.50/);
  expect(await page.getByText("Get to your first order").count()).toBe(0);
  expect(complaints).toEqual([]);
});

test("a cashier sees no more than their role allows", async () => {
  const branch = await openBranch(server);
  const order = await sell(server, branch);
  const { page, complaints } = await open("/admin/", { as: await hireFor(server, branch, ["TAKE_ORDERS"]) });
  await page.getByRole("button", { name: "Laksa" }).waitFor();
  expect(await page.getByRole("tab").allTextContents()).toEqual([
    "New orderF1",
    "Charge a walletF2",
    "Top upF3",
    "Unpaid ordersF4",
  ]);

  const navigation = page.getByRole("navigation");
  const folded = navigation.getByRole("menuitem", { expanded: false });
  for (const group of await folded.allInnerTexts()) await navigation.getByText(group, { exact: true }).click();
  const links = () => navigation.getByRole("link").allInnerTexts();
  await expect
    .poll(links)
    .toEqual([
      "Counter",
      "Orders",
      "Refunds",
      "Prep list",
      "Group orders",
      "Subscriptions",
      "Kitchen screen",
      "Pickup board",
    ]);

  await goTo(page, "Refunds");
  await page.getByText("No cash is owed.").waitFor();
  expect(await page.getByText("Stuck at the provider").count()).toBe(0);
  await page.goto(`${server.origin}/admin/orders/${order.id}`);
  await page.getByRole("heading", { name: "Timeline" }).waitFor();
  expect(await page.getByRole("main").getByRole("button").allInnerTexts()).toEqual([""]);

  for (const path of ["workbench", "sales", "dishes", "members", "employees"]) {
    await page.goto(`${server.origin}/admin/${path}`);
    await page.getByRole("heading", { name: "Your role does not allow this page" }).waitFor();
  }
  expect(complaints).toEqual([]);
});
