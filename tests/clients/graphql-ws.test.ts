import { expect, onTestFinished, test } from "vitest";
import { dinerToken, openBranch, REFUSALS, staffToken } from "./support/branch";
import { buy } from "./support/diner";
import { overHttp, run, type Send } from "./support/http";
import { Screen, type Subscribe } from "./support/screen";
import { serverForFile } from "./support/server";
import { openSocket } from "./support/socket";
import { orderingStories } from "./support/stories";

const server = serverForFile("serve");

const subscribe: Subscribe = (socket, query, variables, sink) => socket.subscribe({ query, variables }, sink);

// Mutations go over the socket too.
function sendAs(token: string): Send {
  const socket = openSocket(server, token);
  return async (query, variables) => {
    const results = [];
    for await (const result of socket.iterate({ query, variables })) results.push(result);
    expect(results).toHaveLength(1);
    return results[0] ?? {};
  };
}

orderingStories(server, sendAs, subscribe);

test("an expired token closes the socket with 4403, and a fresh one resumes the feed", async () => {
  const branch = await openBranch(server);
  const diner = sendAs(await dinerToken(server));
  await server.restart({ CANTEEN_STAFF_TOKEN_SECONDS: "4" });
  onTestFinished(() => server.restart());
  const screen = await new Screen(server, branch, subscribe).watch("newOrder", () =>
    staffToken(server, branch.manager),
  );

  await expect.poll(() => screen.closeCodes).toEqual([4403]);
  const missed = await buy(diner, branch);
  await screen.comeBack();

  await screen.shows(missed);
  expect(screen.connections).toBe(2);
});

test("signing out closes the socket with 4403, and a new sign-in resumes the feed", async () => {
  const branch = await openBranch(server);
  let token = await staffToken(server, branch.manager);
  const screen = await new Screen(server, branch, subscribe).watch("newOrder", async () => token);

  await run(overHttp(server, token), `mutation { signOut { ${REFUSALS} } }`);
  await expect.poll(() => screen.closeCodes).toEqual([4403]);
  const missed = await buy(sendAs(await dinerToken(server)), branch);
  token = await staffToken(server, branch.manager);
  await screen.comeBack();

  await screen.shows(missed);
});
