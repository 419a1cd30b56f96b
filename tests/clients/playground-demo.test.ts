import { expect, test } from "vitest";
import { fetchDemo } from "../../playground/src/api/demo";
import { at, textAt } from "../../playground/src/api/result";
import { browserForFile } from "./support/browser";
import { Playground } from "./support/playground";
import { serverForFile } from "./support/server";

const server = serverForFile("demo");
const visit = browserForFile();

async function arrive() {
  const { page, complaints } = await visit(`${server.origin}/playground`);
  return { page, complaints, playground: new Playground(page) };
}

async function placeOrder(playground: Playground): Promise<string | undefined> {
  return textAt((await playground.succeed("PlaceOrder")).data, "orderPlace", "order", "id");
}

test("a newcomer reads the menu, orders, pays and sees the order arrive, by clicks alone", async () => {
  const { page, complaints, playground } = await arrive();

  await playground.succeed("Menu");
  await page.locator(".graphiql-response").getByText("Kung Pao Chicken").first().waitFor();
  await playground.watch("WatchNewOrders");
  const orderId = await placeOrder(playground);
  await playground.open("StartPayment");
  await expect.poll(() => playground.variables()).toEqual({ orderId, idempotencyKey: expect.stringMatching(/./) });
  await playground.succeed("StartPayment");
  await playground.succeed("SettlePayment");

  await expect.poll(() => playground.live.getByRole("log").innerText()).toContain(orderId);
  for (const example of ["Remind", "Confirm", "MarkReady", "Complete"]) await playground.succeed(example);
  const { data } = await playground.succeed("MyOrders");
  expect(at(data, "viewer", "orders", "nodes")).toMatchObject([{ id: orderId, status: "COMPLETED" }]);
  const found = at((await playground.succeed("SearchOrders")).data, "orders", "nodes");
  expect(found).toContainEqual(expect.objectContaining({ id: orderId }));
  expect(complaints).toEqual([]);
});

test("one click signs in as each role, and the diner stays the same through it and a reload", async () => {
  const { page, complaints, playground } = await arrive();
  const logins = (await fetchDemo(server.origin))?.logins ?? [];
  const diner = at((await playground.succeed("MyOrders")).data, "viewer");

  expect(logins).not.toEqual([]);
  for (const { label } of logins) {
    await playground.identity(label).click();
    await expect.poll(() => playground.identity(label).getAttribute("title")).toBe("Signed in");
    expect(at((await playground.run()).data, "viewer"), label).toBeNull();
  }
  await page.reload();
  await playground.identity("Diner").click();

  expect(at((await playground.succeed("MyOrders")).data, "viewer")).toEqual(diner);
  expect(complaints).toEqual([]);
});

test("each run gets a fresh key, but a typed one is kept and repeats the order", async () => {
  const { playground } = await arrive();
  await playground.succeed("Menu");
  expect(await placeOrder(playground)).not.toBe(await placeOrder(playground));

  await playground.typeVariables({ idempotencyKey: "my own" });
  await playground.open("Menu");

  expect(await placeOrder(playground)).toBe(await placeOrder(playground));
});

test("an example whose tab was closed opens again, with its variables", async () => {
  const { page, playground } = await arrive();
  await playground.open("Menu");

  await page.getByRole("button", { name: "Close Tab" }).first().click();
  await expect.poll(() => page.locator("[id^=graphiql-session-tab-]").allInnerTexts()).not.toContain("Menu");

  await playground.succeed("Menu");
});

test("skipping ahead says which example to run first", async () => {
  const { page, playground } = await arrive();

  await playground.open("SettlePayment");

  await expect.poll(() => page.getByRole("note").innerText()).toContain("Run StartPayment first");
});

test("Stop in the subscription's own tab ends it", async () => {
  const { page, playground } = await arrive();
  const opening = page.waitForEvent("websocket");
  await playground.watch("WatchNewOrders");
  const socket = await opening;

  await page.getByRole("button", { name: "Stop operation" }).click();

  await expect.poll(() => socket.isClosed()).toBe(true);
  expect(await playground.live.getByRole("article").count()).toBe(0);
});
