import { type Cell, proofOf } from "./support/board.ts";
import { playTurn, type Turn } from "./support/charges.ts";
import { expect, phone, test } from "./support/test.ts";

const firstSpark = "charges-first-spark";
const safeTile = proofOf<Turn>(firstSpark)[0]?.place?.[0] as Cell;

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
