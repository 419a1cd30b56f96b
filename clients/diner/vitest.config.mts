import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    dir: "tests",
    // Generous: a debug binary and a bundler may be sharing two cores with a compiler.
    testTimeout: 90_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 20_000 } },
    fileParallelism: false,
  },
});
