// Checks the operations against the schema, and writes each as a string with its hash for persisted queries.
import { createHash } from "node:crypto";
import { getOperationAST, print, separateOperations, stripIgnoredCharacters, validate } from "graphql";
import { document, generate, schema } from "./sources.mjs";

const errors = validate(schema, document);
if (errors.length > 0) {
  console.error(errors.join("\n\n"));
  process.exit(1);
}

const constants = Object.entries(separateOperations(document)).map(([name, own]) => {
  const type = name + getOperationAST(own).operation.replace(/^./, (letter) => letter.toUpperCase());
  const text = stripIgnoredCharacters(print(own));
  const hash = createHash("sha256").update(text).digest("hex");
  return `export const ${type}: Operation<T.${type}, T.${type}Variables> = ${JSON.stringify({ name, text, hash })};`;
});

const imports = ['import type { Operation } from "../api/operation";', 'import type * as T from "./types";'];
generate("operations.ts", [...imports, ...constants].join("\n"));
