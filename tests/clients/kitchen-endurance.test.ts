import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { KitchenScreen } from "./support/kitchen";
import { serverForFile } from "./support/server";
import { seriousFindings, staffPagesForFile } from "./support/staff";
import { BackOfHouse } from "./support/tickets";

const server = serverForFile("serve");
const open = staffPagesForFile(server);

test.for(["kitchen", "board"])("/%s loads under 250 kB gzipped, and none of the back office", async (name) => {
  const house = await BackOfHouse.open(server);
  const { pickupCode } = await house.order();
  const loaded = async (path: string, landmark: string) => {
    const { page } = await open(path, { as: house.branch.manager });
    await page.getByText(landmark, { exact: true }).first().waitFor();
    const urls = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.name));
    const files = new Set([page.url(), ...urls.filter((url) => url.includes("/staff/"))]);
    return Promise.all([...files].map(async (url) => (await fetch(url)).text()));
  };
  // Ant Design's name for its styles, and an operation of the back office's shell.
  const marksIn = (files: string[]) =>
    ["data-css-hash", "ViewerRestaurants"].filter((mark) => files.some((file) => file.includes(mark)));

  const files = await loaded(`/${name}?branch=${house.branch.id}`, pickupCode);
  expect(files.length).toBeGreaterThan(2);
  expect(files.reduce((sum, file) => sum + gzipSync(file).length, 0)).toBeLessThan(250_000);
  expect(marksIn(files)).toEqual([]);
  expect(marksIn(await loaded("/admin/categories", "Noodles"))).toHaveLength(2);
});

test("the server is killed, orders change meanwhile, and both screens end up right with no reload", async () => {
  const house = await BackOfHouse.open(server, { autoConfirm: true });
  const [kept, readied, cancelled] = [await house.order(), await house.order(), await house.order()];
  const { page, complaints } = await open("/kitchen", { as: house.branch.manager });
  const board = await open(`/board?branch=${house.branch.id}`);
  const onBoard = (name: string) => board.page.getByRole("region", { name }).getByRole("listitem").allTextContents();
  const kitchen = await new KitchenScreen(page).loaded();
  await expect.poll(() => onBoard("Preparing")).toHaveLength(3);
  await page.evaluate("window.sameDocument = true");

  await server.stop("SIGKILL");
  for (const each of [page, board.page]) await each.getByRole("alert").getByText("Offline").waitFor();
  await kitchen.button(kept.pickupCode, "Ready").click();
  await page.getByText("The server cannot be reached").waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  // At another port, so that the screens cannot come back before the changes are made.
  const { origin } = server;
  server.origin = "http://127.0.0.1:0";
  await server.start();
  await house.step("orderMarkReady", readied);
  await house.step("orderCancel", cancelled);
  const added = await house.order();
  await server.stop("SIGKILL");
  server.origin = origin;
  await server.start();

  await expect.poll(() => kitchen.codes()).toEqual([kept.pickupCode, added.pickupCode]);
  await page.getByRole("alert").waitFor({ state: "detached" });
  await kitchen.markReady(kept.pickupCode);
  await kitchen.show("To hand over");
  await expect.poll(() => kitchen.codes()).toEqual([kept.pickupCode, readied.pickupCode]);
  await expect.poll(() => onBoard("Preparing")).toEqual([added.pickupCode]);
  expect((await onBoard("Ready to collect")).sort()).toEqual([kept.pickupCode, readied.pickupCode]);
  expect(await page.evaluate("window.sameDocument")).toBe(true);
  // The browser itself logs each connection that fails.
  const unexpected = [...complaints, ...board.complaints].filter(
    (line) => !/net::ERR_|WebSocket connection/.test(line),
  );
  expect(unexpected).toEqual([]);
});

test("the screen renews its token, and starts its feed again when the server ends it", async () => {
  const house = await BackOfHouse.open(server);
  const { page, complaints } = await open("/kitchen", { as: house.branch.manager });
  let endFeed = () => {};
  await page.routeWebSocket(/graphql/, (socket) => {
    const real = socket.connectToServer();
    socket.onMessage((message) => {
      real.send(message);
      const { id, type } = JSON.parse(String(message));
      if (type !== "subscribe") return;
      endFeed = () => {
        real.send(JSON.stringify({ id, type: "complete" }));
        socket.send(JSON.stringify({ id, type: "next", payload: { errors: [{ message: "The database is away." }] } }));
        socket.send(JSON.stringify({ id, type: "complete" }));
      };
    });
  });
  await page.addInitScript(() => {
    const key = "canteen.staff.session";
    localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key) ?? ""), renewAt: 0 }));
  });
  const renewal = page.waitForResponse((response) => response.request().postData()?.includes("TokenRenew") ?? false);
  await page.reload();
  const kitchen = await new KitchenScreen(page).loaded();

  endFeed();
  await page.getByRole("alert").getByText("The database is away.").waitFor();
  const { pickupCode } = await house.order();
  await kitchen.ticket(pickupCode).waitFor();
  await page.getByRole("alert").waitFor({ state: "detached" });
  const { token } = (await (await renewal).json()).data.tokenRenew;
  await expect.poll(() => page.evaluate(() => localStorage.getItem("canteen.staff.session"))).toContain(token);
  expect(complaints).toEqual([]);
});

test("with 1,500 open tickets both pages stay small, and a tap still works", { timeout: 240_000 }, async () => {
  const house = await BackOfHouse.open(server, { autoConfirm: true });
  await house.orders(1500);
  const { page, complaints } = await open("/kitchen", { as: house.branch.manager });
  const board = await open(`/board?branch=${house.branch.id}`);
  const kitchen = await new KitchenScreen(page).loaded();
  await page.getByRole("button", { name: "To make 1500" }).waitFor();
  await page.getByRole("complementary").getByText("1500 Laksa").waitFor();
  await board.page.getByRole("listitem").first().waitFor();
  expect(await page.locator("*").count()).toBeLessThan(1500);
  expect(await board.page.locator("*").count()).toBeLessThan(150);

  const [first = ""] = await kitchen.codes();
  await kitchen.markReady(first);
  await board.page.getByRole("region", { name: "Ready to collect" }).getByText(first).waitFor();

  const firstPage = await kitchen.codes();
  await page.getByRole("button", { name: "Next" }).click();
  await page.getByText("Page 2 of 42").waitFor();
  expect(new Set([...firstPage, ...(await kitchen.codes())]).size).toBe(72);
  await page.getByLabel("Find a code").fill("1500");
  await kitchen.markReady("1500");
  await page.getByRole("button", { name: "To make 1498" }).waitFor();
  expect([...complaints, ...board.complaints]).toEqual([]);
});
