import { expect, test } from "vitest";
import { dinerToken, openBranch, REFUSALS } from "./support/branch";
import { confirm, press, row } from "./support/forms";
import { overHttp, run } from "./support/http";
import { serverForFile } from "./support/server";
import { ADMIN, seriousFindings, staffPagesForFile } from "./support/staff";
import { asAdmin, restaurantOf } from "./support/trade";
import { stubbornWechatPay } from "./support/wechatPay";

const server = serverForFile("serve");
const open = staffPagesForFile(server);

test("a bill's differences are listed, and a refund that WeChat Pay refuses is made in cash", async () => {
  const wechat = await stubbornWechatPay();
  await server.restart({ CANTEEN_WECHAT_PAY_URL: wechat.url });
  const branch = await openBranch(server);
  await run(
    await asAdmin(server),
    `mutation ($id: ID!, $with: CredentialsInput!) { merchantCreate(restaurantId: $id, credentials: $with) { ${REFUSALS} } }`,
    { id: await restaurantOf(server, branch), with: { wechatPay: wechat.credentials } },
  );
  const office = await open("/admin/reconciliation", { as: ADMIN });
  await press(office.page, "Fetch and compare");
  await expect.poll(() => row(office.page, "STRANGER1").innerText()).toMatch(/On the bill, and unknown here\s+¥12\.34/);
  expect(await seriousFindings(office.page)).toEqual([]);

  const diner = overHttp(server, await dinerToken(server));
  const { order } = await run<{ order: { id: string } }>(
    diner,
    `mutation ($input: OrderInput!) { orderPlace(input: $input) { order { id } ${REFUSALS} } }`,
    { input: { branchId: branch.id, lines: [{ itemId: branch.dishId }], idempotencyKey: "order" } },
  );
  await run(diner, `mutation ($input: PaymentInput!) { paymentStart(input: $input) { ${REFUSALS} } }`, {
    input: { orderId: order.id, method: "WECHAT_PAY", idempotencyKey: "payment" },
  });
  await run(diner, `mutation { orderCancel(id: "${order.id}") { ${REFUSALS} } }`);

  const { page, complaints } = await open("/admin/orders", { as: branch.manager });
  await press(page, "Inbox, 1 unread");
  await page.getByRole("region", { name: "Inbox" }).getByRole("listitem").getByRole("link").click();
  await confirm(row(page, "Too old to refund"), "Refund in cash");
  await confirm(row(page.getByRole("region", { name: "Cash to hand back" }), "¥18.00"), "Hand back");
  await page.getByText("No cash is owed.").waitFor();
  expect([...complaints, ...office.complaints]).toEqual([]);
});
