import { AxeBuilder } from "@axe-core/playwright";
import type { Locator } from "@playwright/test";
import type { Board } from "./support/board.ts";
import { Editor } from "./support/editor.ts";
import { intercept } from "./support/network.ts";
import { ensurePlayer, post } from "./support/people.ts";
import { expect, phone, test } from "./support/test.ts";

/**
 * Opens a 4×4 board that must be crossed in four moves. With a mine at (2,0) alone, the 0 south of
 * the start and the 1 east of it prove that mine.
 */
async function openField(board: Board, mines = [{ x: 2, y: 0 }]): Promise<void> {
  const { page } = board;
  await ensurePlayer(page);
  const file = { name: "Field", width: 4, height: 4, clues: true, moonset: 4, fixedMines: mines };
  const givens = [{ x: 2, y: 3 }];
  const { id } = await post(page, "/levels?game=mines", { ...file, givens });
  await post(page, `/levels/${id}/publish`, {});
  await page.goto(`/sessions/${(await post(page, "/sessions", { level: id })).id}`);
  await board.ready();
}

const drawn = (board: Board, selector: string): Locator => board.page.locator(`.stage ${selector}`);

async function rightClick(board: Board, x: number, y: number): Promise<void> {
  const at = await board.locate({ x, y });
  await board.page.mouse.click(at.x, at.y, { button: "right" });
}

async function walk(board: Board, ...cells: [number, number][]): Promise<void> {
  for (const [index, [x, y]] of cells.entries()) {
    await board.click({ x, y });
    await board.expectTurn(index + 1);
    await expect(board.page.locator(".arena")).not.toHaveClass(/awaiting/);
  }
}

test("the boards with numbers come first, and open with numbers to read", async ({
  page,
  board,
}) => {
  await page.goto("/games/mines");
  const levels = page.getByRole("main").getByRole("link", { name: /The / });
  await expect(levels).toHaveCount(9);
  await expect(levels.first()).toContainText("The Glade");
  await levels.first().click();
  await board.button("Start").click();
  await board.ready();
  const { clues } = (await board.stored()).view;
  const besideTheScouts = clues.slice(1).map((clue: { mines: number }) => String(clue.mines));
  await expect(drawn(board, ".number")).toHaveText(besideTheScouts);
  await expect(page.locator(".prompt")).toContainText("10 steps: find 2 drags");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("never diagonally");
});

test("the numbers lead a scout across in time", async ({ page, board }) => {
  await openField(board);
  await expect(drawn(board, ".number")).toHaveText(["1", "0", "0"]);
  await board.hover({ x: 2, y: 3 });
  await expect(page.locator(".prompt strong")).toHaveText("0 mines next to it");
  await expect(drawn(board, ".related")).toHaveCount(3);

  await walk(board, [0, 2], [2, 2], [2, 3], [3, 3]);
  await expect(board.result("Won")).toContainText("just as the moon set");
});

test("a loss shows the numbers that proved the mine", async ({ board }) => {
  await openField(board);
  await walk(board, [2, 0]);
  await expect(board.result("Lost")).toContainText("You could have known");
  await expect(drawn(board, ".proof")).toHaveCount(2);
  await expect(drawn(board, ".missed")).toHaveCount(1);
});

test("a loss that the numbers left open is called a guess", async ({ board }) => {
  await openField(board, [
    { x: 2, y: 0 },
    { x: 0, y: 2 },
  ]);
  await walk(board, [2, 0]);
  await expect(board.result("Lost")).toContainText("it was a guess");
  await expect(drawn(board, ".proof")).toHaveCount(0);
});

test("moonset shows the safe drags that were passed up", async ({ board }) => {
  await openField(board);
  await walk(board, [0, 1], [0, 0], [0, 1], [0, 0]);
  await expect(board.result("Lost")).toContainText("You passed up 2 safe drags");
});

test("marks guard a drag, outlast moves and reloads, and go with the game", async ({
  page,
  board,
  complaints,
}) => {
  await openField(board);
  await rightClick(board, 2, 0);
  await board.hover({ x: 3, y: 1 });
  for (const key of ["m", "m"]) await page.keyboard.press(key);
  await expect(page.locator(".prompt strong")).toHaveText("Marked as safe");
  await board.click({ x: 2, y: 0 });
  await expect(page.locator(".notice")).toHaveText("You marked that cell as a mine.");
  await board.expectTurn(0);

  // The move's answer never arrives, so the reload finds a position that this page has not seen.
  complaints.allow(/Failed to load resource/);
  await intercept(page, "**/actions", async (route) => {
    await route.fetch();
    await route.abort();
  });
  await board.click({ x: 0, y: 2 });
  await expect.poll(async () => (await board.stored()).turns).toBe(1);
  await page.unrouteAll({ behavior: "wait" });
  await page.reload();
  await board.expectTurn(1);
  await expect(drawn(board, ".flag")).toHaveCount(1);
  await expect(drawn(board, ".safe")).toHaveCount(1);

  const kept = () => page.evaluate(() => Object.keys(localStorage).some((it) => /notes/.test(it)));
  expect(await kept()).toBe(true);
  await board.button("Resign").click();
  await board.button("Resign the game").click();
  await expect.poll(kept).toBe(false);
});

test("a designer gives numbers, which switches clues on", async ({ page }) => {
  const editor = new Editor(page);
  await editor.begin("mines");
  await editor.draw("Number", [2, 2], [3, 2]);
  await expect(drawn(editor, ".number")).toHaveText(["?", "?"]);
  await editor.draw("Mine", [3, 2]);
  await expect(drawn(editor, ".number")).toHaveText(["1"]);
  expect(await editor.saved()).toMatchObject({ clues: true, givens: [{ x: 2, y: 2 }] });

  await editor.tab("Properties");
  const clues = editor.panel.getByRole("switch", { name: "Clues" });
  await clues.uncheck();
  await expect(editor.summary).not.toContainText("Playable");
  await clues.check();
  await expect(editor.summary).toContainText("Playable");
  await expect(drawn(await editor.test(), ".number")).toHaveText(["0", "0", "1"]);
});

test.describe("on a phone", () => {
  test.use(phone);

  test("the pencil button makes one tap mark a cell", async ({ page, board }) => {
    await openField(board);
    await board.button("Mark cells").tap();
    await board.tap({ x: 0, y: 2 });
    await expect(drawn(board, ".flag")).toHaveCount(1);
    await board.tap({ x: 0, y: 2 });
    await expect(drawn(board, ".safe")).toHaveCount(1);
    await board.expectTurn(0);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

    // The cursor is still on that cell, yet a move takes its two taps.
    await board.button("Mark cells").tap();
    await board.tap({ x: 0, y: 2 });
    await expect(drawn(board, ".scout.ghost")).toHaveCount(1);
    await board.expectTurn(0);
    await board.tap({ x: 0, y: 2 });
    await board.expectTurn(1);
  });
});
