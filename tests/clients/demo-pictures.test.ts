import { expect, test } from "vitest";
import menu from "../../src/demo/menu.json";
import { serverForFile } from "./support/server";

const server = serverForFile("demo");

test("the demo serves a picture for everything on its menu", async () => {
  const paths = menu.categories.flatMap(({ dishes, setmeals }) =>
    [...dishes, ...setmeals].map((item) => item.imageUrl),
  );

  expect(paths).not.toEqual([]);
  for (const path of paths) expect(await (await fetch(server.origin + path)).text(), path).toMatch(/^<svg /);
});
