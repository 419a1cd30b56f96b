import { randomUUID } from "node:crypto";
import type { Locator } from "playwright-core";
import { expect } from "vitest";
import { type Branch, REFUSALS } from "./branch";
import { press } from "./forms";
import { overHttp, run } from "./http";
import type { Server } from "./server";

/** The API as the branch's manager. Each operation is given the branch as `$id`. */
export function managing(server: Server, branch: Branch) {
  const call = <Field>(operation: string) =>
    run<Field>(overHttp(server, branch.managerToken), operation, { id: branch.id });
  const read = <Field>(field: string) => call<Field>(`query ($id: ID!) { ${field} }`);
  const change = <Field>(field: string, selection = "") =>
    call<Field>(`mutation ($id: ID!) { ${field} { ${selection} ${REFUSALS} } }`);
  return {
    read,
    change,
    /** Beside the branch's Laksa. */
    async addDish(name: string, more = ""): Promise<string> {
      const [category] = await read<{ id: string }[]>("categories(branchId: $id) { id }");
      const input = `{ categoryId: "${category?.id}", name: "${name}", price: 500, ${more} }`;
      return (await change<{ dish: { id: string } }>(`dishCreate(branchId: $id, input: ${input})`, "dish { id }")).dish
        .id;
    },
    /** Portions of Laksa, entered at the counter. */
    async sell(quantity: number, { paidInCash = true, more = "" } = {}): Promise<string> {
      const lines = `[{ itemId: "${branch.dishId}", quantity: ${quantity} }]`;
      const input = `{ branchId: $id, idempotencyKey: "${randomUUID()}", lines: ${lines}, ${more} }`;
      const field = `counterOrderPlace(input: ${input}, counter: { paidInCash: ${paidInCash} })`;
      return (await change<{ order: { id: string } }>(field, "order { id }")).order.id;
    },
  };
}

/** Presses a dialog's button, and waits until the server has agreed. */
export async function finish(dialog: Locator, name = "Save"): Promise<void> {
  await press(dialog, name);
  await dialog.waitFor({ state: "detached" });
}

export function expectText(element: Locator, text: RegExp): Promise<void> {
  return expect.poll(() => element.innerText()).toMatch(text);
}

export function attach(within: Locator, name: string, content: string | Buffer): Promise<void> {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
  return within.locator("input[type=file]").setInputFiles(file);
}
