import { proofOf } from "./support/board.ts";
import { playTurn, type Turn } from "./support/charges.ts";
import { expectToFit } from "./support/fit.ts";
import { intercept } from "./support/network.ts";
import { expect, test } from "./support/test.ts";

test("hints come in three steps, and mark the win", async ({ page, board }) => {
  await board.open("charges-first-spark");
  await board.button("Hint").click();
  await expect(page.getByRole("dialog", { name: "Take a hint?" })).toContainText("leaderboard");
  await board.button("Take the hint").click();
  await expect(page.locator(".notice.good")).toBeVisible();
  await expect(page.locator(".hint-mark, .bomb.hinted")).toHaveCount(0);

  await board.button("Hint").click();
  await expect(page.locator(".hint-mark").first()).toBeVisible();
  await expect(page.locator(".bomb.hinted")).toHaveCount(0);

  await board.button("Hint").click();
  await expect(page.locator(".bomb.hinted")).toHaveCount(1);

  for (const turn of proofOf<Turn>("charges-first-spark")) await playTurn(board, turn);
  await expect(board.result("Won")).toContainText(/Hinted.*you have had a hint/);
});

test("from a lost position, a hint offers the way back", async ({ page, board }) => {
  await board.open("charges-first-spark");
  const [target] = (await board.stored()).view.targets;
  await playTurn(board, { place: [{ x: target.x, y: target.y - 1 }] });
  await board.hint();
  await page.getByRole("button", { name: "Undo 1 step" }).click();
  await board.expectTurn(0);
});

test("a hint that cannot tell does not mark the win", async ({ page, board }) => {
  await board.open("charges-first-spark");
  const json = { outlook: "unknown", undo: null, cells: [], actions: [] };
  await intercept(page, "**/hints", (route) => route.fulfill({ json }));
  await board.hint();
  await expect(page.locator(".notices")).toContainText("cannot tell");
  for (const turn of proofOf<Turn>("charges-first-spark")) await playTurn(board, turn);
  await expect(board.result("Won")).not.toContainText("Hinted");
});

for (const size of [
  { width: 320, height: 568 },
  { width: 750, height: 340 },
]) {
  test(`a level's idea stays clear of the board at ${size.width} px`, async ({ page, board }) => {
    await page.setViewportSize(size);
    await board.open("reactor-hot-seat");
    await board.hint();
    await expect(page.locator(".idea")).toContainText("Take the shield straight");
    await expectToFit(page, "an idea");
    await board.button("Hide the idea").click();
    await expect(page.locator(".idea")).toHaveCount(0);
  });
}

test("a Grid hint tells the idea, and then names the move", async ({ page, board }) => {
  const said = page.locator("p.unseen[role=status]");
  await board.open("grid-signpost");
  for (const words of ["A spinner sends you on", "Look here", "A move east takes you"]) {
    await board.hint();
    await expect(said).toContainText(words);
  }
});
