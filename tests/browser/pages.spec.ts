import { expect, test } from "./support/test.ts";

test("every page has an address that survives reload and Back", async ({ page, board }) => {
  await page.goto("/");
  await page.getByRole("link", { name: /^Silent Charges.*won/ }).click();
  await page.getByRole("link", { name: "Decoy" }).click();
  await board.ready();
  await page.reload();
  await expect(page).toHaveTitle("Decoy · Turnstone");
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Silent Charges", level: 1 })).toBeVisible();
});

test("wrong addresses say so", async ({ page, complaints }) => {
  complaints.allow(/404/);
  for (const address of ["/nowhere", "/games/chess", "/play/no-such-level", "/sessions/nobody"]) {
    await page.goto(address);
    await expect(page.getByRole("heading", { name: "Nothing here" })).toBeVisible();
  }
});

test("settings are kept, and fast resolve shows a turn at once", async ({ page, board }) => {
  await page.goto("/");
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.getByRole("switch", { name: "Fast resolve" }).check();

  await board.open("charges-first-spark");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  const [target] = (await board.stored()).view.targets;
  await board.click({ x: target.x, y: target.y - 1 });
  await page.keyboard.press("Space");
  expect(await page.locator(".kill-line").count()).toBe(1);
});

test("the studio is loaded on the way in, and Back leads out of it", async ({ page }) => {
  await page.goto("/community");
  await page.getByRole("link", { name: "Create" }).first().click();
  await expect(page).toHaveTitle("My levels · Turnstone");
  await page.goBack();
  await expect(page).toHaveTitle("Community · Turnstone");
});
