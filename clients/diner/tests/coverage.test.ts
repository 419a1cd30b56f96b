import { readdirSync, readFileSync } from "node:fs";
import { buildSchema, Kind, parse } from "graphql";
import { expect, test } from "vitest";

const UNUSED: Record<string, string> = {
  orderPlace: "Checkout uses orderEnqueue, which takes the same input and also holds up in a rush.",
  restaurant: "It comes with the branch.",
  categories: "The menu has its own sections.",
  pickupBoard: "It is for the screen on the wall. A diner follows their own order.",
  applicationCreate: "It is for a restaurant that wants to join the platform.",
  staffSignIn: "It is for staff.",
  staffViewer: "It is for staff.",
};

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");
const sources = (ending: RegExp) =>
  readdirSync(new URL("../src", import.meta.url), { recursive: true, encoding: "utf8" })
    .filter((name) => ending.test(name) && !name.startsWith("generated"))
    .map((name) => read(`../src/${name}`))
    .join("\n");

const operations = parse(sources(/\.graphql$/)).definitions.filter((node) => node.kind === Kind.OPERATION_DEFINITION);

/** The server's own table of who may call each root field, which its tests keep complete and true. */
function audiences(): Map<string, string> {
  const table = read("../../../tests/api/access.rs").replace(/\\\n/g, " ");
  const open = /let public = "([^"]+)"/.exec(table)?.[1];
  const rows = table
    .replace("(public, Public", `("${open}", Public`)
    .matchAll(
      /\(\s*"([\w\s]+)",\s*(Public|SignedIn|AnyDiner|OwnerAnd|AnyStaff|Staff|HeadOffice|Restaurant|Platform)\b/g,
    );
  return new Map(
    [...rows].flatMap(([, fields = "", audience = ""]) => fields.split(/\s+/).map((field) => [field, audience])),
  );
}

test("every root field that a diner may call is used, or is listed with the reason why not", () => {
  const schema = buildSchema(read("../../../schema/schema.graphql"));
  const roots = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()];
  const fields = roots.flatMap((root) => Object.keys(root?.getFields() ?? {}));
  const audience = audiences();
  expect(fields.filter((field) => !audience.has(field))).toEqual([]);

  const used = operations.flatMap(({ selectionSet }) =>
    selectionSet.selections.flatMap((node) => (node.kind === Kind.FIELD ? node.name.value : [])),
  );
  const forDiners = fields.filter((field) => /Public|SignedIn|AnyDiner|OwnerAnd/.test(audience.get(field) ?? ""));
  expect(forDiners.filter((field) => !used.includes(field)).sort()).toEqual(Object.keys(UNUSED).sort());
  expect(used.filter((field) => !forDiners.includes(field))).toEqual([]);
});

test("every operation is used by some code", () => {
  const code = sources(/\.tsx?$/).replace(/^import type [^;]+;/gm, "");
  const idle = operations.filter(
    ({ name, operation }) => !new RegExp(`\\b${name?.value}${operation}\\b`, "i").test(code),
  );
  expect(idle.map(({ name }) => name?.value)).toEqual([]);
});
