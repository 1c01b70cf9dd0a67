import type { Page } from "@playwright/test";
import { holdBeats } from "./support/beats.ts";
import { type Board, type Cell, proofOf } from "./support/board.ts";
import { installClock } from "./support/clock.ts";
import { expectToFit } from "./support/fit.ts";
import { expect, phone, test } from "./support/test.ts";

test.use(phone);

/** The share of the screen's area that an element takes. */
async function shareOf(page: Page, selector: string): Promise<number> {
  const box = await page.locator(selector).boundingBox();
  const screen = page.viewportSize();
  return box && screen ? (box.width * box.height) / (screen.width * screen.height) : 0;
}

/** A small board zooms in at a tap, so the next cell may be off the stage. */
async function fit(board: Board): Promise<void> {
  await board.page.keyboard.press("0");
}

for (const viewport of [
  { width: 390, height: 844 },
  { width: 320, height: 568 },
  { width: 844, height: 390 },
  { width: 750, height: 340 },
]) {
  const size = `${viewport.width}×${viewport.height}`;

  test(`at ${size} the board has half the screen, and an action takes two taps`, async ({
    page,
    board,
  }) => {
    await page.addInitScript(() => localStorage.setItem("turnstone.settings", '{"speed":"quick"}'));
    await page.setViewportSize(viewport);
    await board.open("reactor-cold-start");
    await expectToFit(page, "Reactor");
    const walks = proofOf<Cell & { type: string }>("reactor-cold-start");
    for (const [done, cell] of walks.filter(({ type }) => type === "walk").entries()) {
      await fit(board);
      expect(await shareOf(page, ".stage")).toBeGreaterThanOrEqual(0.5);
      await board.tap(cell);
      await expect(page.locator(".aimed-deed")).toHaveText(/Switch on|Activate/);
      // The second tap goes to the cell again, or to the main button.
      await (done % 2 ? board.tap(cell) : page.locator(".actions .primary").tap());
      await board.expectTurn(done + 1);
    }
    await expect(board.result("Won")).toBeVisible();
  });
}

test("a wide plant lies sideways and fills a tall phone, and the keys follow", async ({
  page,
  board,
}) => {
  await board.open("reactor-hot-seat");
  await board.button("Hide the cards").tap();
  await board.ready();
  await expect(page.locator(".compass")).toHaveCount(1);
  expect(await shareOf(page, ".stage .wall")).toBeGreaterThanOrEqual(0.5);

  await board.open("reactor-cold-start");
  await page.keyboard.press("ArrowDown");
  await expect.poll(async () => (await board.stored()).view.robot).toMatchObject({ x: 2, y: 5 });
  await board.button("Numbers").tap();
  await expect(page.getByRole("region", { name: "Inspector" })).toBeInViewport();
  await expect(page.locator(".compass")).toHaveCount(1);
  expect(await shareOf(page, ".stage")).toBeGreaterThanOrEqual(0.5);

  await page.setViewportSize({ width: 844, height: 390 });
  await expect(page.locator(".compass")).toHaveCount(0);
});

test("two taps on a terminal only look, and then one previews a prop", async ({ page, board }) => {
  await board.open("reactor-fork-in-the-road");
  await board.tap({ x: 1, y: 3 });
  await expect(page.locator(".aimed-deed")).toHaveText("Look");
  await board.tap({ x: 1, y: 3 });
  await expect(page.locator(".network")).toHaveCount(3);
  await board.tap({ x: 3, y: 1 });
  await expect(page.locator(".share.next")).toHaveCount(2);
  await expect(page.locator(".commentary")).toContainText("Turn junction:");
  await board.button("Numbers").tap();
  await expect(page.locator(".stage .preview")).toContainText("→ 1.3");
  await expect(page.locator(".changes")).toBeInViewport();
  await board.expectTurn(0);
});

test("a deadly action is marked after the first tap, however far away", async ({ page, board }) => {
  await board.open("reactor-last-shift");
  await board.tap({ x: 1, y: 5 });
  await expect(board.button("Switch on, which loses the robot to heat")).toHaveClass(/fatal/);
  await expect(page.locator(".commentary .deadly")).toBeInViewport();
});

test("an undo during the walk calls off the action", async ({ page, board }) => {
  await installClock(page);
  await board.open("reactor-cold-start");
  await holdBeats(page);
  await board.tap({ x: 1, y: 1 });
  await board.tap({ x: 1, y: 1 });
  await board.button("Undo").tap();
  await page.clock.resume();
  await expect.poll(async () => (await board.stored()).seq).toBe(2);
  await board.tap({ x: 1, y: 1 });
  await expect(page.locator(".aimed-deed")).toHaveText("Switch on");
  expect((await board.stored()).view).toMatchObject({ pulses: 0, robot: { x: 1, y: 5 } });
});
