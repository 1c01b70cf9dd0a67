import { defineConfig } from "@playwright/test";

export default defineConfig({ testMatch: "*.firefox.ts", timeout: 180_000, reporter: "list" });
