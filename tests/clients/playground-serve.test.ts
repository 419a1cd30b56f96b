import { expect, test } from "vitest";
import { at } from "../../playground/src/api/result";
import { dinerToken, openBranch } from "./support/branch";
import { browserForFile } from "./support/browser";
import { buy } from "./support/diner";
import { overHttp } from "./support/http";
import { Playground } from "./support/playground";
import { serverForFile } from "./support/server";

const server = serverForFile("serve");
const visit = browserForFile();

test("outside the demo, a manager's sign-in serves HTTP and the socket, which outlasts a restart", async () => {
  const branch = await openBranch(server);
  const diner = overHttp(server, await dinerToken(server));
  const { page, complaints } = await visit(`${server.origin}/playground`);
  const playground = new Playground(page);
  const feed = () => playground.live.getByRole("log").textContent();
  async function signIn(password: string) {
    await page.getByLabel("Username").fill(branch.manager.username);
    await page.getByLabel("Password").fill(password);
    await page.getByRole("button", { name: "Sign in", exact: true }).click();
  }

  await signIn("not the password");
  await page.getByRole("region", { name: "Run as" }).getByRole("alert").waitFor();
  await signIn(branch.manager.password);
  await playground.identity(branch.manager.username).waitFor();
  await playground.watch("WatchNewOrders");
  const orderId = await buy(diner, branch);
  await expect.poll(feed).toContain(orderId);

  await playground.open("Confirm");
  await playground.typeVariables({ orderId });
  expect(at((await playground.run()).data, "orderConfirm", "order", "status")).toBe("CONFIRMED");
  expect(complaints).toEqual([]);

  await server.restart();
  await expect.poll(feed).toContain(await buy(diner, branch));
});
