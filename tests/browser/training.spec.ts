import type { Page } from "@playwright/test";
import type { Board } from "./support/board.ts";
import { playTurn, type Turn } from "./support/charges.ts";
import { expectToFit } from "./support/fit.ts";
import { play } from "./support/grid.ts";
import { expect, test } from "./support/test.ts";
import { losingLine, stockPuzzle } from "./support/training.ts";

const directions = ["N", "E", "S", "W", "NE", "SE", "SW", "NW"] as const;
type Move = { type: "move"; direction: (typeof directions)[number] };
const moves = directions.map((direction): Move => ({ type: "move", direction }));

test.use({ contextOptions: { reducedMotion: "reduce" } });

const panel = (page: Page) => page.getByRole("region", { name: "Training" });
const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name });

function walk(board: Board, line: Move[]): Promise<void> {
  return play(
    board,
    line.map((move) => move.direction),
  );
}

test("from the home page, a win raises the rating and leads to another puzzle", async ({
  page,
  board,
}) => {
  await page.goto("/");
  await link(page, /Silent Grid.*Endless puzzles/).click();
  await expect(page.locator(".figure")).toHaveText("1500");
  await link(page, /^Hounds/).click();
  await board.ready();
  await expect(panel(page)).toContainText("Your first try decides the result: resigning");
  const first = await stockPuzzle<Move>(board);
  await walk(board, first.proof);
  await expect(panel(page)).toContainText(/Solved\. Rating 1\d{3} \(\+\d+\)/);

  const won = page.url();
  await expect(board.result("Won")).not.toHaveClass(/settling/);
  await board.result("Won").getByRole("link", { name: /^Next/ }).click();
  await expect(panel(page)).toContainText("Your first try decides");
  const second = await board.stored();
  expect(second.level).not.toBe(first.id);
  expect(second.training.mechanics).toContain("hounds");
  await page.goBack();
  await expect(page).toHaveURL(won);
  await link(page, "Levels").click();
  await expect(link(page, "Continue your puzzle")).toBeVisible();
  await expect(link(page, /^Hounds/)).toContainText("1 of 1");
});

test("a loss shows the move that lost the win, and a retry from there is unrated", async ({
  page,
  board,
  server,
}) => {
  await page.goto("/training/grid/next?mechanic=breakable-nodes");
  await board.ready();
  const puzzle = await stockPuzzle<Move>(board);
  const line = losingLine(server, puzzle, moves);
  await walk(board, line);
  await expect(panel(page)).toContainText(/Missed\. Rating 1\d{3} \(-\d+\)/);
  await expect(panel(page)).toContainText(`The win was lost at turn ${line.length}.`);
  await page.reload();
  await page.setViewportSize({ width: 320, height: 568 });
  await expect(board.button("Show")).toBeVisible();
  await expectToFit(page, "a miss", false);
  await board.button("Show").click();
  await expect(page.getByRole("dialog").locator(".picture")).toHaveCount(2);

  const ratings = async () => (await page.request.get("/api/v1/me/ratings")).json();
  const missed = await ratings();
  await page.getByRole("dialog").getByRole("button", { name: "Retry from there" }).click();
  await expect(panel(page)).toContainText("This is a retry");
  await board.expectTurn(line.length - 1);
  await walk(board, puzzle.proof.slice(line.length - 1));
  await expect(board.result("Won")).toBeVisible();
  expect(await ratings()).toEqual(missed);
});

test("an undo, a hint and a resignation each ask first, and a missed puzzle can be had again", async ({
  page,
  board,
}) => {
  await page.goto("/games/charges");
  await link(page, "Training").click();
  await link(page, "Start training").click();
  await board.ready();
  const first = await stockPuzzle<Turn>(board);
  await playTurn(board, first.proof[0] ?? {});
  await board.expectTurn(1);
  await board.button("Undo").click();
  await board.button("Keep playing").click();
  await board.expectTurn(1);
  await board.button("Undo").click();
  await board.button("Undo the move").click();
  await expect(panel(page)).toContainText("It could still be won when your try ended.");

  await link(page, "Next puzzle").click();
  await expect(panel(page)).toContainText("Your first try decides");
  await board.button("Hint").click();
  await board.button("Take the hint").click();
  await expect(panel(page)).toContainText("Missed. Rating");

  await link(page, "Levels").click();
  await link(page, "Retry 2 missed").click();
  await expect(panel(page)).toContainText("You have met this one before");
  expect((await board.stored()).level).toBe(first.id);
  await board.button("Resign").click();
  await board.button("Resign the puzzle").click();
  await expect(panel(page)).toContainText("Missed, unrated");
});
