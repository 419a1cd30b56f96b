import { expect, test } from "vitest";
import { serverForFile } from "./support/server";
import { seriousFindings, staffPagesForFile } from "./support/staff";
import { BackOfHouse } from "./support/tickets";

const server = serverForFile("serve");
const open = staffPagesForFile(server);

test("with no sign-in and a mistyped address, a branch is chosen and its codes move along live", async () => {
  const house = await BackOfHouse.open(server, { name: "North Hall", autoConfirm: true });
  const { page, complaints } = await open("/board?branch=nonsense");
  const codes = (name: string) => page.getByRole("region", { name }).getByRole("listitem").allTextContents();
  await page.getByRole("button", { name: "North Hall" }).click();
  await page.getByText("No orders are waiting").waitFor();

  const [first, second, third] = [await house.order(), await house.order(), await house.order()];
  await house.step("orderMarkReady", second);
  await expect.poll(() => codes("Ready to collect")).toEqual([second.pickupCode]);
  await house.step("orderMarkReady", first);
  await expect.poll(() => codes("Ready to collect")).toEqual([first.pickupCode, second.pickupCode]);
  expect(await codes("Preparing")).toEqual([third.pickupCode]);
  expect(await seriousFindings(page)).toEqual([]);

  await house.step("orderComplete", first);
  await expect.poll(() => codes("Ready to collect")).toEqual([second.pickupCode]);
  expect(complaints).toEqual([]);
});

test("once it is switched on, the board calls each code that becomes ready, digit by digit", async () => {
  const house = await BackOfHouse.open(server, { autoConfirm: true });
  const [early, order] = [await house.order(), await house.order()];
  await house.step("orderMarkReady", early);
  const { page, complaints } = await open(`/board?branch=${house.branch.id}`, { language: "zh-CN" });
  await page.getByRole("region", { name: "请取餐" }).getByText(early.pickupCode).waitFor();
  // A test machine has no voice.
  await page.evaluate("window.said = []; speechSynthesis.speak = ({ lang, text }) => said.push([lang, text]); 0");

  await page.getByRole("banner").hover();
  await page.getByRole("button", { name: "语音叫号" }).click();
  await house.step("orderMarkReady", order);
  await expect
    .poll(() => page.evaluate("said"))
    .toEqual([
      ["zh-CN", "语音叫号已开启。"],
      ["zh-CN", `请 ${[...order.pickupCode].join(" ")} 号取餐。`],
    ]);
  expect(complaints).toEqual([]);
});
