// Only the type checker reads these, so a build needs no code generator.
import { codegen } from "@graphql-codegen/core";
import * as operations from "@graphql-codegen/typescript-operations";
import { parse, printSchema } from "graphql";
import { document, generate, schema } from "./sources.mjs";

const scalars = { ID: "string", Money: "number", Date: "string", Time: "string", DateTime: "string" };

generate(
  "types.ts",
  await codegen({
    filename: "types.ts",
    schema: parse(printSchema(schema)),
    documents: [{ document }],
    plugins: [{ operations: {} }],
    pluginMap: { operations },
    config: { scalars },
  }),
);
