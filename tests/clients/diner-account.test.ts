import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { menuOf, Phone, phonesForFile } from "./support/phone";
import { Canteen, MEMBER } from "./support/phone-canteen";
import { providersForFile, STRIPE, WECHAT_APP, WECHAT_PAY } from "./support/phone-providers";
import { serverForFile } from "./support/server";

const server = serverForFile("serve");
const providers = providersForFile(server);
const open = phonesForFile();

test("a guest's cart follows them in, the wallet pays, and the meal shows in the inbox and the charts", async () => {
  const canteen = await Canteen.open(server);
  await Promise.all([canteen.member(1000), canteen.editLaksa({ nutrition: { energyKcal: 650 } })]);
  const phone = await open(menuOf(canteen));
  await phone.tap("Add: Laksa");
  await phone.signIn("not the password");
  await phone.page.getByRole("alert").waitFor();
  await phone.tap("Back");
  await phone.signIn();
  await phone.tap("Top up");
  await phone.fill("Amount", "20.5");
  await phone.tap("Pay ¥20.50");
  await phone.tap("Confirm payment");
  await phone.sees("¥30.50", phone.group("Cash"));

  await phone.openTab("Menu");
  await phone.tap("Check out");
  await phone.tap("Pay ¥18");
  await phone.sees("Paid · Wallet");
  await phone.tap("Back");
  await phone.openTab("Nutrition");
  await phone.tap("Set targets");
  await phone.fill("Energy (kcal)", "1800");
  await phone.tap("Save");
  await phone.sees("650/ 1,800 kcal", phone.group("Energy"));
  await phone.sees("? / 60 g");

  await phone.openTab("Me");
  await phone.tap("Wallet statement");
  await phone.button(/^Meal .* −¥18 Cash ¥12.50$/).waitFor();
  await phone.tap("Back");
  await phone.tap(/^Inbox/);
  await canteen.advance("orderConfirm");
  await canteen.advance("orderMarkReady");
  await phone.tap(/is ready.*Unread$/);
  await phone.seesHeading("Ready");
  await phone.tap("Back");
  await phone.button(/is ready.*\d$/).waitFor();
  await phone.tap("Mark all as read");
  await expect.poll(() => phone.button(/Unread$/).count()).toBe(0);
  expect(phone.complaints).toEqual([]);
});

test("the cashier charges the pay code, and a short wallet pays a part", async () => {
  const canteen = await Canteen.open(server);
  await canteen.member(1500);
  const phone = await open(menuOf(canteen));
  await phone.signIn();
  await phone.tap("Pay code");
  const payCode = (await phone.sheet.getByText(/^[\d ]{22}$/).innerText()).replaceAll(" ", "");
  const charge = { branchId: canteen.branch.id, member: { payCode }, amount: 500, idempotencyKey: payCode };
  await canteen.change("walletCharge", {}, "WalletChargeInput", charge);
  await phone.sees("Paid ¥5");
  await phone.tap("Close");

  await phone.openTab("Menu");
  await phone.checkOutLaksa();
  await phone.tap("Pay ¥18");
  await phone.tap("Close");
  await phone.tap(/^Wallet/);
  await phone.tap("Pay ¥18");
  await phone.tap(/^Use what the wallet has/);
  await phone.tap(/^Play money/);
  await phone.tap("Pay ¥8");
  await phone.tap("Confirm payment");
  await phone.seesHeading("Sent to the kitchen");
});

test("a long statement is shown a page at a time, and a cart can be emptied", async () => {
  const canteen = await Canteen.open(server);
  const memberId = await canteen.member(700);
  for (let count = 0; count < 20; count++) await canteen.credit(memberId, 100);
  const phone = await open(menuOf(canteen));
  await phone.signIn();
  await phone.tap("Wallet statement");
  await phone.tap("Show more");
  await phone.sees("+¥7");
  expect(await phone.page.getByText("+¥1", { exact: true }).count()).toBe(20);
  expect(await phone.button("Show more").count()).toBe(0);

  await phone.tap("Back");
  await phone.openTab("Menu");
  await phone.tap("Add: Laksa");
  await phone.tap(/^Cart 1 /);
  await phone.tap("Empty the cart");
  await phone.tap("Add: Laksa");
  await phone.button(/^Cart 1 /).waitFor();
  expect(phone.complaints).toEqual([]);
});

test("allergens warn and filter, and a diner's data can be taken and deleted", async () => {
  const canteen = await Canteen.open(server);
  await canteen.editLaksa({ allergens: ["PEANUTS"] });
  await Promise.all([canteen.item("dish", "Rice", 200, { allergens: [] }), canteen.item("dish", "Stew", 900)]);
  const phone = await open(menuOf(canteen));
  await phone.openTab("Me");
  await phone.tap("Allergens");
  await phone.tap("Peanuts");
  await phone.tap("Save");
  await phone.openTab("Menu");
  await phone.sees("Contains peanuts", phone.group("Laksa"));
  await phone.sees("Allergens not declared", phone.group("Stew"));
  await phone.tap("Without my allergens");
  await expect
    .poll(() => phone.button(/^Add: /).evaluateAll((all) => all.map((add) => add.ariaLabel)))
    .toEqual(["Add: Rice"]);

  await phone.openTab("Me");
  await phone.tap("My data");
  const download = phone.page.waitForEvent("download");
  await phone.tap("Download my data");
  expect(await text(await (await download).createReadStream())).toContain("PEANUTS");
  await phone.tap("Delete my account");
  await phone.tap("Delete for good");
  await phone.sees("Your account has been deleted.");
  await phone.openTab("Me");
  await phone.button("Allergens").waitFor();
  expect(phone.complaints).toEqual([]);
});

test("signing in or out in one tab carries to another", async () => {
  const canteen = await Canteen.open(server);
  await canteen.member(100);
  const first = await open(menuOf(canteen));
  await first.openTab("Me");
  await first.seesHeading("Guest");
  const second = new Phone({ page: await first.page.context().newPage(), complaints: [] });
  await second.page.goto(server.origin);

  await second.signIn();
  await first.seesHeading("Member Seven");
  await second.tap("Sign out");
  await second.tap("Sign out", second.sheet);
  await first.seesHeading("Guest");
});

test("a card pays on Stripe's page, for an order or a top-up, and WeChat Pay by a QR code", async () => {
  const canteen = await Canteen.open(server);
  await canteen.merchant({ stripe: STRIPE });
  await canteen.merchant({ wechatPay: WECHAT_PAY });
  await canteen.member(100);
  const [byCard, byWechat] = [await open(menuOf(canteen)), await open(menuOf(canteen))];

  await byWechat.checkOutLaksa();
  await byWechat.tap("Pay ¥18");
  await byWechat.sheet.getByRole("img", { name: "QR code for WeChat Pay" }).waitFor();
  for (const id of providers.payments.keys()) providers.pay(id);
  await byCard.checkOutLaksa();
  await byCard.tap("Card");
  await byCard.tap("Pay ¥18");

  await byCard.sees("Paid · Card");
  await byWechat.sees("Paid · WeChat Pay");

  await byWechat.tap("Back");
  await byWechat.signIn();
  await byWechat.tap("Top up");
  await byWechat.tap("Card");
  await byWechat.tap("Pay ¥100");
  await byWechat.sees("¥101", byWechat.group("Cash"));
});

test("a member activates with a code, and changes their password", async () => {
  const canteen = await Canteen.open(server);
  await canteen.member(100);
  const phone = await open(menuOf(canteen));
  await phone.openTab("Me");
  await phone.tap(/^Sign in as a member/);
  await phone.tap("First time");
  await phone.fill("Member number", MEMBER.memberNumber);
  await phone.fill("Activation code", await canteen.resetMember());
  await phone.fill("Choose a password", "the first password");
  await phone.page.keyboard.press("Enter");

  await phone.tap("Password");
  await phone.fill("Current password", "the first password");
  await phone.fill("New password", MEMBER.password);
  await phone.tap("Save");
  await phone.tap("Sign out");
  await phone.tap("Sign out", phone.sheet);
  await phone.seesHeading("Guest");
  await phone.signIn();
  expect(phone.complaints).toEqual([]);
});

test("inside WeChat the page signs in and pays with it, and ignores a code that it did not ask for", async () => {
  const canteen = await Canteen.open(server);
  await canteen.merchant({ wechatServiceAccount: WECHAT_APP });
  await canteen.merchant({ wechatPay: WECHAT_PAY });
  const phone = await open(menuOf(canteen));
  const { page } = phone;
  await phone.tap("Add: Laksa");
  await phone.button(/^Cart 1 /).waitFor();
  await page.exposeFunction("paid", (prepay: string) => providers.pay(prepay.replace("prepay_id=", "")));
  await page.addInitScript(`
    Object.defineProperty(navigator, "userAgent", { value: "MicroMessenger" });
    window.WeixinJSBridge = { invoke: (name, order, done) => paid(order.package).then(() => done({ err_msg: name + ":ok" })) };
  `);
  // WeChat's page is skipped: the link goes straight to where that would send the diner.
  await page.route("**/graphql", async (route) => {
    if (route.request().postDataJSON().operationName !== "WechatAuthorizeUrl") return route.continue();
    const json = await (await route.fetch()).json();
    const asked = json.data && new URL(json.data.wechatAuthorizeUrl).searchParams;
    if (asked) json.data.wechatAuthorizeUrl = `${asked.get("redirect_uri")}?code=mine&state=${asked.get("state")}`;
    return route.fulfill({ json });
  });

  await page.goto(`${server.origin}/?code=someone-elses&state=123`);
  await phone.tap("Sign in with WeChat");
  await phone.seesHeading("WeChat diner");
  await phone.openTab("Menu");
  await phone.tap("Check out");
  await phone.tap("Pay ¥18");
  await phone.sees("Paid · WeChat Pay");
  expect(phone.complaints).toEqual([]);
});

test("the address book keeps a default, and forgets what is deleted", async () => {
  const phone = await open(menuOf(await Canteen.open(server)));
  await phone.openTab("Me");
  await phone.tap("Addresses");
  for (const text of ["Gate 1", "Gate 2"]) {
    await phone.tap("New address");
    await phone.fill("Address", text);
    await phone.fill("Contact", "Reception");
    await phone.fill("Phone", "021 5555 0100");
    await phone.tap("Save");
    await phone.sheet.waitFor({ state: "detached" });
  }
  await phone.tap("Make default", phone.group("Gate 2"));
  await phone.sees(/^Default$/, phone.group("Gate 2"));
  await phone.tap("Delete", phone.group("Gate 2"));
  await phone.tap("Delete", phone.sheet);
  await phone.sees(/^Default$/, phone.group("Gate 1"));
  expect(await phone.group("Gate 2").count()).toBe(0);
});
