import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { output } from "./processes.mjs";

/** Installs a folder's packages, unless its package.json is as it was last time. */
export async function install(folder) {
  if (!existsSync(`${folder}/package.json`)) return;
  const wanted = readFileSync(`${folder}/package.json`, "utf8");
  const stamp = `${folder}/node_modules/.installed`;
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  console.error(`installing in ${folder}`);
  await output("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], { cwd: folder });
  writeFileSync(stamp, wanted);
}
