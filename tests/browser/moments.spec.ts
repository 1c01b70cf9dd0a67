import { animationOf, holdBeats, runUntil } from "./support/beats.ts";
import { type Board, proofOf } from "./support/board.ts";
import { installClock } from "./support/clock.ts";
import { kid, startCtf, takeDevice } from "./support/contests.ts";
import { play } from "./support/grid.ts";
import { post } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

test.beforeEach(({ page }) => installClock(page));

/** Plays actions in the session on show through the API, and shows the result. */
async function skipAhead(board: Board, actions: object[]): Promise<void> {
  let { id, seq } = await board.stored();
  for (const action of actions) {
    ({ seq } = await post(board.page, `/sessions/${id}/actions`, { seq, action }));
  }
  await board.page.reload();
}

async function activate(board: Board): Promise<void> {
  await board.open("reactor-cold-start");
  await skipAhead(board, proofOf<object>("reactor-cold-start").slice(0, -1));
  await board.ready();
  await holdBeats(board.page);
  await board.page.keyboard.press("Space");
}

test("a reactor starts up across the plant, and a key skips to the result", async ({
  page,
  board,
}) => {
  await activate(board);
  await runUntil(page.locator(".eruption"));
  expect(await page.locator(".online .powered > path").count()).toBeGreaterThan(4);
  expect(await animationOf(page.locator(".eruption .shock-ring"))).toBe("shock-ring 1.6s");
  await expect(page.locator(".network")).toHaveCount(0);
  await expect(board.result("Won")).toBeHidden();

  await page.keyboard.press("Escape");
  await expect(board.result("Won")).toBeVisible();
  await expect(page.locator(".eruption")).toHaveCount(0);
  await expect(page.locator(".online .lamplight")).toHaveCount(1);
});

test("effects follow the speed setting, and reduced motion shows none", async ({ page, board }) => {
  await page.addInitScript(() => localStorage.setItem("turnstone.settings", '{"speed":"quick"}'));
  await activate(board);
  await runUntil(page.locator(".eruption"));
  expect(await animationOf(page.locator(".eruption .shock-ring"))).toBe("shock-ring 0.8s");

  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(() => page.evaluate(() => document.getAnimations().length)).toBe(0);
  await expect(page.locator(".eruption .shock-ring").first()).toHaveCSS("stroke-opacity", "0");
  await expect(page.locator(".eruption .particles > path").first()).toHaveCSS("opacity", "0");
});

test("a meltdown burns the whole floor, and undo mends it", async ({ page, board }) => {
  await board.open("reactor-borrowed-water");
  const use = { type: "interact" };
  await skipAhead(board, [{ type: "walk", x: 6, y: 5 }, use, use]);
  await board.ready();
  await expect(page.locator(".plant.alarmed")).toHaveCount(1);
  await holdBeats(page);
  await page.keyboard.press("Space");
  await runUntil(page.locator(".melted .fireball"));
  await runUntil(board.result("Lost"));
  await expect(page.locator(".scorched > path").first()).not.toHaveCSS("fill-opacity", "0");
  await page.clock.resume();
  await page.keyboard.press("z");
  await expect(page.locator(".melted, .scorched")).toHaveCount(0);
});

test("Grid's agent is lifted for a step, and toppled when it is seen", async ({ page, board }) => {
  await board.open("grid-blind-side");
  await holdBeats(page);
  await page.keyboard.press("ArrowRight");
  const lifted = page.locator(".odd-beat .lifted .agent .figurine");
  expect(await animationOf(lifted)).toBe("grid-lift 0.2s");
  await runUntil(page.locator(".toppled"));
  expect(await animationOf(page.locator(".toppled .figurine"))).toBe("grid-topple 0.7s");
  await expect(page.locator(".outcry")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(board.result("Lost")).toBeVisible();
  await expect(page.locator(".outcry")).toHaveCount(0);
});

test("Grid's agent leans into a slide", async ({ page, board }) => {
  await board.open("grid-black-ice");
  await play(board, ["N"]);
  await expect(page.locator(".exits")).toHaveCount(1);
  await holdBeats(page);
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".sliding .skating.east .frost")).toHaveCount(1);
  await runUntil(page.locator(".exits"));
  await expect(page.locator(".skating, .frost")).toHaveCount(0);
});

/** The sample seed has a mine at (2, 0). */
async function openMines(board: Board, ...cells: [number, number][]): Promise<void> {
  await board.page.goto("/new/mines-classic");
  await board.button("Use MoonlitSeed-001").click();
  await board.button("Start").click();
  await board.ready();
  await skipAhead(
    board,
    cells.map(([x, y]) => ({ type: "move", x, y })),
  );
  await board.ready();
  await holdBeats(board.page);
}

test("dawn breaks when the scout gets out", async ({ page, board }) => {
  await openMines(board, [0, 2], [0, 4], [2, 4], [2, 5], [4, 5]);
  await expect(page.locator(".stage .sun")).toBeHidden();
  await board.click({ x: 5, y: 5 });
  await runUntil(page.locator(".daylight"));
  await expect(board.result("Won")).toBeHidden();
  await runUntil(board.result("Won"));
  await expect(page.locator(".stage .sun")).toBeVisible();
});

test("a mine goes off before the other mines are shown", async ({ page, board }) => {
  await openMines(board);
  await board.click({ x: 2, y: 0 });
  await runUntil(page.locator(".explosion"));
  await expect(page.locator(".stage .mine")).toHaveCount(0);
  await runUntil(board.result("Lost"));
  await expect(page.locator(".crater")).toHaveCount(1);
  await expect(page.locator(".explosion")).toHaveCount(0);
});

/** Blue 0 starts on (2, 1), with a straight run to Red's flag. Red 1 stands on (4, 5). */
const yard = {
  width: 5,
  height: 7,
  blue: { depth: 2, flag: { x: 0, y: 0 }, starts: [{ x: 2, y: 1 }] },
  red: { depth: 2, flag: { x: 2, y: 5 }, starts: [{ x: 4, y: 5 }] },
  sight: 1,
  keepOut: 0,
  simultaneous: true,
};
const stay = { type: "plan", steps: [] };
const run = ([x, y]: number[]) => ({ type: "plan", steps: [{ unit: 0, x, y }] });

/** Blue runs along the cells while Red stands still. Red has just sent the last round. */
async function watchAsRed(board: Board, ...cells: number[][]): Promise<void> {
  await startCtf(board, { mode: "hotSeat" }, yard);
  await skipAhead(board, cells.flatMap((cell) => [run(cell), stay]).slice(0, -1));
  await takeDevice(board, "Red");
  await holdBeats(board.page);
  await board.page.keyboard.press("Space");
}

test("a tagged kid spins away", async ({ page, board }) => {
  await watchAsRed(board, [3, 2], [3, 3], [3, 4], [4, 4], [4, 5]);
  await runUntil(page.locator(".dizzy"));
  await expect(kid(board, 0)).toHaveClass(/tagged/);
  await expect(kid(board, 1)).toHaveClass(/tagging/);
  await expect(page.locator(".pow")).toHaveText("Tag!");
});

test("a pickup in the fog shines on the flag's home, and shows no kid", async ({ page, board }) => {
  await watchAsRed(board, [2, 2], [2, 3], [2, 4], [2, 5]);
  await runUntil(page.locator(".rays"));
  await expect(page.locator(".pow")).toHaveText("Mine!");
  await expect(kid(board, 0)).toHaveCount(0);
});

test("a score in the fog has its banner, and shows no kid", async ({ page, board }) => {
  await watchAsRed(board, ...[2, 3, 4, 5, 4, 3, 2, 1].map((y) => [2, y]));
  await runUntil(page.locator(".banner"));
  await expect(page.locator(".banner")).toHaveText("Blue scores!");
  await expect(page.locator(".score.scoring")).toHaveText("1/2");
  await expect(kid(board, 0)).toHaveCount(0);
});

test("in hot-seat the side that planned first sees its kids run", async ({ page, board }) => {
  await startCtf(board, { mode: "hotSeat" }, yard);
  // Blue sees the board turned, so its kid is on (2, 5) and steps up.
  await board.click({ x: 2, y: 4 });
  await board.button("Send the plan").click();
  await takeDevice(board, "Red");
  await board.button("Send the plan").click();
  await expect(board.button("I am Blue")).toBeVisible();
  await holdBeats(page);
  await takeDevice(board, "Blue");
  const place = kid(board, 0).locator("..");
  await expect(place).toHaveAttribute("style", /250px, ?550px/);
  await expect(kid(board, 1)).toHaveCount(0);
  await page.clock.runFor(400);
  await expect(place).toHaveAttribute("style", /250px, ?450px/);
});
