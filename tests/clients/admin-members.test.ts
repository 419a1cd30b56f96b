import { text } from "node:stream/consumers";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { openBranch, REFUSALS, staffToken } from "./support/branch";
import { choose, confirm, fill, press, row, submit } from "./support/forms";
import { overHttp, run } from "./support/http";
import { serverForFile } from "./support/server";
import { ADMIN, formItem, loseNextAnswer, seriousFindings, staffPagesForFile } from "./support/staff";
import { enrol } from "./support/trade";

const server = serverForFile("serve");
const open = staffPagesForFile(server);

function upload(page: Page, csv: string): Promise<void> {
  return page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
}

async function importAndClose(page: Page): Promise<void> {
  const dialog = page.getByRole("dialog");
  await press(dialog, "Import");
  await dialog.getByText("Close", { exact: true }).click();
}

test("a roster is imported after a preview, and its members get codes and a subsidy", async () => {
  const { id } = await openBranch(server);
  const { page, complaints } = await open("/admin/members", { as: ADMIN, placeId: id });
  const dialog = page.getByRole("dialog");
  await press(page, "Import members");
  await upload(page, "Number,Name,Group\n007,First,Nobody's\n");
  await row(dialog, "Group").last().waitFor();
  await upload(page, "Number,Name\n007,First\n008,<b>Second</b>\n");
  await dialog.getByText("New 2").waitFor();
  await importAndClose(page);
  await row(page, "<b>Second</b>").waitFor();

  await press(page, "Credit wallets");
  await upload(page, "Number,Amount\n007,12.50\n008,30\n");
  await dialog.getByText("¥42.50").waitFor();
  await importAndClose(page);
  await row(page, "First").getByText("¥12.50").waitFor();

  await page.getByRole("searchbox").fill("007");
  await row(page, "Second").waitFor({ state: "detached" });
  expect(await seriousFindings(page)).toEqual([]);
  await press(page, "Activation codes");
  await press(dialog, "Issue codes");
  await dialog.getByText("1 code issued").waitFor();
  await press(dialog, "Download codes");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "CSV" }).click(),
  ]);
  const codes = await text(await file.createReadStream());
  expect(codes).toContain("First");
  expect(codes).not.toContain("Second");
  expect(complaints).toEqual([]);
});

test("a member of a subsidised group is topped up, adjusted, frozen and paid out", async () => {
  const { id } = await openBranch(server);
  const { page, complaints } = await open("/admin/member-groups", { as: ADMIN, placeId: id });
  const dialog = page.getByRole("dialog");
  await press(page, "New group");
  await dialog.getByLabel("Grant a regular subsidy").check();
  await submit(page, { Name: "Staff", "Amount for each member": "300" });
  await press(row(page, "¥300.00 · Each month"), "Members");

  await press(page, "New member");
  await choose(dialog, "Group", "Staff");
  await submit(page, { Number: "0012", Name: "Twelve" });
  await page.getByRole("link", { name: "Twelve" }).click();
  await press(page, "Top up");
  await submit(page, { Amount: "50" }, "Top up");

  await press(page, "Adjust");
  await dialog.getByLabel("Take away").check();
  await fill(dialog, { Amount: "-8", Reason: "Counted twice" });
  await formItem(dialog, "Amount").getByText("above zero").waitFor();
  await submit(page, { Amount: "8" });
  await expect.poll(() => row(page, "Counted twice").innerText()).toMatch(/-¥8\.00\s+¥42\.00/);
  await confirm(page, "Freeze");
  await page.getByRole("heading", { name: "Twelve Frozen" }).waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await press(page, "Unfreeze");
  await page.getByRole("heading", { name: "Twelve Active" }).waitFor();

  // Money that arrives while the dialog is open must be shown before it is paid out.
  await press(page, "Pay out and close");
  await dialog.getByText("¥42.00").waitFor();
  await run(
    overHttp(server, await staffToken(server, ADMIN)),
    `mutation ($id: ID!) {
      walletCredit(input: { memberId: $id, fund: CASH, amount: 100, idempotencyKey: "late" }) { ${REFUSALS} }
    }`,
    { id: page.url().split("/").at(-1) },
  );
  await press(dialog, "I have handed it over");
  await dialog.getByRole("alert").waitFor();
  await dialog.getByText("¥43.00", { exact: true }).waitFor();
  await submit(page, {}, "I have handed it over");
  await row(page, "Paid out").getByText("-¥43.00").waitFor();
  expect(complaints).toEqual([]);
});

test("a top-up whose answer is lost shows in the wallet once its form is closed", async () => {
  const branch = await openBranch(server);
  await enrol(server, branch);
  const { page } = await open("/admin/members", { as: ADMIN, placeId: branch.id });
  await page.getByRole("link", { name: "Member 42" }).click();
  await loseNextAnswer(page, "MemberWalletCredit");
  await press(page, "Top up");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Amount").and(page.locator(":focus")).fill("25");
  await press(dialog, "Top up");
  await dialog.getByText("The server cannot be reached").waitFor();
  await press(dialog, "Cancel");
  await page.getByRole("region", { name: "Wallet" }).getByText("¥125.00").waitFor();
});
