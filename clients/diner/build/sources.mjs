import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSchema, concatAST, parse, Source } from "graphql";

const src = new URL("../src/", import.meta.url);
const read = (url) => new Source(readFileSync(url, "utf8"), url.pathname);

export const schema = buildSchema(read(new URL("../../../schema/schema.graphql", import.meta.url)));

/** Every operation and fragment of the app. */
export const document = concatAST(
  readdirSync(src, { recursive: true })
    .filter((name) => name.endsWith(".graphql"))
    .sort()
    .map((name) => parse(read(new URL(name, src)))),
);

export function generate(name, text) {
  mkdirSync(new URL("generated/", src), { recursive: true });
  writeFileSync(new URL(`generated/${name}`, src), text);
}
