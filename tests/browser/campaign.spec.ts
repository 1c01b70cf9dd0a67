import { proofOf } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

test("a stuck player can skip ahead, before a loss or after it", async ({ page, board }) => {
  const skip = { name: "Skip this level" };
  await board.open("grid-blind-side");
  await board.click({ x: 1, y: 0 });
  await board.result("Lost").getByRole("link", skip).click();
  await expect(page).toHaveTitle("Garden Wall · Turnstone");
  await page.getByRole("link", skip).click();
  await expect(page).toHaveTitle("Crossfire · Turnstone");

  await board.open("grid-lights-out");
  await page.waitForLoadState("networkidle");
  await expect(page.getByRole("link", skip)).toHaveCount(0);
});

test("a win shows in its chapter, and beside the solver's estimate", async ({ page, board }) => {
  const level = "grid-first-frost";
  await page.goto(`/levels/${level}`);
  await expect(page.locator(".difficulty")).toHaveText("Gentle, 1.0 of 5by the solver");

  await board.open(level);
  for (const _ of proofOf(level)) {
    await expect(page.locator(".exits")).toHaveCount(1);
    await page.keyboard.press("ArrowRight");
  }
  await board.result("Won").getByRole("link", { name: "Leaderboard" }).click();
  await expect(page.locator(".difficulty")).toContainText("Won by 1 of 1 player, in 1 attempt");

  await page.goto("/games/grid");
  await expect(page.locator(".chapter", { hasText: "Thin ice" })).toContainText("1 of 6 won");
  await expect(page.locator(".chapter", { hasText: "Unseen" })).toContainText("0 of 5 won");
  await expect(page.getByRole("img", { name: /^Difficulty/ })).toHaveCount(80);
});
