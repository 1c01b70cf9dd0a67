// Browsers and displays that lack something. `npm run firefox` and `npm run webkit` play in others.

import type { Locator } from "@playwright/test";
import { Editor } from "./support/editor.ts";
import { intercept } from "./support/network.ts";
import { expect, test } from "./support/test.ts";

test("a browser without WebAssembly is told so", async ({ page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(globalThis, "WebAssembly"));
  await page.goto("/");
  await expect(page.getByRole("heading", { name: "WebAssembly is switched off" })).toBeVisible();
});

test("a browser without light-dark() is told which browsers will do", async ({ page }) => {
  await page.addInitScript(() => {
    CSS.supports = (condition: string) => !condition.includes("light-dark");
  });
  await page.goto("/studio");
  await expect(page.getByText("Turnstone needs Safari 17.5")).toBeVisible();
  await expect(page.locator(".loading")).toHaveCount(0);
});

test("a failed download can be tried again, and then is made once", async ({
  page,
  complaints,
}) => {
  complaints.allow(/ERR_FAILED|Failed to fetch/);
  await intercept(page, "**/*.wasm", (route) => route.abort());
  await page.goto("/community");
  await expect(page.getByRole("heading", { name: "could not be loaded" })).toBeVisible();
  await page.unrouteAll();
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.getByRole("link", { name: "Try again" }).click();
  await expect(page).toHaveTitle("Community · Turnstone");
  const modules = requests.filter((url) => url.endsWith(".wasm"));
  expect(modules.filter((url) => url.includes("/client-"))).toHaveLength(1);
  expect(new Set(modules).size).toBe(modules.length);
});

test("under forced colours, switches and choices show how they are set", async ({ page }) => {
  await page.emulateMedia({ forcedColors: "active", reducedMotion: "reduce" });
  const ground = (part: Locator) => part.evaluate((it) => getComputedStyle(it).backgroundColor);
  await page.goto("/");
  await page.getByRole("button", { name: "Settings" }).click();
  const fast = page.getByRole("switch", { name: "Fast resolve" });
  const off = await ground(fast);
  await expect(fast).not.toHaveCSS("background-image", "none");
  await fast.check();
  await expect(fast).not.toHaveCSS("background-color", off);
  const highlight = await ground(fast);
  await expect(page.locator("label:has(:checked[type=radio])").first()).toHaveCSS(
    "background-color",
    highlight,
  );

  const editor = new Editor(page);
  await editor.begin("charges");
  for (const chosen of ["Check", "Wall"]) {
    await expect(editor.button(chosen)).toHaveCSS("background-color", highlight);
  }
  await expect(editor.button("Source")).not.toHaveCSS("background-color", highlight);
});
