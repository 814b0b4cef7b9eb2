import { defineConfig } from "vitest/config";

// Each test starts a process, which is slow on a busy machine.
export default defineConfig({ test: { testTimeout: 30_000 } });
