import { defineConfig } from "vitest/config";

// No test measures time, so the limit only has to catch a hang, even on a busy machine.
const patience = { testTimeout: 180_000, hookTimeout: 180_000 };
// Files share a process, so the engine is loaded and warmed up once. No test may change a module or a global.
const options = { ...patience, isolate: false };

export default defineConfig({
  test: {
    // The default leaves one core idle, which on a machine with two halves the speed.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          ...options,
          name: "tests",
          include: ["tests/**/*.test.ts"],
          exclude: ["tests/conformance/**"],
        },
      },
      { test: { ...options, name: "conformance", include: ["tests/conformance/**/*.test.ts"] } },
    ],
  },
});
