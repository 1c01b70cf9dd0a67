import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Board, type Cell, proofOf } from "./support/board.ts";
import { followHint, playTurn, type Turn } from "./support/charges.ts";
import { Editor } from "./support/editor.ts";
import { repository } from "./support/server.ts";
import { expect, phone, test } from "./support/test.ts";

const firstSpark = "charges-first-spark";
const safeTile = proofOf<Turn>(firstSpark)[0]?.place?.[0] as Cell;
/** Column 4, row 7 of Countdown. */
const alcove = { x: 29, y: 33 };

test("a newcomer wins the three tutorials by clicking", async ({ page, board }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Start playing" }).click();
  await expect(page.getByRole("heading", { name: "First Spark" })).toBeVisible();
  for (const level of [firstSpark, "charges-decoy", "charges-countdown"]) {
    if (level !== firstSpark) await board.open(level);
    await board.ready();
    for (const turn of proofOf<Turn>(level)) await playTurn(board, turn);
    await expect(board.result("Won").getByRole("img", { name: "3 of 3 stars" })).toBeVisible();
  }
  await page.getByRole("link", { name: "Levels" }).click();
  await expect(page.getByRole("img", { name: "3 of 3 stars" })).toHaveCount(3);
});

test("Next leads on to the following level", async ({ page, board }) => {
  await board.open(firstSpark);
  await playTurn(board, { place: [safeTile] });
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.getByRole("heading", { level: 1 })).not.toHaveText("First Spark");
  await board.expectTurn(0);
});

test("a kill freezes on its line, and can be taken back", async ({ page, board }) => {
  await board.open(firstSpark);
  const [target] = (await board.stored()).view.targets;
  await board.click({ x: target.x, y: target.y - 1 });
  await expect(page.locator(".intent-head")).toHaveCount(1);
  await board.button("End turn").click();
  await expect(board.result("Lost")).toBeVisible();
  await expect(page.locator(".frozen .kill-line")).toHaveCount(1);
  await expect(page.locator(".guard.killed")).toHaveCount(1);

  await board.button("Take it back").click();
  await board.expectTurn(0);
  await expect(page.locator(".kill-line")).toHaveCount(0);
});

test("a staged bomb is previewed, moved, lifted and undone first", async ({ page, board }) => {
  await board.open(firstSpark);
  const staged = page.locator(".bomb.staged");
  const beside = { x: safeTile.x, y: safeTile.y + 1 };
  await page.keyboard.press("Space");
  await board.expectTurn(1);

  await board.hover(safeTile);
  await expect(page.locator(".reach.hovered")).toHaveCount(1);
  await board.click(safeTile);
  await expect(page.locator(".foreseen .ripples.noise-4")).toHaveCount(1);

  await board.drag(safeTile, beside);
  await board.click(beside);
  await expect(staged).toHaveCount(0);

  await board.click(beside);
  await board.click(safeTile);
  await expect(staged).toHaveCount(1);
  await page.keyboard.press("z");
  await expect(staged).toHaveCount(0);
  await board.expectTurn(1);
  await page.keyboard.press("z");
  await board.expectTurn(0);
});

test("a bomb on a target is refused with a buzz and no words", async ({ page, board }) => {
  await board.open(firstSpark);
  await board.click((await board.stored()).view.targets[0]);
  await expect(page.locator(".stage .buzz")).toHaveCount(1);
  await expect(page.locator(".bomb.staged, .notice")).toHaveCount(0);
});

test("the keyboard alone wins, and a held Space ends one turn", async ({ page, board }) => {
  await board.open(firstSpark);
  const [target] = (await board.stored()).view.targets;
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("Space");
  await page.keyboard.up("Space");
  await board.expectTurn(1);

  await page.keyboard.press("Enter");
  await expect(page.getByRole("status")).toContainText("target");
  const walk = async (steps: number, forward: string, back: string) => {
    for (let step = 0; step < Math.abs(steps); step++) {
      await page.keyboard.press(steps > 0 ? forward : back);
    }
  };
  await walk(safeTile.x - target.x, "ArrowRight", "ArrowLeft");
  await walk(safeTile.y - target.y, "ArrowDown", "ArrowUp");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Space");
  await expect(board.result("Won").getByRole("img", { name: "2 of 3 stars" })).toBeVisible();
});

test("the wheel zooms, a drag pans, and Fit brings the board back", async ({ page, board }) => {
  await board.open(firstSpark);
  const beside = { x: safeTile.x + 1, y: safeTile.y };
  const cellWidth = async () => (await board.locate(beside)).x - (await board.locate(safeTile)).x;
  const [fitted, fittedWidth] = [await board.locate(safeTile), await cellWidth()];

  await board.hover(safeTile);
  await page.mouse.wheel(0, -300);
  await expect.poll(cellWidth).toBeGreaterThan(fittedWidth * 1.3);
  await board.drag(safeTile, beside);
  expect((await board.locate(safeTile)).x).toBeGreaterThan(fitted.x + fittedWidth);

  await board.button("Fit the board").click();
  await expect.poll(() => board.locate(safeTile)).toEqual(fitted);
});

test("a staged bomb outlasts a reload, but not its turn", async ({ page, board }) => {
  await board.open("charges-countdown");
  await board.click(alcove);
  await board.click(alcove);
  await page.reload();
  await board.ready();
  await expect(page.locator(".bomb.staged .yellow")).toHaveCount(1);

  await board.button("End turn").click();
  await expect.poll(async () => (await board.stored()).view.turn).toBe(1);
  await page.reload();
  await expect(page.locator(".stage .bomb .red")).toHaveCount(1);
  await expect(page.locator(".bomb.staged")).toHaveCount(0);
});

test.describe("a hint's last step", () => {
  const said = (board: Board) => board.page.locator("p.unseen[role=status]");

  async function takeWholeHint(board: Board): Promise<void> {
    for (const steps of [1, 2, 3]) {
      await board.hint();
      await expect(board.page.locator(".notice i.taken")).toHaveCount(steps);
    }
  }

  test("shows a retiming above its bomb, and names the move", async ({ page, board }) => {
    await board.open("charges-countdown");
    await playTurn(board, { place: [{ ...alcove, timer: 3 }] });
    await playTurn(board, {});
    await board.expectTurn(2);
    await takeWholeHint(board);
    await expect(page.locator(".hinted-timer .green")).toBeVisible();
    await expect(page.locator(".hinted-end")).toHaveCount(0);
    await expect(said(board)).toHaveText(
      "Place a red bomb at column 5, row 5. Turn the bomb at column 4, row 7 green. End the turn.",
    );
    await followHint(board);
    await expect(board.result("Won")).toBeVisible();
  });

  test("draws a wait, once a stray bomb is lifted", async ({ page, board }) => {
    const [first] = proofOf<Turn>("charges-echo");
    await board.open("charges-echo");
    await playTurn(board, first as Turn);
    await board.expectTurn(1);
    await takeWholeHint(board);
    await expect(page.locator(".hinted-wait")).toHaveCount(1);
    await expect(said(board)).toContainText("Wait");
    await expect(page.locator(".hinted-end button")).toBeVisible();

    await board.click({ x: 31, y: 32 });
    await expect(page.locator(".hinted-lift")).toBeVisible();
    await expect(page.locator(".hinted-wait, .hinted-end")).toHaveCount(0);
    await followHint(board);
    await expect
      .poll(async () => (await board.stored()).view)
      .toMatchObject({ turn: 2, placed: 1 });
  });
});

test("the editor draws on a board that came as rows of numbers", async ({ page }) => {
  const editor = new Editor(page);
  await editor.begin("charges");
  await editor.tab("Source");
  const file = join(repository, "tests/cases/charges-numeric-grid.json");
  await editor.source.fill(readFileSync(file, "utf8"));
  await expect(editor.summary).toContainText(/par/i);
  await editor.draw("Wall", [1, 3]);
  await expect
    .poll(() => editor.saved())
    .toMatchObject({
      bounds: { x: 0, y: 0, w: 5, h: 5 },
      tiles: ["#####", "#...#", "#.#.#", "##..#", "_####"],
    });
});

test.describe("on a phone", () => {
  test.use(phone);

  test("a tap previews and a second places", async ({ page, board }) => {
    await board.open(firstSpark);
    await board.tap(safeTile);
    await expect(page.locator(".bomb.ghost")).toHaveCount(1);
    await expect(page.locator(".bomb.staged")).toHaveCount(0);
    await board.tap(safeTile);
    await board.button("End turn").tap();
    await expect(board.result("Won")).toBeVisible();
  });
});
