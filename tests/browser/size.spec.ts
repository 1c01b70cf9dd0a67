import { intercept } from "./support/network.ts";
import { expect, test } from "./support/test.ts";

const budgetBytes = 700_000;

// The first level, and the game with the largest part.
for (const level of ["charges-first-spark", "reactor-last-shift"]) {
  test(`everything loaded before the first move of ${level} is under 700 KB`, async ({
    page,
    board,
  }) => {
    await board.open(level);
    const bytes = await page.evaluate(() =>
      performance
        .getEntries()
        .filter((entry) => entry instanceof PerformanceResourceTiming)
        .reduce((sum, entry) => sum + entry.transferSize, 0),
    );
    console.log(`First load: ${bytes} bytes of ${budgetBytes}`);
    expect(bytes).toBeGreaterThan(100_000);
    expect(bytes).toBeLessThan(budgetBytes);
  });
}

test("a part that does not arrive can be asked for again", async ({ page, board, complaints }) => {
  complaints.allow(/ERR_FAILED|Failed to fetch/);
  await intercept(page, "**/assets/grid-*.wasm", (route) => route.abort());
  await page.goto("/play/grid-pinball");
  await expect(board.button("Try again")).toBeVisible();
  await page.unrouteAll();
  await board.button("Try again").click();
  await board.ready();
});
