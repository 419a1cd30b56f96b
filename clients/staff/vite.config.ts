import { dirname, relative, resolve } from "node:path";
import { defineConfig, type Plugin } from "vite";

const server = process.env.CANTEEN_URL ?? "http://127.0.0.1:8081";
const here = import.meta.dirname;

/** Does for the bundle what `rootDirs` does for TypeScript. */
const generatedOperations: Plugin = {
  name: "generated-operations",
  enforce: "pre",
  resolveId: {
    filter: { id: /^\..*\.graphql$/ },
    handler: (id, importer = "") =>
      resolve(here, "generated", `${relative(resolve(here, "src"), resolve(dirname(importer), id))}.ts`),
  },
};

/** In development, answers at the addresses where the binary serves the pages. */
const pageAddresses: Plugin = {
  name: "page-addresses",
  configureServer({ middlewares }) {
    middlewares.use((request, _response, next) => {
      request.url = request.url?.replace(/^\/(admin|kitchen|board)([/?].*)?$/, "/staff/$1.html");
      next();
    });
  },
};

export default defineConfig({
  base: "/staff/",
  plugins: [generatedOperations, pageAddresses],
  build: {
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    rolldownOptions: {
      input: ["admin.html", "kitchen.html", "board.html"].map((page) => resolve(here, page)),
      // Libraries mark files with "use client", which means nothing without server rendering.
      onLog: (level, log, print) => log.code === "MODULE_LEVEL_DIRECTIVE" || print(level, log),
    },
  },
  server: { proxy: { "/graphql": { target: server, ws: true }, "^/(demo|images|downloads)/": server } },
});
