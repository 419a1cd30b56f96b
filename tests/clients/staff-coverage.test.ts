import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSchema, Kind, parse } from "graphql";
import { expect, test } from "vitest";

/** The staff's root fields that no screen uses, each with the reason. */
const WITHOUT_A_SCREEN: Record<string, string> = {
  dish: "The editor opens from a row of `dishes`.",
  dishDelete: "`itemsDelete` deletes one dish or many.",
  eventExchange: "It is for programs that read RabbitMQ.",
  menuVersion: "The editor opens from a row of `menuVersions`.",
  newOrder: "`kitchenQueue` and `orderEvents` carry the same event.",
  orderReminder: "`kitchenQueue` and `orderEvents` carry the same event.",
  prepList: "`prepListUpdated` starts with the same list.",
  salesReport: "`reports { sales }` gives the same, and also for a whole restaurant.",
  setmeal: "The editor opens from a row of `setmeals`.",
  visit: "`visitUpdated` starts with the same visit.",
};

const root = fileURLToPath(new URL("../..", import.meta.url));

function sources(ending: RegExp): string[] {
  const folder = join(root, "clients/staff/src");
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => ending.test(name))
    .map((name) => readFileSync(join(folder, name), "utf8"));
}

/** A root field's description names its audience. */
function staffFields(): string[] {
  const schema = buildSchema(readFileSync(join(root, "schema/schema.graphql"), "utf8"));
  return [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()]
    .flatMap((type) => Object.values(type?.getFields() ?? {}))
    .filter(({ description }) => /\b(staff|manager|employee)/i.test(description ?? ""))
    .map(({ name }) => name);
}

const code = new Set(sources(/\.tsx?$/).flatMap((source) => source.match(/\w+Document\b/g) ?? []));
const operations = sources(/\.graphql$/)
  .flatMap((source) => parse(source).definitions)
  .filter((definition) => definition.kind === Kind.OPERATION_DEFINITION);

test("every operation of the staff's client is run by some screen", () => {
  expect(operations.map(({ name }) => name?.value).filter((name) => !code.has(`${name}Document`))).toEqual([]);
});

test("every root field for staff is on a screen, or is listed with the reason why not", () => {
  const used = new Set(
    operations.flatMap(({ selectionSet }) =>
      selectionSet.selections.flatMap((selection) => (selection.kind === Kind.FIELD ? selection.name.value : [])),
    ),
  );
  const unused = staffFields().filter((name) => !used.has(name));
  expect(unused.sort()).toEqual(Object.keys(WITHOUT_A_SCREEN).sort());
});
