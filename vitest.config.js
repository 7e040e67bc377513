import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Vitest also finds this file when it is started in a package. The second pattern matches there.
    include: ["{apps,packages}/*/test/**/*.test.ts", "test/**/*.test.ts"],
    globalSetup: join(import.meta.dirname, "scripts/build-before-tests.js"),
    // Tests start real CLIs and daemons, often on two shared cores.
    testTimeout: process.env.OPAL_SOAK ? 1_800_000 : 90_000,
    hookTimeout: 30_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
    // A test spends about half its time waiting for other processes.
    maxWorkers: Math.ceil(1.5 * availableParallelism()),
  },
});
