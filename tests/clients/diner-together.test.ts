import { expect, test } from "vitest";
import { menuOf, type Phone, phonesForFile } from "./support/phone";
import { Canteen } from "./support/phone-canteen";
import { serverForFile } from "./support/server";

const server = serverForFile("serve");
const open = phonesForFile();

/** Gives the invitation's link. */
async function startGroup(leader: Phone, setTerms?: () => Promise<void>): Promise<string> {
  await leader.tap("Group");
  await leader.tap("Start a group order");
  await leader.tap("Add: Laksa");
  await leader.tap("Continue");
  await setTerms?.();
  await leader.tap("Start and invite");
  await leader.tap("QR code");
  const link = await leader.sheet.getByText(/^http/).innerText();
  await leader.tap("Close");
  return link;
}

async function join(colleague: Phone, dish: string, name = ""): Promise<void> {
  await colleague.tap("Choose my dishes");
  await colleague.tap(`Add: ${dish}`);
  await colleague.tap("Continue");
  await colleague.fill("Your name", name);
  await colleague.tap("Join the group");
  await colleague.sees(dish, colleague.group("You"));
}

test("a colleague joins by the link, the organiser watches it happen, and each pays for their own", async () => {
  const canteen = await Canteen.open(server);
  await Promise.all([canteen.item("dish", "Tea", 300), canteen.member(5000)]);
  const leader = await open(menuOf(canteen));
  await leader.signIn();
  await leader.openTab("Menu");
  const colleague = await open(await startGroup(leader));

  await join(colleague, "Tea", "Desk 4");
  await leader.sees("Tea", leader.group("Desk 4"));
  await leader.tap("Close and order now");
  await leader.tap("Confirm");
  await colleague.tap("Pay for my part");
  await colleague.payWithPlayMoney();
  await colleague.seesHeading("Sent to the kitchen");
  await leader.tap("See my order");
  await leader.sees("Paid · Wallet");

  const orders = (await canteen.orders()).map(({ lines, amountDue }) => [lines[0]?.name, amountDue]);
  expect(Object.fromEntries(orders)).toEqual({ Laksa: 0, Tea: 0 });
  expect([...leader.complaints, ...colleague.complaints]).toEqual([]);
});

test("a colleague joins by the code, is removed, and the group is cancelled", async () => {
  const canteen = await Canteen.open(server);
  const leader = await open(menuOf(canteen));
  await startGroup(leader);
  const code = await leader
    .group("Invite code")
    .getByText(/^\w{6}$/)
    .innerText();
  const colleague = await open(menuOf(canteen));
  await colleague.tap("Group");
  await colleague.fill("Invite code", "NOSUCH");
  await colleague.tap("Find the group");
  await colleague.sees("No group has that code.");
  await colleague.fill("Invite code", code.toLowerCase());
  await colleague.tap("Find the group");
  await join(colleague, "Laksa");

  await leader.tap("Remove Diner 2");
  await leader.tap("Remove");
  await colleague.button("Choose my dishes").waitFor();
  await leader.tap("Cancel the group");
  await leader.tap("Confirm");
  await leader.seesHeading("Cancelled");
  expect(await canteen.orders()).toEqual([]);
});

test("a delivered group shares its fee, outlasts a reload while joining, and can be left", async () => {
  const canteen = await Canteen.open(server, { delivery: { fee: 400, minimum: 3000, leadMinutes: 30 } });
  const leader = await open(menuOf(canteen));
  const colleague = await open(
    await startGroup(leader, async () => {
      await leader.tap("Delivery");
      await leader.tap("New address");
      await leader.fill("Address", "Tower 2");
      await leader.fill("Contact", "Reception");
      await leader.fill("Phone", "021 5555 0100");
      await leader.tap("Save");
      await leader.button(/^Tower 2/).waitFor();
    }),
  );
  await colleague.tap("Choose my dishes");
  await colleague.tap("Add: Laksa");
  await colleague.tap("Continue");
  await colleague.sees("Plus your share of ¥4 for delivery.");
  await colleague.page.reload();
  await colleague.tap("Choose my dishes");
  await colleague.tap("Continue");
  await colleague.sees("Plus your share of ¥4 for delivery.");
  await colleague.tap("Join the group");
  await leader.sees("2 / 10");

  await colleague.tap("Leave the group");
  await colleague.tap("Confirm");
  await leader.sees("1 / 10");
  await join(colleague, "Laksa");
  await leader.tap("Close and order now");
  await leader.tap("Confirm");
  await colleague.button("Pay for my part").waitFor();
  const part = { fulfilment: "DELIVERY", total: 2000 };
  expect(await canteen.orders()).toMatchObject([part, part]);
  expect([...leader.complaints, ...colleague.complaints]).toEqual([]);
});

test("a favourite that has one of the member's allergens is warned of", async () => {
  const canteen = await Canteen.open(server);
  await Promise.all([canteen.editLaksa({ allergens: ["PEANUTS"] }), canteen.member(100, { allergens: ["PEANUTS"] })]);
  const phone = await open(menuOf(canteen));
  await phone.signIn();
  await phone.openTab("Weekly");
  await phone.tap("Set up a weekly plan");
  await phone.tap("Add a favourite");
  await phone.tap("Laksa ¥18");
  await phone.sees("Contains peanuts", phone.sheet);
});

test("a member sets up a weekly plan, skips a day, pauses, resumes, edits and ends it", async () => {
  const canteen = await Canteen.open(server);
  await canteen.member(5000);
  const phone = await open(menuOf(canteen));
  await phone.signIn();
  await phone.openTab("Weekly");
  await phone.tap("Set up a weekly plan");
  await phone.tap("Days I choose");
  await phone.tap("Sat");
  await phone.tap("Sun");
  await phone.tap("Add a favourite");
  await phone.tap("Laksa ¥18");
  await phone.tap("Add");
  await phone.fill("Most for one meal (CNY)", "25.505");
  await phone.tap("Start the plan");
  await phone.sees("Enter the most that a meal may cost");
  await phone.fill("Most for one meal (CNY)", "25.5");
  await phone.tap("Start the plan");

  await phone.tap("Tomorrow: On");
  await phone.button("Tomorrow: Skipped").waitFor();
  await phone.page.reload();
  await phone.button("Tomorrow: Skipped").waitFor();
  expect(await phone.button(/: On$/).count()).toBe(5);

  await phone.tap("Pause");
  await phone.tap("Pause", phone.sheet);
  await expect.poll(() => phone.button(/: On$/).count()).toBe(0);
  await phone.tap("Resume");
  await phone.tap("Tomorrow: Skipped");
  await expect.poll(() => phone.button(/: On$/).count()).toBe(6);

  await phone.tap("Edit");
  await phone.button("Remove Laksa").waitFor();
  await phone.fill("Most for one meal (CNY)", "30");
  await phone.tap("Save");
  await phone.sees("up to ¥30 a meal");
  await phone.tap("End");
  await phone.tap("End the plan");
  await phone.button("Set up a weekly plan").waitFor();
  expect(phone.complaints).toEqual([]);
});
