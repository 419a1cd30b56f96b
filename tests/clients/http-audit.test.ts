import { serverAudits } from "graphql-http";
import { expect, test } from "vitest";
import { serverForFile } from "./support/server";

const server = serverForFile("serve");

test.each(serverAudits({ url: () => server.url }).map(({ id, name, fn }) => [id, name, fn] as const))(
  "%s %s",
  async (_id, _name, audit) => {
    const result = await audit();

    expect(result.status, "reason" in result ? result.reason : undefined).toBe("ok");
  },
);
