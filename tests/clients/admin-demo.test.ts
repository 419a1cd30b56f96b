import { expect, test } from "vitest";
import { confirm, press, row } from "./support/forms";
import { serverForFile } from "./support/server";
import { seriousFindings, staffPagesForFile } from "./support/staff";

const open = staffPagesForFile(serverForFile("demo"));

test("a visitor signs in to the demo with one press, reads its subscriptions and cancels its group order", async () => {
  const { page, complaints } = await open("/admin/subscriptions");
  await press(page, "Branch manager");
  await row(page, "Active")
    .first()
    .getByText(/Member \d+/)
    .waitFor();

  await page.getByRole("link", { name: "Group orders" }).click();
  const group = row(page, "Cancel group");
  await press(group, "Expand row");
  await page.getByText(/× \d/).first().waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await confirm(group, "Cancel group");
  await row(page, "Cancelled").first().waitFor();
  expect(await group.count()).toBe(0);
  expect(complaints).toEqual([]);
});
