import { randomUUID } from "node:crypto";
import type { Page } from "playwright-core";
import { type Branch, type Credentials, REFUSALS, staffToken } from "./branch";
import { overHttp, run, type Send } from "./http";
import type { Server } from "./server";
import { ADMIN } from "./staff";

export async function asAdmin(server: Server): Promise<Send> {
  return overHttp(server, await staffToken(server, ADMIN));
}

export async function restaurantOf(server: Server, { id }: Branch): Promise<string> {
  const query = "query ($id: ID!) { branch(id: $id) { restaurant { id } } }";
  return (await run<{ restaurant: { id: string } }>(overHttp(server), query, { id })).restaurant.id;
}

/** A member of the Design department, with badge 0042, a tenth off, and ¥100 in their wallet. */
export async function enrol(server: Server, branch: Branch): Promise<void> {
  const [admin, id] = [await asAdmin(server), await restaurantOf(server, branch)];
  const { memberGroup } = await run<{ memberGroup: { id: string } }>(
    admin,
    `mutation ($id: ID!) {
      memberGroupCreate(restaurantId: $id, input: { name: "Staff", discountPercent: 10 }) { memberGroup { id } ${REFUSALS} }
    }`,
    { id },
  );
  const { member } = await run<{ member: { id: string } }>(
    admin,
    `mutation ($id: ID!, $input: MemberInput!) { memberCreate(restaurantId: $id, input: $input) { member { id } ${REFUSALS} } }`,
    { id, input: { memberNumber: "0042", name: "Member 42", department: "Design", groupId: memberGroup.id } },
  );
  await run(admin, `mutation ($input: WalletCreditInput!) { walletCredit(input: $input) { ${REFUSALS} } }`, {
    input: { memberId: member.id, fund: "CASH", amount: 10_000, branchId: branch.id, idempotencyKey: randomUUID() },
  });
}

/** Someone at the branch whose role has these permissions alone. */
export async function hireFor(server: Server, branch: Branch, permissions: string[]): Promise<Credentials> {
  const manager = overHttp(server, branch.managerToken);
  const { role } = await run<{ role: { id: string } }>(
    manager,
    `mutation ($input: RoleInput!) { roleCreate(input: $input) { role { id } ${REFUSALS} } }`,
    { input: { name: permissions.join(), permissions } },
  );
  const account = { username: `staff${randomUUID().slice(0, 8)}`, password: randomUUID() };
  await run(manager, `mutation ($input: EmployeeInput!) { employeeCreate(input: $input) { ${REFUSALS} } }`, {
    input: { ...account, roleIds: [role.id] },
  });
  return account;
}

/** Sells the branch's dish at the counter. */
export async function sell(server: Server, branch: Branch, { quantity = 1, paidInCash = true } = {}) {
  const { order } = await run<{ order: { id: string; collectCode: string } }>(
    overHttp(server, branch.managerToken),
    `mutation ($input: OrderInput!, $counter: CounterInput) {
      counterOrderPlace(input: $input, counter: $counter) { order { id collectCode } ${REFUSALS} }
    }`,
    {
      input: { branchId: branch.id, idempotencyKey: randomUUID(), lines: [{ itemId: branch.dishId, quantity }] },
      counter: { paidInCash },
    },
  );
  return order;
}

/** As a scanner or a badge reader does: fast, wherever the focus is, and then Enter. */
export async function scan(page: Page, text: string): Promise<void> {
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** Goes to a page by the sidebar. */
export async function goTo(page: Page, name: string): Promise<void> {
  await page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
}
