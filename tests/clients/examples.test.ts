import { OperationTypeNode } from "graphql";
import { expect, test } from "vitest";
import { branchManager, fetchDemo } from "../../playground/src/api/demo";
import type { Result } from "../../playground/src/api/result";
import { examples } from "../../playground/src/examples/catalog";
import { valuesFor } from "../../playground/src/values/fill";
import { firstValues, valuesFrom } from "../../playground/src/values/learn";
import { dinerToken, eventCursor, staffToken } from "./support/branch";
import { expectSuccess, overHttp } from "./support/http";
import { serverForFile } from "./support/server";
import { openSocket } from "./support/socket";

const server = serverForFile("demo");

test("every example runs in turn, on the values that the playground hands on", async ({ annotate }) => {
  const demo = await fetchDemo(server.origin);
  const manager = branchManager(demo);
  if (!demo || !manager) throw new Error("The demo offers no branch manager");
  const tokens = { anyone: undefined, diner: await dinerToken(server), staff: await staffToken(server, manager) };
  // With a cursor, a subscription hears of what follows however late its socket opens.
  const known = { ...firstValues(demo), after: await eventCursor(server, demo.branchId, tokens.staff) };
  const firstEvents: Promise<IteratorResult<Result>>[] = [];

  for (const { name, query, audience, operation } of examples) {
    await annotate(name);
    const variables = valuesFor([operation], known);
    if (operation.operation === OperationTypeNode.SUBSCRIPTION) {
      firstEvents.push(openSocket(server, tokens[audience]).iterate({ query, variables }).next());
      continue;
    }
    const result = await overHttp(server, tokens[audience])(query, variables);
    expectSuccess(result);
    Object.assign(known, valuesFrom(variables, result));
  }

  expect(firstEvents).not.toEqual([]);
  for (const { value } of await Promise.all(firstEvents)) expectSuccess(value);
});
