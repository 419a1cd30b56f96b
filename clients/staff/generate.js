// Writes generated/X.graphql.ts for each src/X.graphql, so that a page's bundle holds only the operations that it imports.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { plugin as typedDocuments } from "@graphql-codegen/typed-document-node";
import { plugin as schemaTypes } from "@graphql-codegen/typescript";
import { plugin as operationTypes } from "@graphql-codegen/typescript-operations";
import {
  buildSchema,
  isAbstractType,
  Kind,
  NoUnusedFragmentsRule,
  parse,
  Source,
  specifiedRules,
  validate,
  visit,
} from "graphql";

const here = fileURLToPath(new URL(".", import.meta.url));
const schema = buildSchema(readFileSync(join(here, "../../schema/schema.graphql"), "utf8"));
const rules = specifiedRules.filter((rule) => rule !== NoUnusedFragmentsRule);
const config = {
  scalars: { ID: "string", Date: "string", DateTime: "string", Time: "string", Money: "number", Upload: "File" },
  strictScalars: true,
  useTypeImports: true,
  enumsAsTypes: true,
};

function filesIn(folder) {
  const root = join(here, folder);
  return existsSync(root) ? readdirSync(root, { recursive: true }) : [];
}

function write(name, ...outputs) {
  const parts = [...new Set(outputs.flatMap(({ prepend = [] }) => prepend)), ...outputs.map(({ content }) => content)];
  const text = `${parts.join("\n")}\n`;
  const path = join(here, "generated", name);
  if (existsSync(path) && readFileSync(path, "utf8") === text) return;
  mkdirSync(dirname(path), { recursive: true });
  // Moved into place, since a build may be reading it.
  writeFileSync(`${path}.${process.pid}`, text);
  renameSync(`${path}.${process.pid}`, path);
}

/** A faulty file fails the run, and the others are still written. */
async function reporting(name, work) {
  try {
    await work();
  } catch (error) {
    console.error(`src/${name}: ${error}\n`);
    process.exitCode = 1;
  }
}

/** The document, with the fragments that it spreads from other files. */
function complete(document, fragments) {
  const definitions = new Set(document.definitions);
  for (const definition of definitions) {
    visit(definition, {
      FragmentSpread({ name }) {
        const named = fragments.filter((fragment) => fragment.name.value === name.value);
        if (named.length > 1) throw new Error(`More than one fragment is named ${name.value}.`);
        if (named[0]) definitions.add(named[0]);
      },
    });
  }
  return { ...document, definitions: [...definitions] };
}

const possibleTypes = Object.fromEntries(
  Object.values(schema.getTypeMap())
    .filter(isAbstractType)
    .map((type) => [type.name, schema.getPossibleTypes(type).map(({ name }) => name)]),
);
write("schema.graphql.ts", await schemaTypes(schema, [], config), {
  content: `export const possibleTypes = ${JSON.stringify(possibleTypes)};`,
});

const names = filesIn("src").filter((name) => name.endsWith(".graphql"));
const documents = new Map();
for (const name of names) {
  await reporting(name, () =>
    documents.set(name, parse(new Source(readFileSync(join(here, "src", name), "utf8"), name))),
  );
}
const fragments = [...documents.values()]
  .flatMap(({ definitions }) => definitions)
  .filter(({ kind }) => kind === Kind.FRAGMENT_DEFINITION);

for (const [name, own] of documents) {
  await reporting(name, async () => {
    const document = complete(own, fragments);
    const faults = validate(schema, document, rules);
    if (faults.length > 0) throw new Error(faults.join("\n\n"));
    const files = [{ location: name, document }];
    write(`${name}.ts`, await operationTypes(schema, files, config), await typedDocuments(schema, files, config));
  });
}

for (const name of filesIn("generated")) {
  const orphan = name.endsWith(".graphql.ts") && !existsSync(join(here, "src", name.slice(0, -".ts".length)));
  if (orphan && name !== "schema.graphql.ts") rmSync(join(here, "generated", name), { force: true });
}
