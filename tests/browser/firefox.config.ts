// Plays a level of each game in the system's Firefox, driven over WebDriver BiDi.
import { defineConfig } from "@playwright/test";
import tests from "./playwright.config.ts";

export default defineConfig({
  ...tests,
  grep: /@firefox/,
  use: {
    ...tests.use,
    browserName: "firefox",
    channel: "moz-firefox",
    launchOptions: { executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr" },
  },
});
