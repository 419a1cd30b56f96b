import { expect, test } from "vitest";
import { dinerToken, openBranch } from "./branch";
import { buy, remind } from "./diner";
import type { Send } from "./http";
import { Screen, type Subscribe } from "./screen";
import type { Server } from "./server";

/** What every client library must be able to do. */
export function orderingStories(server: Server, sendAs: (token: string) => Send, subscribe: Subscribe): void {
  async function openKitchen() {
    const branch = await openBranch(server);
    return {
      branch,
      token: await dinerToken(server),
      orders: await new Screen(server, branch, subscribe).watch("newOrder"),
      reminders: await new Screen(server, branch, subscribe).watch("orderReminder"),
    };
  }

  test("a paid order reaches the kitchen, and so does its reminder", async () => {
    const { branch, token, orders, reminders } = await openKitchen();

    const orderId = await buy(sendAs(token), branch);
    await orders.shows(orderId);
    await remind(sendAs(token), orderId);
    await reminders.shows(orderId);

    const order = { status: "TO_BE_CONFIRMED", total: 1800, pickupCode: expect.any(String) };
    expect(orders.events).toMatchObject([{ kind: "RELEASED", order }]);
    expect(reminders.events).toMatchObject([{ kind: "REMINDED", order }]);
  });

  test("the kitchen misses nothing and sees nothing twice across a restart", async () => {
    const { branch, token, orders, reminders } = await openKitchen();
    const before = await buy(sendAs(token), branch);
    await orders.shows(before);

    await server.restart();
    const diner = sendAs(token);
    const during = [await buy(diner, branch), await buy(diner, branch)];
    await remind(diner, before);
    await orders.comeBack();
    await reminders.comeBack();
    await orders.shows(before, ...during);
    const after = await buy(diner, branch);

    await orders.shows(before, ...during, after);
    await reminders.shows(before);
    expect(orders.closeCodes).toEqual([1012]);
    expect(reminders.closeCodes).toEqual([1012]);
  });
}
