import { execFile } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { Canteen, MEMBER } from "../../../tests/clients/support/phone-canteen";
import { providersForFile, WECHAT_APP, WECHAT_PAY } from "../../../tests/clients/support/phone-providers";
import { serverForFile } from "../../../tests/clients/support/server";
import { Wechat } from "./wechat";

const PACKAGE_LIMIT = 2 * 1024 * 1024;
const root = join(import.meta.dirname, "..");
const folder = join(root, "dist/weapp-test");

const server = serverForFile("serve");
const providers = providersForFile(server);
let wechat: Wechat;

// The server's address is built in, so it is built for this one.
beforeAll(async () => {
  const env = {
    ...process.env,
    NODE_ENV: "production",
    CANTEEN_PUBLIC_URL: server.origin,
    CANTEEN_RESTAURANT_ID: "",
    OUT_DIR_WEAPP: folder,
  };
  await promisify(execFile)("npm", ["run", "build:weapp"], { cwd: root, env });
  wechat = new Wechat(folder);
});
afterAll(() => wechat?.hide());

const logged = vi.spyOn(console, "error");
afterEach(() => expect(logged.mock.calls.splice(0)).toEqual([]));

test("the package is under WeChat's limit", () => {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => statSync(join(folder, name)));
  const size = files.reduce((total, file) => total + (file.isFile() ? file.size : 0), 0);
  expect(size).toBeLessThan(PACKAGE_LIMIT);
});

// One story, because a mini-program is launched once and keeps its sign-in.
test("a diner scans a table, pays with WeChat, follows the order, and becomes a member", async () => {
  const canteen = await Canteen.open(server);
  const merchantId = await canteen.merchant({ wechatMiniProgram: WECHAT_APP });
  await canteen.merchant({ wechatPay: WECHAT_PAY });
  const template = { templateId: "ready", fields: [{ key: "character_string1", content: "PICKUP_CODE" }] };
  await canteen.change("readyMessageSet", { merchantId }, "ReadyMessageInput", template);
  const tea = await canteen.item("dish", "Tea", 300);
  await canteen.member(5000);
  wechat.code = "openid-of-the-diner";
  wechat.onPayment = (id) => providers.pay(id);

  wechat.open(`tables/ScanPage?q=${encodeURIComponent(await canteen.table("A1"))}`);
  await wechat.sees("A1 桌");
  await wechat.sees("Laksa ¥18");
  expect(wechat.title).toBe("East Wing");
  await canteen.sellOut(tea);
  await wechat.sees("Tea ¥3 已售罄");

  await wechat.tap("加入：Laksa");
  await wechat.tap("去结算");
  await wechat.tap("自取");
  await wechat.fill("备注", "少辣");
  await wechat.sees("餐具");
  await wechat.tap("支付 ¥18");
  await wechat.sees("已付 · 微信支付");
  const [order] = await canteen.orders();
  expect(order).toMatchObject({ status: "TO_BE_CONFIRMED", fulfilment: "PICKUP", note: "少辣" });
  await wechat.sees(`取餐码 ${order?.pickupCode}`);
  await canteen.advance("orderConfirm");
  await wechat.sees("制作中");

  wechat.hide();
  await canteen.advance("orderMarkReady");
  await expect.poll(() => providers.messages).toMatchObject([{ touser: wechat.code }]);
  expect(wechat.consents).toEqual(["ready"]);
  wechat.show();
  await wechat.sees("已出餐");
  wechat.open(providers.messages[0]?.page ?? "");
  await wechat.sees(`取餐码 ${order?.pickupCode}`);
  await canteen.advance("orderComplete");
  await wechat.sees("祝您用餐愉快");

  wechat.open("account/MePage");
  await wechat.sees("微信用户");
  await wechat.tap("会员登录");
  await wechat.fill("会员编号", MEMBER.memberNumber);
  await wechat.fill("密码", MEMBER.password);
  await wechat.tap("绑定到我的微信");
  await wechat.sees("余额 ¥50");
});

test.for([
  ["groups/GroupsPage", "发起拼单"],
  ["subscriptions/TermsPage", "开始日期"],
  ["nutrition/NutritionPage", "蛋白质"],
  ["account/AllergensPage", "花生"],
  ["addresses/AddressesPage", "还没有地址"],
] as const)("%s opens from a link", async ([path, text]) => {
  wechat.open(`${path}?branch=${(await Canteen.open(server)).branch.id}`);
  await wechat.sees(text);
});

test("times are the branch's on a phone that has no Intl", async () => {
  const canteen = await Canteen.open(server, { timeZone: "Asia/Kathmandu" });
  vi.stubGlobal("Intl", undefined);
  onTestFinished(() => void vi.unstubAllGlobals());
  wechat.open(`menu/MenuPage?branch=${canteen.branch.id}`);
  await wechat.sees("00:00 截止下单");
});
