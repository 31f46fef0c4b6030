import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// The tests start thousands of Node processes, and each would read these certificates. None of them uses TLS.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 180_000,
    // A worker spends much of its time waiting for git or a timer.
    maxWorkers: availableParallelism() + 1,
    // memlint keeps no state between calls, so a worker loads it once for all of its files.
    isolate: false,
    unstubEnvs: true,
  },
});
