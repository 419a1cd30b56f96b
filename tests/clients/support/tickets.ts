import { randomUUID } from "node:crypto";
import { type Branch, openBranch, REFUSALS } from "./branch";
import { overHttp, run, type Send } from "./http";
import type { Server } from "./server";

export interface Placed {
  id: string;
  pickupCode: string;
}

type Input = Record<string, unknown>;

/** A new branch, and what its staff do away from the screen under test. */
export class BackOfHouse {
  private readonly send: Send;

  private constructor(
    server: Server,
    readonly branch: Branch,
  ) {
    this.send = overHttp(server, branch.managerToken);
  }

  static async open(server: Server, settings?: Input): Promise<BackOfHouse> {
    const house = new BackOfHouse(server, await openBranch(server));
    if (settings) await house.create("branchUpdate", "id", "BranchPatch", "branch", settings);
    return house;
  }

  /** Runs a mutation that takes the branch and an input, and gives the id of the record in its payload. */
  async create(mutation: string, argument: string, type: string, record: string, input: Input): Promise<string> {
    const query = `mutation ($id: ID!, $input: ${type}!) {
      ${mutation}(${argument}: $id, input: $input) { made: ${record} { id } ${REFUSALS} }
    }`;
    return (await run<{ made: { id: string } }>(this.send, query, { id: this.branch.id, input })).made.id;
  }

  async dish(name: string, station?: string, more?: Input): Promise<string> {
    const category = { name: randomUUID(), station };
    const categoryId = await this.create("categoryCreate", "branchId", "CategoryInput", "category", category);
    return this.create("dishCreate", "branchId", "DishInput", "dish", { categoryId, name, price: 900, ...more });
  }

  /** A paid order at the counter: one Laksa, unless the input says otherwise. */
  async order(more?: Input): Promise<Placed> {
    const { id: branchId, dishId: itemId } = this.branch;
    const { order } = await run<{ order: Placed }>(
      this.send,
      `mutation ($input: OrderInput!) {
        counterOrderPlace(input: $input, counter: { paidInCash: true }) { order { id pickupCode } ${REFUSALS} }
      }`,
      { input: { branchId, lines: [{ itemId }], idempotencyKey: randomUUID(), ...more } },
    );
    return order;
  }

  async orders(count: number): Promise<void> {
    for (let left = count; left > 0; left -= 50) {
      await Promise.all(Array.from({ length: Math.min(left, 50) }, () => this.order()));
    }
  }

  async step(mutation: "orderConfirm" | "orderMarkReady" | "orderComplete" | "orderCancel", { id }: Placed) {
    await run(this.send, `mutation ($id: ID!) { ${mutation}(id: $id) { ${REFUSALS} } }`, { id });
  }

  read<Fields>({ id }: Pick<Placed, "id">, fields: string): Promise<Fields> {
    return run(this.send, `query ($id: ID!) { order(id: $id) { ${fields} } }`, { id });
  }

  async status(order: Placed): Promise<string> {
    return (await this.read<{ status: string }>(order, "status")).status;
  }
}
