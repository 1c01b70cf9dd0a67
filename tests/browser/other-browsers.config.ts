import { defineConfig } from "@playwright/test";

export default defineConfig({
  projects: ["firefox", "webkit"].map((name) => ({ name, testMatch: `*.${name}.ts` })),
  timeout: 180_000,
  reporter: "list",
});
