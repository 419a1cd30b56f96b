import type { Locator, Page } from "playwright-core";

type Within = Page | Locator;

const pageOf = (within: Within): Page => ("page" in within ? within.page() : within);

export function row(within: Within, text: string): Locator {
  return within.getByRole("row").filter({ hasText: text });
}

export function press(within: Within, name: string): Promise<void> {
  return within.getByRole("button", { name, exact: true }).click();
}

/** Presses a button that asks first, and agrees. */
export async function confirm(within: Within, name: string): Promise<void> {
  await press(within, name);
  await press(pageOf(within).getByRole("tooltip"), "Confirm");
}

/** Types each value into the control that has its key as a label. */
export async function fill(within: Within, values: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(values)) await within.getByLabel(label, { exact: true }).fill(value);
}

export async function choose(within: Within, label: string, option: string): Promise<void> {
  const select = within.getByLabel(label, { exact: true });
  await select.click();
  await pageOf(within).locator(".ant-select-dropdown:visible").getByTitle(option, { exact: true }).click();
  await select.blur();
}

/** Fills in the open dialog and sends it, which must work. */
export async function submit(page: Page, values: Record<string, string>, button = "Save"): Promise<void> {
  const dialog = page.getByRole("dialog");
  await fill(dialog, values);
  await press(dialog, button);
  await dialog.waitFor({ state: "detached" });
}
