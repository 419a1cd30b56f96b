import { randomUUID } from "node:crypto";
import { type Branch, openBranch, REFUSALS, staffToken } from "./branch";
import { overHttp, run, type Send } from "./http";
import { ADMIN_PASSWORD, type Server } from "./server";

export interface StaffOrder {
  id: string;
  status: string;
  pickupCode: string | null;
  fulfilment: string;
  total: number;
  amountDue: number;
  note: string | null;
  address: string | null;
  tableware: number | null;
  table: { name: string } | null;
  pickupWindow: { slotId: string } | null;
  lines: { name: string; quantity: number; optionNames: string[] }[];
}

export const MEMBER = { memberNumber: "0007", password: "a member's password" };

/** A zone in which it is now between noon and one, so that no test meets midnight. */
function zoneAtNoon(): string {
  const behind = new Date().getUTCHours() - 12;
  return `Etc/GMT${behind < 0 ? "" : "+"}${behind}`;
}

/** A branch that sells Laksa at ¥18, as its staff reach it through the API. For the diner's app on both platforms. */
export class Canteen {
  private constructor(
    readonly server: Server,
    readonly branch: Branch,
    readonly restaurantId: string,
    private readonly categoryId: string,
    readonly admin: Send,
  ) {}

  static async open(server: Server, settings: object = {}): Promise<Canteen> {
    const branch = await openBranch(server);
    const admin = overHttp(server, await staffToken(server, { username: "admin", password: ADMIN_PASSWORD }));
    const { data } = await admin(
      `{ branch(id: "${branch.id}") { restaurant { id } } dish(id: "${branch.dishId}") { categoryId } }`,
    );
    const found = data as { branch: { restaurant: { id: string } }; dish: { categoryId: string } };
    const canteen = new Canteen(server, branch, found.branch.restaurant.id, found.dish.categoryId, admin);
    await canteen.change("branchUpdate", { id: branch.id }, "BranchPatch", { timeZone: zoneAtNoon(), ...settings });
    return canteen;
  }

  /** Runs a mutation that takes some ids and an `input`. */
  change<Payload>(
    field: string,
    ids: Record<string, string>,
    type: string,
    input: object,
    selection = "",
  ): Promise<Payload> {
    const given = Object.entries(ids).map(([name, id]) => `${name}: "${id}"`);
    const query = `mutation ($input: ${type}!) { ${field}(${given} input: $input) { ${selection} ${REFUSALS} } }`;
    return run<Payload>(this.admin, query, { input });
  }

  private async create(record: string, ids: Record<string, string>, input: object): Promise<string> {
    const type = `${record.replace(/^./, (letter) => letter.toUpperCase())}Input`;
    return (await this.change<{ made: { id: string } }>(`${record}Create`, ids, type, input, `made: ${record} { id }`))
      .made.id;
  }

  item(kind: "dish" | "setmeal", name: string, price: number, more: object = {}): Promise<string> {
    return this.create(kind, { branchId: this.branch.id }, { categoryId: this.categoryId, name, price, ...more });
  }

  slot(startsAt: string, endsAt: string): Promise<string> {
    return this.create(
      "pickupSlot",
      { branchId: this.branch.id },
      { period: "ALL_DAY", startsAt, endsAt, capacity: 5 },
    );
  }

  /** Adds MEMBER to the roster, and gives their id. */
  async member(cash: number, more: object = {}): Promise<string> {
    const memberId = await this.create(
      "member",
      { restaurantId: this.restaurantId },
      { ...MEMBER, name: "Member Seven", ...more },
    );
    await this.credit(memberId, cash);
    return memberId;
  }

  async credit(memberId: string, cash: number): Promise<void> {
    const credit = { memberId, fund: "CASH", amount: cash, idempotencyKey: randomUUID() };
    await this.change("walletCredit", {}, "WalletCreditInput", credit);
  }

  /** As for a member who has forgotten their password. */
  async resetMember(): Promise<string> {
    const listed = await run<{ nodes: [{ id: string }] }>(
      this.admin,
      `{ members(restaurantId: "${this.restaurantId}") { nodes { id } } }`,
    );
    const query = `mutation { memberPasswordReset(id: "${listed.nodes[0].id}") { member { activationCode } ${REFUSALS} } }`;
    return (await run<{ member: { activationCode: string } }>(this.admin, query)).member.activationCode;
  }

  /** Gives what its QR code says, on this server's address. */
  async table(name: string): Promise<string> {
    const query = `mutation { tablesCreate(branchId: "${this.branch.id}", inputs: [{ name: "${name}" }]) { tables { link } ${REFUSALS} } }`;
    const { tables } = await run<{ tables: [{ link: string }] }>(this.admin, query);
    return this.server.origin + new URL(tables[0].link).pathname;
  }

  async merchant(credentials: object): Promise<string> {
    const query = `mutation ($credentials: CredentialsInput!) {
      merchantCreate(restaurantId: "${this.restaurantId}", credentials: $credentials) { merchant { id } ${REFUSALS} }
    }`;
    return (await run<{ merchant: { id: string } }>(this.admin, query, { credentials })).merchant.id;
  }

  async editLaksa(patch: object): Promise<void> {
    await this.change("dishUpdate", { id: this.branch.dishId }, "DishPatch", patch);
  }

  async sellOut(itemId = this.branch.dishId): Promise<void> {
    await this.change("stockMarkSoldOut", {}, "SoldOutInput", { itemId, soldOut: true });
  }

  /** Newest first. */
  async orders(): Promise<StaffOrder[]> {
    const query = `{ orders(branchId: "${this.branch.id}") { nodes {
      id status pickupCode fulfilment total amountDue note address tableware
      table { name } pickupWindow { slotId } lines { name quantity optionNames }
    } } }`;
    return (await run<{ nodes: StaffOrder[] }>(this.admin, query)).nodes;
  }

  /** Takes the newest order a step further. */
  async advance(step: "orderConfirm" | "orderMarkReady" | "orderComplete"): Promise<void> {
    const [order] = await this.orders();
    await run(this.admin, `mutation { ${step}(id: "${order?.id}") { ${REFUSALS} } }`);
  }
}
