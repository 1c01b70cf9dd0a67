import { AxeBuilder } from "@axe-core/playwright";
import type { Board } from "./support/board.ts";
import { intercept } from "./support/network.ts";
import { expect, phone, test } from "./support/test.ts";

/** The sample seed has mines at (2,0), (1,1), (1,2), (4,3) and (4,4). */
async function openSample(board: Board): Promise<void> {
  await board.page.goto("/new/mines-classic");
  await board.button("Use MoonlitSeed-001").click();
  await board.button("Start").click();
  await board.ready();
}

async function walk(board: Board, ...cells: [number, number][]): Promise<void> {
  const played = (await board.stored()).turns;
  for (const [index, [x, y]] of cells.entries()) {
    await board.click({ x, y });
    await board.expectTurn(played + index + 1);
  }
}

test("a scout crosses the field, and then sees every mine", async ({ page, board }) => {
  await openSample(board);
  await walk(board, [0, 2], [0, 4]);
  await expect(page.locator(".stage .mine")).toHaveCount(1);
  await expect(page.getByRole("img", { name: "Moves until moonset: 8 left" })).toBeVisible();
  await expect(page.getByRole("img", { name: "Next mine: in 1" })).toBeVisible();

  await walk(board, [2, 4]);
  await expect(page.locator(".stage path.faded")).toHaveAttribute("d", /^M50 50/);
  await walk(board, [2, 5], [4, 5], [5, 5]);
  await expect(board.result("Won")).toContainText("You got out with 4 moves to spare.");
  await expect(board.result("Won")).toContainText("Scout 28 · Miner 0 · Seed MoonlitSeed-001");
  await expect(page.locator(".stage .mine")).toHaveCount(6);
  await expect(page.locator(".stage .badge-spade")).toHaveCount(1);
});

test("a gamble is previewed as one, and can end on a hidden mine", async ({ page, board }) => {
  await openSample(board);
  const prompt = page.locator(".prompt strong");
  await expect(page.locator(".prompt")).toContainText("10 steps to the exit");
  await expect(prompt).toHaveText("Your move");
  await expect(page.locator(".stage .offer")).toHaveCount(4);
  await board.hover({ x: 1, y: 0 });
  await expect(prompt).toHaveText("Safe step");
  await board.hover({ x: 2, y: 0 });
  await expect(prompt).toHaveText("Risky drag");

  await board.drag({ x: 0, y: 0 }, { x: 2, y: 0 });
  await expect(board.result("Lost")).toContainText("Your drag landed on a hidden mine.");
  await expect(page.locator(".destroyed .blast")).toHaveCount(1);

  await board.button("Rematch").click();
  await board.expectTurn(0);
  await board.button("Restart").click();
  await expect(page.getByLabel("Seed")).toHaveValue("MoonlitSeed-001");
});

test("a pasted seed loses its spaces, and a first timeout is explained", async ({
  page,
  board,
}) => {
  await page.goto("/new/mines-classic");
  await page.getByLabel("Seed").fill(" owl & moon ");
  // The server's clock takes 30 seconds, so the page is told that it has run out once.
  await intercept(page, /\/api\/v1\/sessions\/\w+$/, async (route) => {
    const session = await (await route.fetch()).json();
    await route.fulfill({ json: { ...session, view: { ...session.view, passes: 1 } } });
  });
  await board.button("Start").click();
  await expect(page.locator(".prompt")).toContainText(/Time ran out.*Twice in a row loses/);
  expect((await board.stored()).contest.seed).toBe("owl & moon");
});

test("the miner is seen to think under reduced motion, and keys name cells", async ({
  page,
  board,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openSample(board);
  const said = page.locator("p.unseen[role=status]");
  await page.keyboard.press("s");
  await page.waitForFunction(() => document.querySelector(".prompt.miners"));
  await expect(said).toContainText("You step to 1,0. You sense a mine at 1,1.");

  await page.keyboard.press("ArrowRight");
  await expect(said).toHaveText("Cell 1,0 - scout");
  await page.keyboard.press("ArrowRight");
  await expect(said).toHaveText("Cell 1,1 - mine");
  await page.keyboard.press("Enter");
  await expect(said).toHaveText("There is a mine on that cell.");
  for (const key of ["ArrowLeft", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await board.expectTurn(2);
  expect((await board.stored()).view.scout).toEqual({ x: 0, y: 2 });
});

test.describe("on a phone", () => {
  test.use(phone);

  test("one tap previews and the next moves, and a reload keeps it", async ({ page, board }) => {
    await openSample(board);
    await board.tap({ x: 0, y: 2 });
    await expect(page.locator(".scout.ghost")).toHaveCount(1);
    await board.expectTurn(0);
    await board.tap({ x: 0, y: 2 });
    await board.expectTurn(1);

    await page.reload();
    await board.expectTurn(1);
    await expect(page.locator(".stage .mine")).toHaveCount(1);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    await page.keyboard.press("?");
    await expect(page.getByRole("dialog")).toContainText("Landing on a hidden mine ends the game.");
  });
});
