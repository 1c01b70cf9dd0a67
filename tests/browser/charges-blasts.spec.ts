import type { Page } from "@playwright/test";
import { holdBeats, runUntil } from "./support/beats.ts";
import type { Board } from "./support/board.ts";
import { installClock } from "./support/clock.ts";
import { follow, press } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

const shelter = { x: 32, y: 32 };

/** Wins First Spark, and stops the page's timers in the beat of the blast. */
async function stopAtBlast(board: Board): Promise<void> {
  const { page } = board;
  await installClock(page);
  await board.open("charges-first-spark");
  await board.click(shelter);
  await holdBeats(page);
  await page.keyboard.press("Space");
  await runUntil(page.locator(".blasting"));
}

/** The delay of each fireball, from the bomb outward. */
function delays(page: Page): Promise<number[]> {
  return page
    .locator(".fireball .outer")
    .evaluateAll((all) => all.map((it) => Number.parseFloat(getComputedStyle(it).animationDelay)))
    .then((seconds) => [...new Set(seconds)].sort());
}

test("a blast travels at the chosen speed, and a key skips it", async ({ page, board }) => {
  await page.addInitScript(() => localStorage.setItem("turnstone.settings", '{"speed":"slow"}'));
  await stopAtBlast(board);
  const [bomb, next, farthest] = await delays(page);
  expect(bomb).toBe(0);
  expect(next).toBeCloseTo(2 * 0.76 * 0.09);
  expect(farthest).toBeCloseTo(2 * 0.76 * 0.18);
  await expect(page.locator(".breaking, .shards, .flash")).toHaveCount(3);

  await page.keyboard.press("ArrowUp");
  await expect(page.locator(".blasting, .fireball")).toHaveCount(0);
  await expect(page.locator(".stage .ruin")).toHaveCount(1);
});

test("under reduced motion a blast stands still, with no flash", async ({ page, board }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await stopAtBlast(board);
  await expect(page.locator(".fireball .outer").first()).toBeVisible();
  await expect(page.locator(".flash")).toHaveCSS("opacity", "0");
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});

test("a guard starts at a noise, flinches, and goes on looking", async ({ page, board }) => {
  await installClock(page);
  await board.open("charges-decoy");
  await board.click({ x: 34, y: 31 });
  await holdBeats(page);
  await page.keyboard.press("Space");
  await expect(page.locator(".guard.hearing .alarm").last()).toHaveCSS("display", "inline");
  for (const mood of ["walking", "startled", "remembering.looks-east"]) {
    await runUntil(page.locator(`.guard.${mood}`));
  }
});

test("a ruin lasts through a reload, an undo and a replay", async ({ page, board }) => {
  const expectPieces = async (ruins: number) => {
    await expect(page.locator(".stage .ruin")).toHaveCount(ruins);
    await expect(page.locator(".stage .target")).toHaveCount(1 - ruins);
  };
  await board.open("charges-first-spark");
  await board.click(shelter);
  await page.keyboard.press("Space");
  await expect.poll(async () => (await board.stored()).status).toBe("won");
  await page.reload();
  await expectPieces(1);
  await page.keyboard.press("z");
  await expectPieces(0);
  await page.keyboard.press("y");
  await expectPieces(1);

  await follow(page, "Replay");
  await expectPieces(0);
  await press(page, "Step forward");
  await expectPieces(1);
  await expect(page.locator(".stage .in-museum .top-pattern")).toHaveCount(1);
});
