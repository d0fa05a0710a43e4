import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: "*.spec.ts",
  outputDir: "../../test-results/long",
  workers: 1,
  reporter: "list",
  timeout: 600_000,
  expect: { timeout: 30_000 },
});
