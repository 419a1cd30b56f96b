import { randomUUID } from "node:crypto";
import { overHttp, run } from "./http";
import { ADMIN_PASSWORD, type Server } from "./server";

export const REFUSALS = "userErrors { code message }";

export interface Credentials {
  username: string;
  password: string;
}

export interface Branch {
  id: string;
  dishId: string;
  manager: Credentials;
  managerToken: string;
}

type Created = { created: { id: string } };

export async function staffToken(server: Server, { username, password }: Credentials): Promise<string> {
  const { token } = await run<{ token: string }>(
    overHttp(server),
    `mutation ($username: String!, $password: String!) {
      staffSignIn(username: $username, password: $password) { token ${REFUSALS} }
    }`,
    { username, password },
  );
  return token;
}

export async function dinerToken(server: Server): Promise<string> {
  return (await run<{ token: string }>(overHttp(server), `mutation { guestSignIn { token ${REFUSALS} } }`)).token;
}

/** A new branch that serves one dish all day, so that no test depends on another or on the hour. */
export async function openBranch(server: Server): Promise<Branch> {
  const admin = overHttp(server, await staffToken(server, { username: "admin", password: ADMIN_PASSWORD }));
  const restaurant = await run<Created>(
    admin,
    `mutation ($input: RestaurantInput!) { restaurantCreate(input: $input) { created: restaurant { id } ${REFUSALS} } }`,
    { input: { name: `Restaurant ${randomUUID()}`, manager: newCredentials() } },
  );
  const manager = newCredentials();
  const branch = await run<Created>(
    admin,
    `mutation ($id: ID!, $input: BranchInput!) {
      branchCreate(restaurantId: $id, input: $input) { created: branch { id } ${REFUSALS} }
    }`,
    { id: restaurant.created.id, input: { name: "East Wing", manager } },
  );
  const { id } = branch.created;
  const managerToken = await staffToken(server, manager);
  const category = await run<Created>(
    overHttp(server, managerToken),
    `mutation ($id: ID!) {
      categoryCreate(branchId: $id, input: { name: "Noodles" }) { created: category { id } ${REFUSALS} }
    }`,
    { id },
  );
  const dish = await run<Created>(
    overHttp(server, managerToken),
    `mutation ($id: ID!, $input: DishInput!) { dishCreate(branchId: $id, input: $input) { created: dish { id } ${REFUSALS} } }`,
    { id, input: { categoryId: category.created.id, name: "Laksa", price: 1800 } },
  );
  return { id, dishId: dish.created.id, manager, managerToken };
}

export async function eventCursor(server: Server, branchId: string, token: string): Promise<string> {
  const query = "query ($branchId: ID!) { branch(id: $branchId) { eventCursor } }";
  return (await run<{ eventCursor: string }>(overHttp(server, token), query, { branchId })).eventCursor;
}

function newCredentials(): Credentials {
  return { username: `manager${randomUUID().slice(0, 8)}`, password: randomUUID() };
}
