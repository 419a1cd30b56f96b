import { defineConfig } from "vite";

const server = process.env.CANTEEN_URL ?? "http://127.0.0.1:8081";

export default defineConfig({
  base: "/playground/",
  build: {
    // The editor is one large chunk whatever is done, and the embedding step compresses it.
    chunkSizeWarningLimit: 5000,
    reportCompressedSize: false,
    // Libraries mark files with "use client", which means nothing without server rendering.
    rolldownOptions: { onLog: (level, log, print) => log.code === "MODULE_LEVEL_DIRECTIVE" || print(level, log) },
  },
  worker: { format: "es" },
  // The dependency optimiser cannot follow the `?worker` imports in these.
  optimizeDeps: { exclude: ["graphiql/setup-workers/vite", "@graphiql/react/setup-workers/vite"] },
  server: {
    proxy: {
      "/graphql": { target: server, ws: true },
      "/demo": server,
      "/playground/demo.json": server,
    },
  },
});
