import { randomUUID } from "node:crypto";
import { type Branch, REFUSALS } from "./branch";
import { run, type Send } from "./http";

/** Orders the branch's dish and pays for it. Returns the order's id. */
export async function buy(send: Send, branch: Branch): Promise<string> {
  const { order } = await run<{ order: { id: string } }>(
    send,
    `mutation Place($input: OrderInput!) { orderPlace(input: $input) { order { id status } ${REFUSALS} } }`,
    { input: { branchId: branch.id, lines: [{ itemId: branch.dishId }], idempotencyKey: randomUUID() } },
  );
  const { payment } = await run<{ payment: { id: string } }>(
    send,
    `mutation Pay($input: PaymentInput!) { paymentStart(input: $input) { payment { id } ${REFUSALS} } }`,
    { input: { orderId: order.id, method: "SANDBOX", idempotencyKey: randomUUID() } },
  );
  await run(
    send,
    `mutation Settle($id: ID!) {
      sandboxPaymentSettle(paymentId: $id, outcome: SUCCEEDED) { order { id status } ${REFUSALS} }
    }`,
    { id: payment.id },
  );
  return order.id;
}

export async function remind(send: Send, id: string): Promise<void> {
  await run(send, `mutation Remind($id: ID!) { orderRemind(id: $id) { ${REFUSALS} } }`, { id });
}
