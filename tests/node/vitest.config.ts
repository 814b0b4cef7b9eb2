import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Each test starts a process, which is slow on a busy machine.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
    expect: { poll: { timeout: 15_000 } },
    projects: [
      { extends: true, test: { name: "clients", include: ["*.test.ts"] } },
      { extends: true, test: { name: "browser", include: ["browser/*.test.ts"] } },
    ],
  },
});
